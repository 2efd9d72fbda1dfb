// Gives the values of Shukai's placeholders and parameters, for a tool's one request.

import { ARGUMENTS } from "../../model/dialect";
import type { Tool } from "../../model/document";
import { asText } from "../../model/print";
import { bare, dig, listIn, secretValue, standIn, type Value } from "../../model/value";
import type { RunInput } from "../../run/run";
import type { Runner } from "../../run/runner";
import { field, itemsOf, textOf } from "../../syntax/node";
import { firstTrigger } from "./lower";
import { QUERY_ENCODING } from "./places";
import { isAvailable, ROOTS } from "./roots";

/** Gives a function that looks up the value of a placeholder or a parameter in this run. */
function valuesFor(tool: Tool, { given, standIns, leftOut }: RunInput) {
  const trigger = asText(given.get("trigger") ?? firstTrigger(tool));
  const route = bare(dig(given, ["screen", "route"]));
  return (root: string, path: readonly string[]): Value | undefined => {
    const [key = ""] = path;
    const declared = tool.declared.get(root);
    const about = ROOTS.get(root);
    const isDeclared = declared?.names.has(key) || declared?.complete === false;
    const isOnRoute = root !== "screen" || typeof route !== "string" || route.includes(`{${key}}`);
    const exists = about?.bare || about?.fixed?.has(key) || (isDeclared && isOnRoute);
    if (!exists || path.length !== (about?.bare ? 0 : 1) || !isAvailable(root, trigger)) return undefined;
    if (about?.secret)
      return (listIn(given.get("secrets"))?.map(bare).includes(key) ?? true) ? secretValue(key) : undefined;
    const value = dig(given.get(root), path);
    const name = [root, ...path].join(".");
    if (value === undefined) return standIns && !leftOut?.has(name) ? standIn(name) : undefined;
    return root === "user" && bare(value) === "" ? undefined : value;
  };
}

export const runner: Runner = ({ tool }, given) => {
  const valueAt = valuesFor(tool, given);
  return {
    // Shukai stores nothing, but every run has these fields.
    stores: new Map(["tooldata", "userdata"].map((name) => [name, new Map()])),
    lookUp({ form, root, known, path }) {
      const isSentElsewhere = form === "slot" && tool.declared.get(root)?.names.get(path[0] ?? "")?.[0]?.sent;
      const value = known && !isSentElsewhere ? valueAt(root, path) : undefined;
      if (value === undefined || bare(value) === null) return undefined;
      return typeof bare(value) === "string" ? value : asText(value);
    },
    requestStyle: {
      queryEncoding: QUERY_ENCODING,
      ownQuery: "kept",
      // Assumed: a `query` parameter joins the query string, and a `body` one becomes a top-level field of the body.
      added: (part) =>
        new Map(
          itemsOf(field(tool.node, "parameters")).flatMap((parameter) => {
            const name = textOf(parameter, "name") ?? "";
            const value = textOf(parameter, "location") === part ? valueAt(ARGUMENTS, [name]) : undefined;
            return value === undefined ? [] : [[name, value] as const];
          }),
        ),
    },
  };
};
