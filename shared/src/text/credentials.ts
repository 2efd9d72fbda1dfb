// Credentials that a file spells out. Nothing that we print repeats one.
import { eachNode, isString, type Node } from "../syntax/node";
import { escaped } from "../syntax/strings";
import { LONGEST_QUOTE } from "./words";

const HEADERS = "authorization|x-api-key|api-key|cookie";
const HEADER_NAME = new RegExp(`^(?:${HEADERS})$`, "i");
const SHORTEST = 16;
/** A shorter value is passed over, since the next header's name may stand in it. */
const LONG_ENOUGH = `(?=(?:[^"\\\\\\r\\n]|\\\\.){${SHORTEST}})`;
/** Up to the closing quote or the line's end. It is lazy, since a greedy repeat overflows the stack on megabytes. */
const STRING_REST = /[^\r\n]*?(?:(?<!\\)(?:\\\\)*(?=")|(?![^\r\n]))/.source;
const HEADER_SOURCE = new RegExp(`\\b(?:${HEADERS})(?:["']?\\s*:|")\\s*["']${LONG_ENOUGH}(${STRING_REST})`, "gi");
/** A pattern has a greatest size, so a longer credential is looked for in chunks. */
const LONGEST_CHUNK = 8192;

export type Hide = (text: string) => string;

export const isCredentialHeader = (name: string): boolean => HEADER_NAME.test(name);

/** The credential that such a header's value spells out, without its scheme word. */
export function literalCredential(value: string): string | undefined {
  const credential = value.trim().replace(/^[A-Za-z]+ +/, "");
  return credential.length >= SHORTEST && !/\{\{|\{[\w.]+\}/.test(value) ? credential : undefined;
}

/** They are about equal, so that none is short enough to turn up by chance. */
function chunksOf(text: string): string[] {
  const count = Math.ceil(text.length / LONGEST_CHUNK);
  const size = Math.ceil(text.length / count);
  return Array.from({ length: count }, (_, index) => text.slice(index * size, (index + 1) * size));
}

const anyOf = (texts: readonly string[]): string =>
  [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .map((each) => each.replace(/\W/g, "\\$&"))
    .join("|");

/** Stars out each credential, as it is and as JSON escapes it. The text keeps its length. */
function hiderOf(values: readonly string[]): Hide {
  const credentials = values.flatMap((value) => literalCredential(value) ?? []);
  if (credentials.length === 0) return (text) => text;
  const whole = anyOf(credentials.flatMap((each) => [each, escaped(each)]).flatMap(chunksOf));
  // A message cuts a long value short, and ends it with an ellipsis.
  const clipped = `(?:${anyOf(credentials.map((each) => each.slice(0, SHORTEST)))})[^…\`]{0,${LONGEST_QUOTE}}(?=…)`;
  const anyOfThem = new RegExp(`${whole}|${clipped}`, "g");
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
