// Edits that add to a file in its own layout. jsonc-parser's `modify` also reformats the lines around.
import { type Edit, insert, replace } from "./edits";
import { field, isContainer, isObject, type Node, wholeOf } from "./node";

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
  if (!isContainer(node)) return [replace(node, inlineJson(nested(path)))];
  if (key === undefined) return append(text, node, inlineJson(value).slice(1, -1).trim());
  const child = field(node, key);
  return child ? addAt(text, child, rest, value) : addMember(text, node, key, nested(rest));
}

/** Removes a member or an item, with its comma. */
export function remove(node: Node): Edit {
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  if (next) return { start: wholeOf(node).start, end: wholeOf(next).start, text: "" };
  if (previous) return { start: previous.end, end: node.end, text: "" };
  return node.parent ? { start: node.parent.start + 1, end: node.parent.end - 1, text: "" } : replace(node, "");
}
