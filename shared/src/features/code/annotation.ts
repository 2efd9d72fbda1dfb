// The editor's copy of a source has a type on the handler's parameter. This adds that type, and takes it out again.
import type { Code } from "../../model/document";
import type { Annotation } from "../../protocol/code";
import { applyEdits, insert, replace } from "../../syntax/edits";

const TYPED = ": Tooldef.Input";
const IS_OURS = /^:\s*Tooldef\.Input$/;

export function withType({ node: { value }, parameter }: Code): { text: string; annotation?: Annotation } {
  if (!parameter) return { text: value };
  const { start, end, annotation: span = { start: end, end }, parenthesised } = parameter;
  const lead =
    value.slice(value.lastIndexOf("\n", start) + 1, start) +
    (parenthesised ? "" : "(") +
    value.slice(start, span.start);
  const edits = parenthesised ? [replace(span, TYPED)] : [insert(start, "("), insert(end, `${TYPED})`)];
  return {
    text: applyEdits(value, edits),
    annotation: { written: value.slice(span.start, span.end), parenthesised, lead },
  };
}

/** In code that does not parse, our annotation is known only by the text that led up to it. */
function searched(text: string, { lead }: Annotation): Code["parameter"] {
  const at = text.indexOf(lead + TYPED);
  const [start, end] = [at + lead.length, at + lead.length + TYPED.length];
  if (at < 0 || text.includes(lead + TYPED, end) || !/^\s*[),=]/.test(text.slice(end))) return undefined;
  return { start: at + lead.lastIndexOf("(") + 1, end, annotation: { start, end }, parenthesised: true };
}

/** Puts back what the author had where the handler's parameter still has our type. */
export function withoutType(text: string, annotation: Annotation | undefined, code: Code): string {
  if (!annotation) return text;
  const parameter = code.parameterIn(text) ?? searched(text, annotation);
  const span = parameter?.annotation;
  if (!parameter || !span || !IS_OURS.test(text.slice(span.start, span.end))) return text;
  // The parentheses that we added go too, unless they have come to be needed.
  const whole = { start: parameter.start - 1, end: parameter.end + 1 };
  const [, name] = /^\(([\w$]+)\)\s*=>/.exec(text.slice(whole.start, span.start) + text.slice(span.end)) ?? [];
  return applyEdits(text, [
    name && !annotation.parenthesised ? replace(whole, name) : replace(span, annotation.written),
  ]);
}
