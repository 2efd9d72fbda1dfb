// Edits that put values in a scenario file, in its own layout.

import { countWhile } from "../collections";
import { laidOut } from "../model/laid-out";
import type { Value } from "../model/value";
import { type Edit, insert, replace } from "../syntax/edits";
import { append, lineBreakBefore } from "../syntax/insert";
import { indentOf, lineEndOf } from "../syntax/lines";
import { type Node, type Span, wholeOf } from "../syntax/node";
import { remarksOf, type Syntax } from "../syntax/parse";

/** How many of some spans, which are in order, start before an offset. */
const countBefore = (spans: readonly Span[], offset: number): number =>
  countWhile(spans.length, (at) => (spans[at] as Span).start < offset);

export class ScenarioWriter {
  private readonly text: string;
  private readonly indent: string;
  private readonly newline: string;
  private readonly comments: readonly Span[];

  constructor(syntax: Syntax) {
    this.text = syntax.text;
    this.indent = indentOf(syntax.text);
    this.newline = lineEndOf(syntax.text);
    this.comments = remarksOf(syntax, "comment");
  }

  /** With the indentation of the line that a node is on. */
  private lineBreakAt(node: Node | undefined): string {
    return node ? (lineBreakBefore(this.text, node) ?? this.lineBreakAt(node.parent)) : this.newline;
  }

  private entry(key: string | undefined, value: Value, lineBreak: string): string {
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    return label + laidOut(value, lineBreak, this.indent, label.length);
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
