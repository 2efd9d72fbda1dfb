// Edits a file to a new value. What did not change keeps its text, and so do comments and the order of keys.
import { once } from "../collections";
import { jsonText } from "../model/print";
import { type Fields, isFields, isList, Traced, type Value, valueIn } from "../model/value";
import { type Edit, replace } from "../syntax/edits";
import { lineBreakBefore } from "../syntax/insert";
import { field, isObject, membersOf, type Node, wholeOf } from "../syntax/node";
import { align, fingerprint, isSame } from "./compare";
import { type Entry, joinEntries } from "./entries";

export interface RewriteOptions {
  /** The field that says what kind of item a list holds. */
  readonly tag: string;
  /** One level of the file's indentation. */
  readonly indent: string;
  readonly lineEnd: string;
}

/** Every object in a list below `node`, by its fingerprint. `value` is what the node means. */
function listedObjects(node: Node | undefined, value: Value, found = new Map<string, Node>()): Map<string, Node> {
  if (node && isFields(value)) for (const [key, each] of value) listedObjects(field(node, key), each, found);
  else if (node && isList(value)) {
    value.forEach((item, index) => {
      const child = node.children[index];
      if (child && isFields(item)) found.set(fingerprint(item), child);
      listedObjects(child, item, found);
    });
  }
  return found;
}

/**
 * The edit that makes the change from `before` to `after` at `root`. `before` is what the node means, so it may lack
 * members that the file spells out, such as defaults. Those members stay, unless `after` has another value for them.
 */
export function rewrite(text: string, root: Node, before: Value, after: Value, options: RewriteOptions): Edit {
  const { tag, indent, lineEnd } = options;
  const movable = once(() => listedObjects(root, before));

  /** A new value as text: on several lines if `lineBreak`, the break before its first line, is given. */
  function spell(value: Value, lineBreak: string | undefined): string {
    // An operation that has only moved, as into a new `if`, takes its text along, with its comments and any `$file`.
    const moved: Node[] = [];
    const withSlots = (each: Value): Value => {
      if (isList(each)) return each.map(withSlots);
      if (!isFields(each)) return each;
      const node = movable().get(fingerprint(each));
      if (node) return new Traced(null, [{ text: `\0${moved.push(node) - 1}` }]);
      return new Map([...each].map(([key, member]) => [key, withSlots(member)]));
    };
    const lines = jsonText(withSlots(value), indent);
    const laidOut = lineBreak
      ? lines.replaceAll("\n", lineBreak)
      : lines.replace(/(?<=\[)\n\s*|\n\s*(?=\])/g, "").replace(/\n\s*/g, " ");
    return laidOut.replace(/(\r?\n[ \t]*)?\0(\d+)/g, (_, newBreak: string | undefined, slot: string) => {
      const node = moved[Number(slot)] as Node;
      const [source, oldBreak] = [text.slice(node.start, node.end), lineBreakBefore(text, node)];
      const wanted = newBreak ?? lineBreak;
      return (newBreak ?? "") + (oldBreak && wanted ? source.replaceAll(oldBreak, wanted) : source);
    });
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
      // The first field of the whole value, which is its id, goes at the top of the file.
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
    return joinEntries(text, node, entries, lineEnd, lineBreak);
  }

  return replace(root, textFor(root, before, after));
}
