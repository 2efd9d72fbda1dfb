// Talqing hands a tool only the secrets that it finds by searching the tool's text. This is the same search.
import type { Node, Program } from "estree";
import { entry } from "../../../collections";
import { type Code, eachStep, type Tool } from "../../../model/document";
import { walk } from "./tree";
import { literalKey } from "./uses";

/** Talqing's pattern has no word boundary, so it also matches `client_secrets.length`. */
const SPELT = /secrets\s*(?:\.\s*([A-Za-z_]\w*)|\[\s*["']([A-Za-z_]\w*)["']\s*\])/dg;
/** Matches where a type, a bracket or a comment follows `secrets`. Those are gone in Talqing's second search. */
const MAY_CLOSE_UP = /secrets\s*(?:[!)/[]|as\b|satisfies\b)/;

/** The secrets in the source as it is written, comments and strings included. */
export const secretsInText = (source: string): Code["secrets"] =>
  [...source.matchAll(SPELT)].map(({ indices: [, dotted, quoted] = [] }) => {
    const [start, end] = (dotted ?? quoted) as [number, number];
    return { name: source.slice(start, end), start, end };
  });

function endsInSecrets(node: Node): boolean {
  const last = node.type === "MemberExpression" && !node.computed ? node.property : node;
  return last.type === "Identifier" && last.name.endsWith("secrets");
}

/** The secrets in the source, and those that show once its types are stripped, as in `input.secrets!.KEY`. */
export function secretsWithoutTypes(source: string, program: Program): Code["secrets"] {
  const found = new Map(secretsInText(source).map((secret) => [secret.start, secret]));
  if (MAY_CLOSE_UP.test(source))
    walk(program, (node) => {
      if (node.type !== "MemberExpression" || node.optional || !endsInSecrets(node.object)) return;
      const key = node.property.type === "TemplateLiteral" ? undefined : literalKey(node.property, node.computed);
      if (key && /^[A-Za-z_]\w*$/.test(key.name)) found.set(key.start, key);
    });
  return [...found.values()];
}

/** A cache, since a search for each read of a secret would take quadratic time. */
const known = new WeakMap<Tool, Set<string>>();

/** The secrets that Talqing hands a tool: those of its tokens, and those that it finds in its code. */
export function secretsSpeltIn(tool: Tool): ReadonlySet<string> {
  return entry(known, tool, () => {
    const names = new Set<string>();
    eachStep(tool.steps, ({ templates, code }) => {
      for (const { name } of code?.secrets ?? []) names.add(name);
      for (const { form, root, path } of templates.flatMap(({ reads }) => reads)) {
        if (form === "token" && root === "secrets" && path[0]) names.add(path[0]);
      }
    });
    return names;
  });
}
