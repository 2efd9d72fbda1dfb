// Edits that add to a file in its own layout. jsonc-parser's `modify` also reformats the lines around.
import { type Edit, insert, replace } from "./edits";
import { field, isObject, type Node, wholeOf } from "./node";

/** JSON on one line, spaced as people write it. */
export function inlineJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = [...(value instanceof Map ? value : Object.entries(value))];
  return members.length > 0 ? `{ ${members.map(([key, each]) => memberText(key, each)).join(", ")} }` : "{}";
}

const memberText = (key: string, value: unknown) => `${JSON.stringify(key)}: ${inlineJson(value)}`;

/** The line break and indentation before a node, if it starts its line. */
export function lineBreakBefore(text: string, node: Node): string | undefined {
  const { start } = wholeOf(node);
  let from = start;
  while (text[from - 1] === " " || text[from - 1] === "\t") from--;
  const lineEnd = /\r?\n$|\r$/.exec(text.slice(Math.max(0, from - 2), from))?.[0];
  return lineEnd && lineEnd + text.slice(from, start);
}

/** Adds `entry`, which is source text, at the end of an object or array. */
export function append(text: string, container: Node, entry: string): Edit[] {
  const last = container.children.at(-1);
  if (!last) {
    const padded = container.end - container.start > 2;
    return [insert(container.start + 1, isObject(container) ? ` ${entry}${padded ? "" : " "}` : entry)];
  }
  const lineBreak = lineBreakBefore(text, last);
  // A comment at the end of the line is about the entry before it, and stays there.
  const comment = lineBreak && /^[ \t]*(,?)[ \t]*\/\/.*/.exec(text.slice(last.end, container.end));
  if (!comment) return [insert(last.end, `,${lineBreak ?? " "}${entry}`)];
  return [...(comment[1] ? [] : [insert(last.end, ",")]), insert(last.end + comment[0].length, lineBreak + entry)];
}

export const addMember = (text: string, object: Node, key: string, value: unknown): Edit[] =>
  append(text, object, memberText(key, value));

/** Thrown when the place to add to holds a value of another type, which must not be overwritten. */
class Blocked extends Error {}

/** Runs work that calls `addAt`. Undefined if a value of another type is in the way. */
export function unlessBlocked<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Blocked) return undefined;
    throw error;
  }
}

/** Adds the entries of `value` to the array or object at `path`, and makes whatever of the path is not there. */
export function addAt(
  text: string,
  node: Node,
  path: readonly string[],
  value: unknown[] | Map<string, unknown>,
): Edit[] {
  const [key, ...rest] = path;
  const nested = (keys: readonly string[]) =>
    keys.reduceRight<unknown>((inner, each) => new Map([[each, inner]]), value);
  if (node.type !== (key === undefined && Array.isArray(value) ? "array" : "object")) {
    if (node.value || node.children.length > 0) throw new Blocked();
    return [replace(node, inlineJson(nested(path)))];
  }
  if (key === undefined) return append(text, node, inlineJson(value).slice(1, -1).trim());
  const child = field(node, key);
  return child ? addAt(text, child, rest, value) : addMember(text, node, key, nested(rest));
}

/** Matches what may stand between two entries, other than spaces. */
export const COMMENT_OR_MARK = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,|[\r\n]/g;

/** Removes a member or an item, with its comma. The comments around it stay. */
export function remove(text: string, node: Node): Edit[] {
  const [whole, { parent }] = [wholeOf(node), node];
  if (!parent) return [replace(node, "")];
  const index = parent.children.indexOf(node);
  const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
  const start = next ? whole.start : (previous?.end ?? parent.start + 1);
  const end = next ? wholeOf(next).start : previous ? node.end : parent.end - 1;

  const gaps = text.slice(start, whole.start) + " ".repeat(whole.end - whole.start) + text.slice(whole.end, end);
  if (!gaps.includes("/")) return [replace({ start, end }, "")];
  const comma = [...gaps.matchAll(COMMENT_OR_MARK)].find(([mark]) => mark === ",");
  const commas = comma ? [{ start: start + comma.index, end: start + comma.index + 1 }] : [];
  return [whole, ...commas].map((span) => replace(span, ""));
}
