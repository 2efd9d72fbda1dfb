// What a vendor's snippet leaves for its reader to fill in.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { ARGUMENTS } from "../model/dialect";
import type { Fix, Problem } from "../model/finding";
import type { RequestTemplate } from "../model/request";
import { eachNode, isString, type Node, type Span, type StringNode } from "../syntax/node";
import { replaceInString, sourceSpan } from "../syntax/strings";
import { blanksInAddress, isBlankValue, withoutYour } from "../text/blanks";
import { isCredentialName } from "../text/credentials";
import { tick } from "../text/words";
import { HARDCODED_CREDENTIAL, secretRootOf } from "./credentials";
import { literalText } from "./literal-text";
import { isSlot } from "./tokens";

const CAPITALS = /(?<![\w$])\$[A-Z][A-Z\d_]+(?![\w$])|\$\{[A-Z][A-Z\d_]*\}|<[A-Z][A-Z\d_ -]{1,60}>/g;
/** OpenAPI's `{id}` and Express's `/:id`. */
const PARAMETERS = /(?<!\$)\{[A-Za-z_][\w-]*\}|(?<=\/):[A-Za-z_]\w*(?=[/.?#]|\s*$)/g;
/** The name of the parameter whose value starts where this text ends. */
const PARAMETER_BEFORE = /(?:^|[?&;] ?)([\w-]+)=$/;

const QUERY_PAIR = /[?&]([^=&#?]*)=([\w-]+)(?=[&#]|$)/g;
/** A value that is one word, alone or after a word such as `Bearer`. */
const ONE_WORD = /^((?:Bearer|Token|Basic) )?([A-Za-z]+[-_][\w-]{1,80})$/;

type Filling = "secret" | "argument";

function fill(node: StringNode, span: Span, filling: Filling, { dialect, tool }: Scope) {
  const written = node.value
    .slice(span.start, span.end)
    .replace(/^\W+|\W+$/g, "")
    .replace(/\W/g, "_");
  const isSecret = filling === "secret";
  const root = isSecret ? secretRootOf(dialect) : ARGUMENTS;
  const name = withoutYour(written);
  const key = isSecret
    ? name === written
      ? name
      : name.toUpperCase()
    : /[a-z]/.test(name)
      ? name
      : name.toLowerCase();
  const token = root === dialect.grammar.slotRoot ? `{${key}}` : `{{${root}.${key}}}`;
  const declared = root === undefined ? undefined : tool.declared.get(root);
  const fix = (text: string): Fix => {
    const isNew = declared?.complete && !declared.names.has(key);
    return {
      title: `Replace with ${isNew ? "a new" : "the"} ${filling} ${tick(key)}`,
      edits: [replaceInString(node, span, token), ...((isNew && declared.add?.(key, text)) || [])],
    };
  };
  return { token, fix };
}

function leftover(node: StringNode, span: Span, fillings: [Filling, ...Filling[]], scope: Scope): Problem {
  const options = fillings.map((filling) => fill(node, span, filling, scope));
  const inside = sourceSpan(node, { start: span.start + 1, end: span.end });
  return {
    span: sourceSpan(node, span),
    message: `${tick(node.value.slice(span.start, span.end))} looks like a blank in a vendor's snippet, and ${scope.dialect.name} would not fill it in. Write the value, or ${tick(options[0]?.token as string)}.`,
    // Where single braces are slots, the braces of `${NAME}` have a finding already. So may a long `your-…-key`.
    coveredBy:
      node.value[span.start] === "$"
        ? { code: "undeclared-arg", span: inside }
        : { code: HARDCODED_CREDENTIAL.code, span: sourceSpan(node, span) },
    fixes: (text) => options.map(({ fix }) => fix(text)),
  };
}

function* blanksIn(node: StringNode, pattern: RegExp, scope: Scope): Generator<Span & { name: string }> {
  if (node.value.search(pattern) < 0) return;
  for (const { 0: written, index } of literalText(node.value, scope.dialect).matchAll(pattern)) {
    const name = written.replace(/[${}<>:]/g, "");
    if (!written.includes("{") || !isSlot(scope, name)) yield { start: index, end: index + written.length, name };
  }
}

function isUnderCredential({ value, key }: StringNode, start: number): boolean {
  const name = PARAMETER_BEFORE.exec(value.slice(Math.max(0, start - 80), start))?.[1];
  return [name, key?.value].some((each) => each !== undefined && isCredentialName(each));
}

/** A blank such as `your-room-id`, which is the whole value of the field `name`. */
function wholeValue(node: StringNode, span: Span, name: string, scope: Scope): Problem {
  const isSecret = [name, node.value.slice(span.start, span.end)].some(isCredentialName);
  // Where arguments are slots, they are filled in only in the URL.
  const takesArgument = !scope.dialect.grammar.slotRoot || node === scope.step?.request?.url;
  return leftover(node, span, isSecret || !takesArgument ? ["secret"] : ["argument", "secret"], scope);
}

function* inUrl({ url, urlParts }: RequestTemplate, scope: Scope): Generator<Problem> {
  if (!url || !urlParts) return;
  const { hostEnd, pathEnd } = urlParts;
  for (const blank of blanksIn(url, CAPITALS, scope)) {
    const isSecret = blank.start < hostEnd || isCredentialName(blank.name);
    if (blank.start < pathEnd) yield leftover(url, blank, isSecret ? ["secret"] : ["argument", "secret"], scope);
    else if (isUnderCredential(url, blank.start)) yield leftover(url, blank, ["secret"], scope);
  }
  for (const blank of blanksInAddress(url.value.slice(0, pathEnd))) {
    const isSecret = blank.start < hostEnd || isCredentialName(url.value.slice(blank.start, blank.end));
    yield leftover(url, blank, isSecret ? ["secret"] : ["argument", "secret"], scope);
  }
  const pairs = urlParts.query ? url.value.slice(pathEnd).matchAll(QUERY_PAIR) : [];
  for (const { 1: name = "", 2: value = "", 0: pair, index } of pairs) {
    const end = pathEnd + index + pair.length;
    if (isBlankValue(value, name)) yield wholeValue(url, { start: end - value.length, end }, name, scope);
  }
  if (scope.dialect.grammar.slotRoot) return;
  for (const blank of blanksIn(url, PARAMETERS, scope)) {
    if (blank.start < pathEnd)
      yield leftover(url, blank, [isCredentialName(blank.name) ? "secret" : "argument"], scope);
  }
}

export const leftoverPlaceholder: Rule = {
  code: "leftover-placeholder",
  severity: "warning",
  local: true,
  explanation:
    "A blank from a vendor's snippet is still there, and is sent as it stands. It is a name in capitals, written `<NAME>` or as the shell writes `$NAME`, as a credential or in the URL's path; a segment of the path such as `VISIT_ID`; or a whole value such as `your-room-id`.",
  kinds: ["http"],
  step({ request }, scope, report) {
    if (!request) return;
    for (const problem of inUrl(request, scope)) report(problem);
    const inValue = (node: Node) => {
      if (!isString(node)) return;
      const [whole, scheme = "", word = ""] = ONE_WORD.exec(node.value) ?? [];
      const name = node.key?.value ?? "";
      if (whole && isBlankValue(word, name))
        report(wholeValue(node, { start: scheme.length, end: whole.length }, name, scope));
      if (!/[$<]/.test(node.value)) return;
      for (const blank of blanksIn(node, CAPITALS, scope))
        if (isUnderCredential(node, blank.start)) report(leftover(node, blank, ["secret"], scope));
    };
    for (const part of [...request.headers, ...request.query, request.body]) if (part) eachNode(part, inValue);
  },
};
