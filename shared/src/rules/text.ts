// Findings on a file's text, whatever kind of file it is.

import type { Rule } from "../analysis/rule";
import { limit } from "../lowering/limit";
import { isStrictJson } from "../model/file-names";
import type { Fix, Problem } from "../model/finding";
import { insert, replace } from "../syntax/edits";
import type { Fault } from "../syntax/lexemes";
import { type Span, spanOf } from "../syntax/node";
import { irregularitiesOf, isBroken, MAX_SIZE, type Syntax } from "../syntax/parse";
import { escapePasted } from "../syntax/pasted-strings";
import { MAX_DEPTH } from "../syntax/tree";
import { snippetIn } from "../text/snippets";
import { tick } from "../text/words";

const textAt = ({ text }: Syntax, { start, end }: Span) => text.slice(start, end);

const MESSAGES: Record<Exclude<Fault["kind"], "bad word">, string> = {
  "no key": "A field's name, in double quotes, is expected here.",
  "no value": "A value is missing here.",
  "no colon": "A `:` is missing before this.",
  "no comma": "A `,` is missing before this.",
  "no }": "An object is never closed. Add its `}`.",
  "no ]": "An array is never closed. Add its `]`.",
  "after the end": "The JSON has ended before this. Look for a `}` or `]` too many.",
  "open comment": "This comment is never closed. Add `*/`.",
  "open string": 'This string is never closed. Add its `"`, or write a line break as `\\n`.',
  "pasted string":
    'This string runs over several lines, which JSON does not allow. Write each line break as `\\n`, and each quote as `\\"`.',
  "short number": "This number stops short. Add its last digits.",
  "bad unicode": "A `\\u` in this string needs four hexadecimal digits.",
  "bad escape": "This string has an escape that JSON lacks. Write a backslash as `\\\\`.",
  "control character": "This string holds a control character. Write a tab as `\\t`.",
};

/** The parser recovers from these faults, so a later fault is a separate mistake. */
const LOCAL: Fault["kind"][] = ["no comma", "bad unicode", "bad escape", "control character", "pasted string"];

/** A backslash in pasted text may be an escape or a backslash, so both readings are offered where they differ. */
function escapingFixes(span: Span, text: string): Fix[] {
  const source = text.slice(span.start, span.end);
  const [asEscapes, asText] = [escapePasted(source), escapePasted(source, true)];
  const title = "Escape the line breaks and quotes";
  return [
    { title, edits: [replace(span, asEscapes)] },
    ...(asText === asEscapes ? [] : [{ title: `${title}, and every backslash`, edits: [replace(span, asText)] }]),
  ];
}

function unexpected(word: string): string {
  const unseen = /^[\p{Cf}\p{Z}\p{Cc}]/u.exec(word)?.[0].codePointAt(0);
  if (unseen !== undefined)
    return `JSON does not allow the invisible character U+${unseen.toString(16).toUpperCase().padStart(4, "0")} here. Delete it.`;
  if (/^(?:True|False|None)$/.test(word)) return `${tick(word)} is Python. JSON has \`true\`, \`false\` and \`null\`.`;
  return 'This is not JSON. Text and names go in straight double quotes, and a quote inside them is `\\"`.';
}

function syntaxFaults({ text, errors, root, irregularities }: Syntax): Problem[] {
  if (!root && errors[0]?.start === text.length) {
    const message = `The file ${irregularities.length > 0 ? "has only comments" : "is empty"}. It should hold a JSON object.`;
    return [{ span: { start: 0, end: 0 }, message }];
  }
  const snippet = !root && snippetIn(text);
  if (snippet) {
    const message = `This is a ${snippet.kind}, and not yet a tool. The quick fix or \`tooldef import\` makes one of it.`;
    return [{ span: spanOf(snippet), message }];
  }
  const faults: Problem[] = [];
  for (const { kind, start, end } of errors) {
    const isAtEnd = start === end;
    const last = isAtEnd ? Math.max(0, text.trimEnd().length - 1) : 0;
    const previous = faults.at(-1)?.span;
    if (previous && (start < previous.end || isAtEnd)) break;
    const message = kind === "bad word" ? unexpected(text.slice(start, end)) : MESSAGES[kind];
    const fixes = kind === "pasted string" ? () => escapingFixes({ start, end }, text) : undefined;
    faults.push({ span: isAtEnd ? { start: last, end: last + 1 } : { start, end }, message, fixes });
    if (!LOCAL.includes(kind)) break;
  }
  return faults;
}

const syntax: Rule = {
  code: "syntax",
  severity: "error",
  explanation:
    "The file is not JSON with comments. Until it is, its structure is a guess, so only the findings on a token's own text are shown beside this one.",
  file({ document }, report) {
    if (!document.syntax.tooDeep) syntaxFaults(document.syntax).forEach(report);
  },
};

const pastLimit: Rule = {
  ...limit,
  file({ document: { syntax } }, report) {
    if (syntax.tooLarge) {
      report({
        span: { start: 0, end: 0 },
        message: `The file is over ${MAX_SIZE}, and is not checked. Split it up.`,
      });
    } else if (syntax.tooDeep) {
      report({
        span: syntax.tooDeep,
        message: `The file is nested more than ${MAX_DEPTH} levels deep here, and is not checked. Flatten it.`,
      });
    }
  },
};

const unquotedToken: Rule = {
  code: "unquoted-token",
  severity: "error",
  autofix: true,
  masks: true,
  explanation: "A token stands outside a string, which is not JSON. Put it in quotes.",
  file({ document: { syntax } }, report) {
    for (const span of irregularitiesOf(syntax, "unquoted-token")) {
      const edits = [insert(span.start, '"'), insert(span.end, '"')];
      report({
        span,
        message: `A token must be inside a string, or the file is not JSON. Write ${tick(`"${textAt(syntax, span)}"`)}.`,
        // If the file has other syntax errors, this may be inside a string whose quotes have gone wrong.
        fixes: () => [{ title: "Put the token in quotes", edits, safe: !isBroken(syntax) }],
      });
    }
  },
};

const notStrictJson: Rule = {
  code: "not-strict-json",
  severity: "warning",
  explanation:
    "A `.json` file has a comment or a trailing comma, which the platform would refuse. Take it out, or name the file `.jsonc` and upload what `tooldef export` prints.",
  file({ document: { syntax, path } }, report) {
    if (!isStrictJson(path)) return;
    for (const span of irregularitiesOf(syntax, "comment", ...(isBroken(syntax) ? [] : ["trailing-comma" as const]))) {
      const what = span.kind.replace("-", " ");
      report({
        span,
        message: `Strict JSON has no ${what}s, so the platform would refuse this file. Remove it, or name the file \`.jsonc\`.`,
        fixes: () => [{ title: `Remove the ${what}`, edits: [replace(span, "")] }],
      });
    }
  },
};

const duplicateKey: Rule = {
  code: "duplicate-key",
  severity: "warning",
  explanation: "An object has the same key twice. The later value counts, and the earlier one is lost without a word.",
  file({ document: { syntax } }, report) {
    if (isBroken(syntax)) return;
    for (const span of irregularitiesOf(syntax, "duplicate-key")) {
      report({
        span,
        message: `This object already has ${tick(textAt(syntax, span))}. This one counts and the earlier one is lost, so remove one of them.`,
      });
    }
  },
};

export const TEXT_RULES = [syntax, pastLimit, unquotedToken, notStrictJson, duplicateKey];
