// `// tooldef-ignore CODE: reason`, which silences a code on the next line.

import { countWhile, entry } from "../collections";
import type { Document } from "../model/document";
import { isJsonName, isStrictJson, SETTINGS_FILE } from "../model/file-names";
import type { Finding, Fix, Problem, RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import { insert, replace } from "../syntax/edits";
import { offsetInJson } from "../syntax/file-strings";
import { lineEndOf } from "../syntax/lines";
import type { Span } from "../syntax/node";
import { irregularitiesOf, isBroken } from "../syntax/parse";
import { isInSource, placeOf, type Source } from "../syntax/sources";
import { baseName, globFor, relativeTo } from "../text/paths";
import { tick } from "../text/words";

export const MARKER = "tooldef-ignore";
const DIRECTIVE = new RegExp(`^//\\s*${MARKER}(?:\\s+([^:]*)|:|$)`);
const COMMENT_LINE = new RegExp(`^[ \\t]*(//[ \\t]*${MARKER}.*)`, "gm");
/** What is left of a line, and the whole of the next. */
const NEXT_LINE = /(.*(?:\r\n?|\n))(.*)/y;

export const unusedIgnore: RuleInfo = {
  code: "unused-ignore",
  severity: "hint",
  faded: true,
  explanation: `A \`// ${MARKER}\` comment silences nothing on the next line. Remove it, before it hides a new mistake.`,
};

/** A `.json` file must stay strict, so a comment in one is a finding and silences nothing. */
const takesComments = ({ path }: Document) => !isStrictJson(path);

interface Suppression {
  readonly comment: Span;
  readonly codes: string[];
  /** The codes of the comment that have silenced nothing so far. */
  readonly unusedCodes: Set<string>;
  /** The line that the comment applies to. */
  readonly line: Span;
}

function suppressionsIn(text: string, comments: Span[]): Suppression[] {
  const found: Suppression[] = [];
  for (const comment of comments.sort((a, b) => b.start - a.start)) {
    const directive = DIRECTIVE.exec(text.slice(comment.start, comment.end));
    if (!directive) continue;
    NEXT_LINE.lastIndex = comment.end;
    const [, rest = "", next = ""] = NEXT_LINE.exec(text) ?? [];
    const start = comment.end + rest.length;
    const line = { start, end: start + next.length };
    // Several comments in a row all apply to the line after the last comment.
    const below = found.at(-1);
    const stacked = below?.comment.start === line.end - next.trimStart().length;
    const codes = directive[1]?.match(/[^\s,]+/g) ?? [""];
    found.push({ comment, codes, unusedCodes: new Set(codes), line: stacked ? below.line : line });
  }
  return found.reverse();
}

/** The comments in a file of code that have a line to themselves. */
const suppressionsInCode = ({ path, text = "" }: Source): Suppression[] =>
  suppressionsIn(
    text,
    [...(path.endsWith(".ts") ? text.matchAll(COMMENT_LINE) : [])].map(({ 0: line, 1: comment = "", index }) => ({
      start: index + line.length - comment.length,
      end: index + line.length,
    })),
  );

function silencedBy(all: readonly Suppression[], code: string, offset: number): boolean {
  let next = countWhile(all.length, (at) => (all[at] as Suppression).line.end < offset);
  let silenced = false;
  for (let each = all[next]; each && each.line.start <= offset; each = all[++next]) {
    if (!each.codes.includes(code)) continue;
    each.unusedCodes.delete(code);
    silenced = true;
  }
  return silenced;
}

/** A file's `tooldef-ignore` comments. It records which of them have silenced a finding. */
export class Suppressions {
  private readonly all: Suppression[];

  /** Several tools may share a file of code, so a comment there is never reported as unused. */
  private readonly inCode = new Map<Source, Suppression[]>();

  constructor(private readonly document: Document) {
    const { syntax } = document;
    this.all = takesComments(document) ? suppressionsIn(syntax.text, irregularitiesOf(syntax, "comment")) : [];
  }

  /** A comment above a `$file` is about all of that file. */
  silences(code: string, offset: number): boolean {
    const { syntax } = this.document;
    if (!isInSource(offset)) return silencedBy(this.all, code, offset);
    const { source, start } = placeOf(syntax.sources, { start: offset, end: offset });
    const own = source ? entry(this.inCode, source, () => suppressionsInCode(source)) : [];
    return silencedBy(own, code, start) || silencedBy(this.all, code, offsetInJson(syntax, offset));
  }

  /** A problem for each comment with a code that has silenced nothing. */
  unused(explored: ReadonlySet<string>): Problem[] {
    if (isBroken(this.document.syntax)) return [];
    return this.all.flatMap(({ comment, codes, unusedCodes }) => {
      // Only `explore` could tell whether one of its codes is needed.
      const unused = [...unusedCodes].filter((code) => !explored.has(code));
      const [code] = unused;
      if (code === undefined) return [];
      const message = code
        ? `The next line has no ${tick(code)} to silence. Take it out of this comment.`
        : `This silences nothing. Name the code, as in \`// ${MARKER} unused-arg: the reason\`.`;
      const fixes = (text: string) =>
        unused.length < new Set(codes).size
          ? []
          : [{ title: "Remove the comment", edits: [replace(withItsLine(text, comment), "")] }];
      return { span: comment, message, fixes };
    });
  }
}

const lineStart = (text: string, offset: number) =>
  offset === 0 ? 0 : Math.max(text.lastIndexOf("\n", offset - 1), text.lastIndexOf("\r", offset - 1)) + 1;

function withItsLine(text: string, { start, end }: Span): Span {
  const from = lineStart(text, start);
  const lineEnd = /^(?:\r\n?|\n)?/.exec(text.slice(end, end + 2))?.[0] ?? "";
  return text.slice(from, start).trim() === "" ? { start: from, end: end + lineEnd.length } : { start, end };
}

/** Silences one finding by a comment or, where a file can have none, its code for the whole file. */
export function silencing(surroundings: Surroundings, { rule, span }: Finding): Fix[] {
  const { document, folder } = surroundings;
  const { text } = document.syntax;
  if (rule === unusedIgnore || isBroken(document.syntax)) return [];
  // A file that has no name yet may be saved as strict JSON.
  if (takesComments(document) && isJsonName(document.path)) {
    const offset = offsetInJson(document.syntax, span.start);
    const start = lineStart(text, offset);
    const indent = /^[ \t]*/.exec(text.slice(start, offset))?.[0];
    const comment = `${indent}// ${MARKER} ${rule.code}${lineEndOf(text)}`;
    const where = isInSource(span.start) ? `in this file, by a comment in ${baseName(document.path)}` : "on this line";
    return [{ title: `Silence ${tick(rule.code)} ${where}`, edits: [insert(start, comment)] }];
  }
  const files = [globFor(relativeTo(folder, document.path))];
  const change = surroundings.addToSettings("overrides", [{ files, rules: { [rule.code]: "off" } }]);
  return change ? [{ title: `Turn ${tick(rule.code)} off for this file in ${SETTINGS_FILE}`, ...change }] : [];
}
