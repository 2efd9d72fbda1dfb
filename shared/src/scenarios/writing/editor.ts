// Changes values in a scenario file, in the file's own layout and without losing a comment.
import { countWhile, entry } from "../../collections";
import { laidOut } from "../../model/laid-out";
import type { Value } from "../../model/value";
import { type Edit, insert, replace } from "../../syntax/edits";
import { append, lineBreakBefore } from "../../syntax/insert";
import { indentOf, lineEndOf } from "../../syntax/lines";
import { isObject, membersOf, type Node, type Span, wholeOf } from "../../syntax/node";
import { irregularitiesOf, type Syntax } from "../../syntax/parse";

/** A member of an object, or with no key an item of a list. */
type Entry = readonly [key: string | undefined, value: Value];

/** How many of some spans, which are in order, start before an offset. */
const countBefore = (spans: readonly Span[], offset: number): number =>
  countWhile(spans.length, (at) => (spans[at] as Span).start < offset);

/** Makes single edits. */
export class ScenarioWriter {
  private readonly text: string;
  private readonly indent: string;
  private readonly newline: string;
  private readonly comments: readonly Span[];

  constructor(syntax: Syntax) {
    this.text = syntax.text;
    this.indent = indentOf(syntax.text);
    this.newline = lineEndOf(syntax.text);
    this.comments = irregularitiesOf(syntax, "comment");
  }

  /** A line break, with the indentation of the line that a node is on. */
  private lineBreakAt(node: Node | undefined): string {
    return node ? (lineBreakBefore(this.text, node) ?? this.lineBreakAt(node.parent)) : this.newline;
  }

  private entryText([key, value]: Entry, lineBreak: string): string {
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    return label + laidOut(value, lineBreak, this.indent, label.length);
  }

  /** The comments in a span, each followed by a line break. */
  private keptComments({ start, end }: Span, lineBreak: string): string {
    return this.comments
      .slice(countBefore(this.comments, start), countBefore(this.comments, end))
      .map((comment) => this.text.slice(comment.start, comment.end) + lineBreak)
      .join("");
  }

  /** Comments in the old value move to just before the new one. */
  replace(node: Node, value: Value): Edit {
    const [lineBreak, whole] = [this.lineBreakAt(node), wholeOf(node)];
    return replace(whole, this.keptComments(whole, lineBreak) + this.entryText([node.key?.value, value], lineBreak));
  }

  append(holder: Node, entries: readonly Entry[]): Edit[] {
    const last = holder.children.at(-1);
    const outer = this.lineBreakAt(holder);
    const isOneLine = last?.key && lineBreakBefore(this.text, last) === undefined;
    const lineBreak = last ? this.lineBreakAt(last) : outer + this.indent;
    const text = entries.map((each) => this.entryText(each, lineBreak)).join(isOneLine ? ", " : `,${lineBreak}`);
    if (last) return append(this.text, holder, text);
    const isTight = holder.end - holder.start === 2;
    return [insert(holder.start + 1, lineBreak + text + (isTight ? outer : ""))];
  }

  insertBefore(next: Node, added: Entry): Edit {
    const gap = `,${lineBreakBefore(this.text, next) ?? " "}`;
    return insert(wholeOf(next).start, this.entryText(added, this.lineBreakAt(next)) + gap);
  }

  /** Removes some entries of an object or a list, and adds others at its end. */
  change(holder: Node, removed: ReadonlySet<Node>, added: readonly Entry[]): Edit[] {
    const { children } = holder;
    if (removed.size === 0) return added.length > 0 ? this.append(holder, added) : [];
    const lastKept = children.findLastIndex((child) => !removed.has(child));
    if (lastKept < 0)
      return [
        this.replace(holder, isObject(holder) ? new Map(added as [string, Value][]) : added.map(([, value]) => value)),
      ];

    const edits = children.slice(0, lastKept).flatMap((child, at) => {
      const span = { start: wholeOf(child).start, end: wholeOf(children[at + 1] as Node).start };
      return removed.has(child) ? replace(span, this.keptComments(span, this.lineBreakAt(child))) : [];
    });
    const [kept, last] = [children[lastKept] as Node, children.at(-1) as Node];
    if (kept === last) return [...edits, ...this.change(holder, new Set(), added)];
    const [tail, lineBreak] = [{ start: kept.end, end: last.end }, this.lineBreakAt(kept)];
    const comments = this.keptComments(tail, lineBreak);
    const more = added.map((each) => `,${lineBreakBefore(this.text, kept) ?? " "}${this.entryText(each, lineBreak)}`);
    return [...edits, replace(tail, (comments && ` ${comments}`) + more.join(""))];
  }
}

/** The order in which a scenario or a turn has these members. */
const ORDER = ["given", "replies", "results", "call", "expect"];

/** Collects the changes to one scenario. Several changes to one object must become edits together, or they overlap. */
export class ScenarioChanges {
  private readonly single: Edit[] = [];
  private readonly holders = new Map<Node, { removed: Set<Node>; added: Entry[] }>();

  constructor(private readonly writer: ScenarioWriter) {}

  private changesOf(holder: Node) {
    return entry(this.holders, holder, () => ({ removed: new Set<Node>(), added: [] }));
  }

  replace(node: Node, value: Value): void {
    this.single.push(this.writer.replace(node, value));
  }

  renameKey({ key }: Node, name: string): void {
    if (key) this.single.push(replace(key, JSON.stringify(name)));
  }

  remove(node: Node): void {
    if (node.parent) this.changesOf(node.parent).removed.add(node);
  }

  append(holder: Node, key: string | undefined, value: Value): void {
    this.changesOf(holder).added.push([key, value]);
  }

  /** Adds a member to a scenario or a turn, at its usual place. Members must be added in that order. */
  addMember(section: Node, key: string, value: Value): void {
    const later = ORDER.includes(key) ? ORDER.slice(ORDER.indexOf(key) + 1) : [];
    const next = membersOf(section).find((member) => later.includes(member.key.value));
    if (next) this.single.push(this.writer.insertBefore(next, [key, value]));
    else this.append(section, key, value);
  }

  edits(): Edit[] {
    return [
      ...this.single,
      ...[...this.holders].flatMap(([holder, { removed, added }]) => this.writer.change(holder, removed, added)),
    ];
  }
}
