// Edits a file to a new value. What did not change keeps its text, and so do comments and the order of keys.

import { jsonText } from "../model/print";
import { type Fields, isFields, isList, type Value, valueIn } from "../model/value";
import { applyEdits, replace } from "../syntax/edits";
import { lineBreakBefore } from "../syntax/insert";
import { indentOf } from "../syntax/lines";
import { field, isObject, membersOf, type Node, wholeOf } from "../syntax/node";
import { align, isSame } from "./compare";
import { type Entry, joinEntries } from "./entries";

/**
 * The text with the change from `before` to `after` made at `root`. `before` is what the node means, so it may lack
 * members that the file spells out, such as defaults. Those stay, unless `after` has another value for them.
 */
export function rewrite(text: string, root: Node, before: Value, after: Value, tag: string): string {
  const indent = indentOf(text);

  /** On lines of its own, if it is given the break that starts its first. */
  function spell(value: Value, lineBreak: string | undefined): string {
    const lines = jsonText(value, indent);
    if (lineBreak) return lines.replaceAll("\n", lineBreak);
    return lines.replace(/(?<=\[)\n\s*|\n\s*(?=\])/g, "").replace(/\n\s*/g, " ");
  }

  function entryOf(source: Node, old: Value, fresh: Value): Entry {
    return { source, text: text.slice(wholeOf(source).start, source.start) + textFor(source, old, fresh) };
  }

  function members(node: Node, old: Fields, fresh: Fields, lineBreak: string | undefined): Entry[] {
    const entries = membersOf(node).flatMap((member) => {
      const [was, is] = [old.get(member.key.value), fresh.get(member.key.value)];
      if (is !== undefined) return entryOf(member, was ?? valueIn(member), is);
      return was === undefined ? entryOf(member, null, null) : [];
    });
    [...fresh].forEach(([key, value], index) => {
      if (field(node, key)) return;
      const entry = { text: `${JSON.stringify(key)}: ${spell(value, lineBreak)}` };
      // What heads the whole value, such as its id, heads the file too.
      if (node === root && index === 0) entries.unshift(entry);
      else entries.push(entry);
    });
    return entries;
  }

  function items(node: Node, old: readonly Value[], fresh: readonly Value[], lineBreak: string | undefined): Entry[] {
    const sources = align(old, fresh, tag);
    return fresh.map((value, index) => {
      const at = sources[index] ?? -1;
      const source = node.children[at];
      return source ? entryOf(source, old[at] ?? null, value) : { text: spell(value, lineBreak) };
    });
  }

  function textFor(node: Node, old: Value, fresh: Value): string {
    const source = text.slice(node.start, node.end);
    if (isSame(old, fresh)) return source;
    const last = node.children.at(-1);
    const lineBreak = last && lineBreakBefore(text, last);
    const entries =
      isObject(node) && isFields(old) && isFields(fresh)
        ? members(node, old, fresh, lineBreak)
        : node.type === "array" && isList(old) && isList(fresh)
          ? items(node, old, fresh, lineBreak)
          : undefined;
    const isBlank = !last && !source.includes("/");
    if (!entries || isBlank) return spell(fresh, lineBreakBefore(text, node));
    return joinEntries(text, node, entries, lineBreak);
  }

  return applyEdits(text, [replace(root, textFor(root, before, after))]);
}
