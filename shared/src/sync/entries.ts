// Puts an object or array together again from its entries, each with the comments around it.
import { COMMENT_OR_MARK } from "../syntax/insert";
import { type Node, wholeOf } from "../syntax/node";

export interface Entry {
  readonly text: string;
  /** The node that the entry came from. Undefined for a new entry. */
  readonly source?: Node;
}

/** What lies between two entries: the rest of the first one's line, and what leads up to the second. */
function splitGap(gap: string): { trail: string; lead: string; hasComma: boolean } {
  const text = gap.replace(COMMENT_OR_MARK, (each) => (each === "," ? "" : each));
  const lineEnd = [...text.matchAll(COMMENT_OR_MARK)].find(([each]) => !each.startsWith("/"))?.index ?? 0;
  return { trail: text.slice(0, lineEnd), lead: text.slice(lineEnd), hasComma: text !== gap };
}

const startsLine = (text: string) => /^[\r\n]/.test(text);

/** `eol` is the file's line end. `lineBreak` adds the entries' indentation to it, if they have a line each. */
export function joinEntries(
  text: string,
  container: Node,
  entries: readonly Entry[],
  eol: string,
  lineBreak?: string,
): string {
  const { start, end, children } = container;
  const gaps = [...children, undefined].map((child, index) =>
    splitGap(text.slice(children[index - 1]?.end ?? start + 1, child ? wholeOf(child).start : end - 1)),
  );
  const positions = new Map(children.map((child, index) => [child, index]));
  const kept = new Set(entries.map(({ source }) => source));
  const newLine = lineBreak ?? eol;

  // The comments around a removed entry stay in the file, before the entry that followed it.
  let orphans = "";
  const leads = gaps.map(({ lead }, index) => {
    const child = children[index];
    const own = orphans + (orphans && !startsLine(lead) ? newLine : "") + lead;
    if (!child || kept.has(child)) {
      orphans = "";
      return own;
    }
    const trail = gaps[index + 1]?.trail.trim();
    orphans = own.trimEnd() + (trail ? newLine + trail : "");
    return "";
  });

  const padding = gaps[0]?.lead.match(/^[ \t]*$/)?.[0] ?? "";
  let trail = gaps[0]?.trail ?? "";
  // What follows a comment at the end of a line must start the next.
  const after = (lead: string) => trail + (trail && !startsLine(lead) ? newLine : "") + lead;
  const parts = entries.map(({ text, source }, index) => {
    const position = source && positions.get(source);
    const own = position === undefined ? "" : (leads[position] ?? "");
    // Within a line, the space before the first entry differs from the space between two entries.
    const keepsLead = position !== undefined && ((position === 0) === (index === 0) || /[^ \t]/.test(own));
    const lead = after(keepsLead ? own : (lineBreak ?? (index === 0 ? padding : " ")));
    trail = position === undefined ? "" : (gaps[position + 1]?.trail ?? "");
    return lead + text + (index < entries.length - 1 || gaps.at(-1)?.hasComma ? "," : "");
  });
  const inside = parts.join("") + after(leads.at(-1) ?? "");
  return text.charAt(start) + (inside.trim() && inside) + text.charAt(end - 1);
}
