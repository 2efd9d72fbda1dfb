import { entry } from "../../../collections";
import { eachStep, type Tool } from "../../../model/document";

const SPELT = /\bsecrets(?:\.(\w+)|\[["'`]([^"'`\n]+)["'`]\])/g;
const known = new WeakMap<Tool, Set<string>>();

/** The secrets that Talqing hands a tool. It finds them in tokens, and by searching the text of code, comments and all. */
export function secretsSpeltIn(tool: Tool): ReadonlySet<string> {
  return entry(known, tool, () => {
    const names = new Set<string>();
    eachStep(tool.steps, ({ templates, code }) => {
      for (const [, dotted, quoted] of code?.node.value.matchAll(SPELT) ?? []) names.add(dotted ?? quoted ?? "");
      for (const {
        form,
        root,
        path: [key],
      } of templates.flatMap(({ reads }) => reads)) {
        if (form === "token" && root === "secrets" && key) names.add(key);
      }
    });
    return names;
  });
}
