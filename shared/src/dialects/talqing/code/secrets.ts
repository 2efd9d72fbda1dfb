import { entry } from "../../../collections";
import { eachStep, type Tool } from "../../../model/document";
import type { Span } from "../../../syntax/node";

const SPELT = /\bsecrets\s*(?:\.\s*([A-Za-z_]\w*)|\[\s*["']([^"'\n]+)["']\s*\])/dg;

/** The secrets that Talqing finds in code, by searching its text, comments and all. The spans are those of their names. */
export const secretsIn = (source: string): (Span & { name: string })[] =>
  [...source.matchAll(SPELT)].map(({ indices: [, dotted, quoted] = [] }) => {
    const [start, end] = (dotted ?? quoted) as [number, number];
    return { name: source.slice(start, end), start, end };
  });

/** Each read of a secret in code asks, so a search for each would be quadratic. */
const known = new WeakMap<Tool, Set<string>>();

/** The secrets that Talqing hands a tool: those of its tokens, and those that it finds in its code. */
export function secretsSpeltIn(tool: Tool): ReadonlySet<string> {
  return entry(known, tool, () => {
    const names = new Set<string>();
    eachStep(tool.steps, ({ templates, code }) => {
      for (const { name } of code ? secretsIn(code.node.value) : []) names.add(name);
      for (const { form, root, path } of templates.flatMap(({ reads }) => reads)) {
        if (form === "token" && root === "secrets" && path[0]) names.add(path[0]);
      }
    });
    return names;
  });
}
