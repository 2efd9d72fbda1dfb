// Builds the one request of a Shukai tool.
import type { Dialect } from "../../model/dialect";
import type { Step, Tool } from "../../model/document";
import { asText, piecesOf } from "../../model/print";
import { bare, dig, isFields, listIn, secretValue, standIn, tracedText, type Value } from "../../model/value";
import { bodyOf, unsendable, withQuery } from "../../run/http";
import { attempt, Failure, type Request, type Run, type RunStep, type Setup } from "../../run/run";
import { changeText, encode, type LookUp, Substitution, withinLimit } from "../../run/substitute";
import { field, itemsOf, textOf } from "../../syntax/node";
import { triggersOf } from "./lower";
import { QUERY_ENCODING } from "./places";
import { isAvailable, ROOTS } from "./roots";

/** What a placeholder, or a parameter, has for a value on this call. */
function valuesFor(tool: Tool, { given, standIns }: Setup) {
  const trigger = asText(given.get("trigger") ?? triggersOf(tool)[0] ?? "model_call");
  return (root: string, path: readonly string[]): Value | undefined => {
    const [key = ""] = path;
    const declared = tool.declared.get(root);
    const about = ROOTS.get(root);
    const exists = about?.bare || about?.fixed?.has(key) || declared?.names.has(key) || declared?.complete === false;
    if (!exists || path.length !== (about?.bare ? 0 : 1) || !isAvailable(root, trigger)) return undefined;
    if (about?.secret)
      return (listIn(given.get("secrets"))?.map(bare).includes(key) ?? true) ? secretValue(key) : undefined;
    const value = dig(given.get(root), path);
    if (value === undefined) return standIns ? standIn([root, ...path].join(".")) : undefined;
    return root === "user" && bare(value) === "" ? undefined : value;
  };
}

const asTextValue = (value: Value) => (typeof bare(value) === "string" ? value : asText(value));

function requestOf(dialect: Dialect, tool: Tool, step: Step, setup: Setup): Request {
  const { node } = tool;
  const valueAt = valuesFor(tool, setup);
  const lookUp: LookUp = ({ form, root, known, path }) => {
    const isSentElsewhere = form === "slot" && tool.declared.get(root)?.names.get(path[0] ?? "")?.[0]?.sent;
    const value = known && !isSentElsewhere ? valueAt(root, path) : undefined;
    return value === undefined || bare(value) === null ? undefined : asTextValue(value);
  };
  const substitution = new Substitution(step, dialect, withinLimit(lookUp));

  // Assumed: a `query` parameter joins the query string, and a `body` one becomes a top-level field of the body.
  const sent = (location: string) =>
    itemsOf(field(node, "parameters")).flatMap((parameter) => {
      const name = textOf(parameter, "name") ?? "";
      const value = textOf(parameter, "location") === location ? valueAt("args", [name]) : undefined;
      return value === undefined ? [] : [[name, value] as const];
    });
  const pairs = sent("query").map(([name, value]) => [
    { text: `${encode(name, QUERY_ENCODING)}=` },
    ...changeText(piecesOf(asTextValue(value)), (text) => encode(text, QUERY_ENCODING)).map((piece) => ({
      ...piece,
      token: name,
    })),
  ]);
  const body = substitution.value(field(node, "body"));
  const fields = sent("body");
  const url = field(node, "url");
  return {
    method: textOf(node, "method") ?? "GET",
    url: tracedText(
      withQuery(
        (url && substitution.text(url)?.pieces) ?? [],
        [...substitution.query(field(node, "query"), QUERY_ENCODING), ...pairs],
        "kept",
      ),
    ),
    headers: substitution.headers(field(node, "headers")),
    body: fields.length > 0 && (body === null || isFields(body)) ? new Map([...(body ?? []), ...fields]) : body,
  };
}

export function runTool(dialect: Dialect, tool: Tool, setup: Setup): Run {
  const step: RunStep = { path: "0", kind: "http", status: "ok" };
  attempt(step, () => {
    step.request = requestOf(dialect, tool, tool.steps[0] as Step, setup);
    step.published = [];
    const fault = unsendable(step.request);
    if (fault) throw new Failure(fault);
    bodyOf(setup.results.get(step.path));
  });
  return {
    ok: step.status === "ok",
    error: step.error ?? null,
    steps: [step],
    tooldata: new Map(),
    userdata: new Map(),
  };
}
