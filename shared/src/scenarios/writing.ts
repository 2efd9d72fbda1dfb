// Values as a scenario file has them, and edits that put them in a file's own layout.
import { jsonText } from "../model/print";
import { bare, isFields, isList, type Value } from "../model/value";
import { type Edit, insert, replace } from "../syntax/edits";
import { append, lineBreakBefore } from "../syntax/insert";
import { type Node, type Span, wholeOf } from "../syntax/node";
import { remarksOf, type Syntax } from "../syntax/parse";

const WIDTH = 110;

function container(value: Value): { open: string; close: string; entries: [label: string, Value][] } | undefined {
  const inner = bare(value);
  if (isList(inner)) return { open: "[", close: "]", entries: inner.map((item) => ["", item]) };
  if (!isFields(inner)) return undefined;
  return { open: "{", close: "}", entries: [...inner].map(([key, each]) => [`${JSON.stringify(key)}: `, each]) };
}

/** Undefined once it is wider than `room`. */
function inline(value: Value, room: number): string | undefined {
  const { open = "", close = "", entries } = container(value) ?? {};
  const pad = open === "{" && entries?.length ? " " : "";
  let text = entries ? "" : jsonText(value);
  for (const [label, item] of entries ?? []) {
    const part = text.length > room ? undefined : inline(item, room - text.length - 2);
    if (part === undefined) return undefined;
    text += (text && ", ") + label + part;
  }
  text = open + pad + text + pad + close;
  return text.length > room ? undefined : text;
}

/** JSON in which whatever fits in `room` is on one line. `lineBreak` has the indentation of the line that it starts on. */
export function laidOut(value: Value, lineBreak: string, indent: string, room = WIDTH - lineBreak.length): string {
  const parts = container(value);
  const short = inline(value, room);
  if (short !== undefined || !parts?.entries.length) return short ?? jsonText(value);
  const inner = lineBreak + indent;
  const lines = parts.entries.map(
    ([label, item]) => inner + label + laidOut(item, inner, indent, WIDTH - inner.length - label.length),
  );
  return parts.open + lines.join(",") + lineBreak + parts.close;
}

/** How many of some spans, which are in order, start before an offset. */
function countBefore(spans: readonly Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class ScenarioWriter {
  private readonly text: string;
  private readonly indent: string;
  private readonly newline: string;
  private readonly comments: readonly Span[];

  constructor(syntax: Syntax) {
    this.text = syntax.text;
    this.indent = /^[ \t]+(?=["{])/m.exec(syntax.text)?.[0] ?? "  ";
    this.newline = /\r\n?|\n/.exec(syntax.text)?.[0] ?? "\n";
    this.comments = remarksOf(syntax, "comment");
  }

  /** With the indentation of the line that a node is on. */
  private lineBreakAt(node: Node | undefined): string {
    return node ? (lineBreakBefore(this.text, node) ?? this.lineBreakAt(node.parent)) : this.newline;
  }

  private entry(key: string | undefined, value: Value, lineBreak: string): string {
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    return label + laidOut(value, lineBreak, this.indent, WIDTH - lineBreak.length - label.length);
  }

  commentsIn({ start, end }: Span): readonly Span[] {
    return this.comments.slice(countBefore(this.comments, start), countBefore(this.comments, end));
  }

  /** Comments in the old value move to just before the new one. */
  replace(node: Node, value: Value): Edit {
    const lineBreak = this.lineBreakAt(node);
    const whole = wholeOf(node);
    const kept = this.commentsIn(whole)
      .map(({ start, end }) => this.text.slice(start, end) + lineBreak)
      .join("");
    return replace(whole, kept + this.entry(node.key?.value, value, lineBreak));
  }

  /** Adds members to an object, or with no keys items to a list. */
  append(holder: Node, entries: readonly (readonly [key: string | undefined, value: Value])[]): Edit[] {
    const last = holder.children.at(-1);
    const outer = this.lineBreakAt(holder);
    const lineBreak = last ? this.lineBreakAt(last) : outer + this.indent;
    const text = entries.map(([key, value]) => this.entry(key, value, lineBreak)).join(`,${lineBreak}`);
    if (last) return append(this.text, holder, text);
    const isTight = holder.end - holder.start === 2;
    return [insert(holder.start + 1, lineBreak + text + (isTight ? outer : ""))];
  }

  /** Adds a member, which is source text, just before or after another. */
  beside(member: Node, side: "before" | "after", text: string): Edit {
    const gap = `,${lineBreakBefore(this.text, member) ?? " "}`;
    return side === "before" ? insert(wholeOf(member).start, text + gap) : insert(member.end, gap + text);
  }
}
