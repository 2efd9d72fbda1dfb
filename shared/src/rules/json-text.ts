// A body that is JSON written as a string.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { entry } from "../collections";
import { ARGUMENTS } from "../model/dialect";
import type { Read, Template } from "../model/document";
import type { Fix, Problem } from "../model/finding";
import type { RequestTemplate } from "../model/request";
import { readSpan, readText } from "../model/spans";
import { isOneOf, typeAt } from "../model/type";
import { applyEdits, insert, replace } from "../syntax/edits";
import { eachNode, isContainer, isString, type Node, nodeAt } from "../syntax/node";
import { irregularitiesOf, isBroken, parse, type Syntax } from "../syntax/parse";
import { listOf } from "../text/words";

const parsed = new WeakMap<Node, Syntax | null>();

/** Parses a body that is JSON written as a string. The tokens in it may lack their quotes. */
export function jsonTextOf({ body }: RequestTemplate): Syntax | undefined {
  if (!isString(body) || !/^\s*[[{]/.test(body.value)) return undefined;
  const json = entry(parsed, body, () => {
    const inner = parse(body.value);
    return isBroken(inner) || !inner.root || !isContainer(inner.root) ? null : inner;
  });
  return json ?? undefined;
}

/** The `token-in-json-text` finding of a string, if any. Its fix also mends the string's other findings. */
export function jsonTextFinding({ node, reads: [first] }: Template, { step }: Scope): Problem["coveredBy"] {
  const request = step?.request;
  if (!first || node !== request?.body || !jsonTextOf(request)) return undefined;
  return { code: tokenInJsonText.code, span: readSpan(first) };
}

function mayBeMissing({ root, path }: Read, { tool }: Scope): boolean {
  const top = root === ARGUMENTS ? tool.schema?.type : undefined;
  return !!top && path.some((key, depth) => typeAt(top, path.slice(0, depth)).isOptional?.(key));
}

/** Whether the receiver would get another type for a token once the body is real JSON. */
function changeOf(read: Read, inner: Syntax, scope: Scope): "none" | "sure" | "possible" {
  const holder = nodeAt(inner.root as Node, read.start);
  const isBare = holder.start === read.start;
  if (holder === holder.parent?.key) return "sure";
  if (String(holder.value).trim() !== readText(read)) return "none";

  // The treatment of a token alone in a string of the body.
  const alone = { ...read, start: 0, end: read.template.node.value.length };
  if (!scope.dialect.treatment(alone).keepsType) return isBare ? "sure" : "none";
  const type = scope.typeOf(read);
  const isText = isOneOf(type, "string") || (type.choices?.every((choice) => typeof choice === "string") ?? false);
  const isOther = isOneOf(type, "number", "integer", "boolean", "array", "object");
  if (holder.value !== readText(read) || (isBare ? isText : isOther)) return "sure";
  return (isBare ? isOther : isText && !mayBeMissing(read, scope)) ? "none" : "possible";
}

/** The fix that makes the body real JSON. Its title names any token whose type may change. The scope must be at the step. */
export function makingRealJson(request: RequestTemplate, scope: Scope): () => Fix[] {
  const [{ body }, inner] = [request, jsonTextOf(request)];
  if (!body || !inner) return () => [];
  const template = scope.step?.templates.find(({ node }) => node === body);
  const reads = template?.reads.slice(0, MOST_TOKENS + 1) ?? [];
  const changes = reads.map((read) => changeOf(read, inner, scope));
  return () => {
    const bare = irregularitiesOf(inner, "unquoted-token");
    const isPlain =
      bare.length === inner.irregularities.length && !template?.misses.length && reads.length <= MOST_TOKENS;
    if (!isPlain || changes.includes("sure") || tokensIn(inner, scope) !== reads.length) return [];
    const unsure = reads.filter((_, index) => changes[index] === "possible").map(readText);
    const caveat = unsure.length > 0 ? `, where ${listOf(unsure, "or", 3)} keeps its own type, or is \`null\`` : "";
    const quotes = bare.flatMap(({ start, end }) => [insert(start, '"'), insert(end, '"')]);
    const lines = applyEdits(inner.text, quotes).split(/[\r\n]+/);
    const json = lines.map((line) => line.trim()).join(" ");
    return [{ title: `Make the body real JSON${caveat}`, edits: [replace(body, json.trim())] }];
  };
}

/** Each token costs a search of the inner JSON, on every keystroke. */
const MOST_TOKENS = 200;

/** Counts the tokens of the inner JSON. Decoding its escapes can turn plain text into a token. */
function tokensIn({ root }: Syntax, { dialect }: Scope): number {
  let count = 0;
  eachNode(root as Node, (node) => {
    if (isString(node)) count += dialect.scan(node.value).filter(({ form }) => form === "token").length;
  });
  return count;
}

export const tokenInJsonText: Rule = {
  code: "token-in-json-text",
  severity: "warning",
  parts: ["body"],
  explanation:
    "The body is JSON written as a string, with a token inside it. Values are pasted in without escaping, so one quote or line break in a value breaks the body, or adds fields to it. Write the body as real JSON, and each value is escaped. There is no fix where that would turn a number into text, or text into a number.",
  read(read, scope) {
    const request = scope.step?.request;
    if (!request || read !== read.template.reads[0] || !jsonTextFinding(read.template, scope)) return undefined;
    return {
      message:
        "This body is JSON written as a string, so one quote in a value would break it. Write it as real JSON, which escapes each value.",
      fixes: makingRealJson(request, scope),
    };
  },
};
