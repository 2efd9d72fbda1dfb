// Credentials that a file spells out. Nothing that we print repeats one.
import { eachNode, isString, type Node } from "../syntax/node";
import { escaped } from "../syntax/strings";

const HEADERS = "authorization|x-api-key|api-key|cookie";
const HEADER_NAME = new RegExp(`^(?:${HEADERS})$`, "i");
const HEADER_SOURCE = new RegExp(`\\b(?:${HEADERS})(?:["']?\\s*:|")\\s*["']((?:[^"\\\\\\r\\n]|\\\\.){16,8192})`, "gi");

export type Hide = (text: string) => string;

export const isCredentialHeader = (name: string): boolean => HEADER_NAME.test(name);

/** The credential that such a header's value spells out, without its scheme word. */
export function literalCredential(value: string): string | undefined {
  const credential = value.trim().replace(/^[A-Za-z]+ +/, "");
  return credential.length >= 16 && !/\{\{|\{[\w.]+\}/.test(value) ? credential : undefined;
}

/** Stars out each credential, as it is and as JSON escapes it. The text keeps its length. */
function hiderOf(values: readonly string[]): Hide {
  const spellings = new Set(
    values.flatMap((value) => literalCredential(value) ?? []).flatMap((each) => [each, escaped(each)]),
  );
  if (spellings.size === 0) return (text) => text;
  // A pattern has a greatest size, so only the start of a very long one is looked for.
  const patterns = [...spellings]
    .sort((a, b) => b.length - a.length)
    .map((each) => each.slice(0, 8192).replace(/\W/g, "\\$&"));
  const anyOfThem = new RegExp(patterns.join("|"), "g");
  return (text) => text.replace(anyOfThem, ({ length }) => "*".repeat(length));
}

/** For what a run shows. It goes by the tree, so that a body's `"cookie": "with chocolate chips"` stays as it is. */
export function headerHider(...roots: (Node | undefined)[]): Hide {
  const values: string[] = [];
  const collect = (node: Node) =>
    isString(node) &&
    node.parent?.key?.value === "headers" &&
    isCredentialHeader(node.key?.value ?? "") &&
    values.push(node.value);
  for (const root of roots) if (root) eachNode(root, collect);
  return hiderOf(values);
}

/** For lines of source. It goes by the text, so that a syntax error or a misspelt field leaks nothing. */
export const sourceHider = (source: string): Hide =>
  hiderOf([...source.matchAll(HEADER_SOURCE)].map(([, value = ""]) => value));
