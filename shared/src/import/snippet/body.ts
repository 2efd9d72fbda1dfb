// A message's query and body, taken apart.

import { asText, jsonText } from "../../model/print";
import { FORM } from "../../model/request";
import { valueIn } from "../../model/value";
import { decode } from "../../run/encoding";
import { lineAt } from "../../syntax/lines";
import { isContainer, isString, type Member, type Node } from "../../syntax/node";
import { isBroken, parse } from "../../syntax/parse";
import { MAX_DEPTH } from "../../syntax/tree";
import { isCredentialField } from "../../text/credentials";
import { type Body, type Field, type Json, type Note, refuse, UPLOAD } from "../request";
import { BLANK, UNQUOTED, withoutVariables } from "./blanks";
import type { BlankFiller } from "./filler";
import { cutAt, headerIn, type Message, startsAsJson } from "./message";

/** The pairs of a query or a form. */
export function pairsIn(source: string | undefined, filler: BlankFiller): Field[] {
  return (source?.split("&") ?? [])
    .filter((pair) => pair || filler.recorded)
    .map((pair) => {
      const [key, content = ""] = cutAt(pair, "=");
      const name = filler.name(decode(key));
      const value = filler.field(name, decode(content), true);
      return { name, value, written: value.literal === undefined ? undefined : withoutVariables(pair) };
    });
}

/** Puts quotes around each blank that stands for a whole value, as in `{ "amount": $AMOUNT }`. */
function withQuotedBlanks(json: string): string {
  let [quoted, done, isInString] = ["", 0, false];
  // `replace` would hold a match for every quote of the body at once.
  for (const { 0: found, index } of json.matchAll(new RegExp(`\\\\.|"|${BLANK}`, "gu"))) {
    if (found === '"') isInString = !isInString;
    else if (!isInString && !found.startsWith("\\")) {
      quoted += json.slice(done, index) + JSON.stringify(UNQUOTED + found);
      done = index + found.length;
    }
  }
  return quoted + json.slice(done);
}

function jsonOf(node: Node, filler: BlankFiller, name = ""): Json {
  if (node.type === "array") return node.children.map((item) => jsonOf(item, filler, name));
  if (node.type === "object") {
    const members = (node.children as Member[]).map((member) => [filler.name(member.key.value), member] as const);
    return new Map(members.map(([key, member]) => [key, jsonOf(member, filler, key)]));
  }
  const written = node.type === "number" ? asText(valueIn(node)) : "";
  const isCredential = filler.repeatsCredential(written) || (isCredentialField(name) && written.length > 5);
  if (isCredential) return filler.field(name, written);
  return isString(node) ? filler.field(name, node.value) : (valueIn(node) as Json);
}

/** Undefined for a recorded body whose bytes would change if it were written as JSON. */
function jsonBody(source: string, filler: BlankFiller, recorded = false): Body | undefined {
  const syntax = parse(withQuotedBlanks(source));
  const { root } = syntax;
  if (syntax.tooDeep) refuse(`its body is nested more than ${MAX_DEPTH} levels deep`);
  if (root && !isBroken(syntax) && isContainer(root) && (!recorded || jsonText(valueIn(root)) === source))
    return { kind: "json", value: jsonOf(root, filler) };
  const line = lineAt(syntax.text, syntax.errors[0]?.start);
  return recorded ? undefined : refuse(`its body is not valid JSON. The fault is on the body's line ${line}`);
}

export function bodyOf(
  { body, parts = [], headers, recorded }: Message,
  filler: BlankFiller,
  note: Note,
): Body | undefined {
  if (parts.length > 0) {
    const fields = parts.map(([name, value]) => ({ name: filler.name(name), value: filler.field(name, value) }));
    return { kind: "multipart", fields };
  }
  if (!body) return undefined;
  const type = headerIn(headers, "content-type")?.toLowerCase().split(";")[0]?.trim();
  if (type?.startsWith("multipart/") && /;\s?filename=/.test(body)) refuse(UPLOAD);

  const saysJson = type === undefined ? !recorded : /[/+]json$/.test(type);
  const json = saysJson && (startsAsJson(body) || /^\s*\{[^}]*:/.test(body)) && jsonBody(body, filler, recorded);
  if (json) return json;
  const isForm = type === FORM || (type === undefined && !recorded && /^[\w.[\]-]+=/.test(body));
  if (isForm && body.includes("=") && !startsAsJson(body))
    return { kind: "form", fields: pairsIn(recorded ? body : body.replace(/\n[ \t]*&/g, "&"), filler) };

  // In plain text a credential is recognised only by its name, as in XML's `<password>…`.
  for (const [, name = "", value = ""] of body.matchAll(/\b([\w-]{1,40})(?:>|"\s?:\s?"|=)([^<>"&\s]+)/g))
    if (isCredentialField(name)) filler.field(name, value);
  const value = filler.text(body, "value");
  if (!value.argument && value.placeholders.some(({ kind }) => kind === "argument"))
    note("Arguments go into the body's text as they are, with no escaping.");
  return { kind: "text", value };
}
