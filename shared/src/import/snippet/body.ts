// A message's query and body, taken apart.

import { asText, jsonText } from "../../model/print";
import { FORM } from "../../model/request";
import { valueIn } from "../../model/value";
import { decode } from "../../run/encoding";
import { lineAt } from "../../syntax/lines";
import { isContainer, isString, type Member, type Node } from "../../syntax/node";
import { isBroken, parse } from "../../syntax/parse";
import { MAX_DEPTH } from "../../syntax/tree";
import { type Body, type Field, type Json, type Note, refuse, UPLOAD } from "../request";
import { isCredentialField } from "../secrets";
import type { Holes } from "./holes";
import { cutAt, headerIn, type Message, startsAsJson } from "./message";
import { PLACEHOLDER, UNQUOTED, withoutVariables } from "./placeholders";

/** The pairs of a query or a form. */
export function pairsIn(source: string | undefined, holes: Holes): Field[] {
  return (source?.split("&") ?? [])
    .filter((pair) => pair || holes.exact)
    .map((pair) => {
      const [key, content = ""] = cutAt(pair, "=");
      const name = holes.name(decode(key));
      const value = holes.field(name, decode(content), true);
      return { name, value, written: value.literal === undefined ? undefined : withoutVariables(pair) };
    });
}

/** Puts quotes around each placeholder that stands for a whole value, as in `{ "amount": $AMOUNT }`. */
function withQuotedPlaceholders(json: string): string {
  let [quoted, done, isInString] = ["", 0, false];
  // `replace` would hold a match for every quote of the body at once.
  for (const { 0: found, index } of json.matchAll(new RegExp(`\\\\.|"|${PLACEHOLDER}`, "g"))) {
    if (found === '"') isInString = !isInString;
    else if (!isInString && !found.startsWith("\\")) {
      quoted += json.slice(done, index) + JSON.stringify(UNQUOTED + found);
      done = index + found.length;
    }
  }
  return quoted + json.slice(done);
}

function jsonOf(node: Node, holes: Holes, name = ""): Json {
  if (node.type === "array") return node.children.map((item) => jsonOf(item, holes, name));
  if (node.type === "object") {
    const members = (node.children as Member[]).map((member) => [holes.name(member.key.value), member] as const);
    return new Map(members.map(([key, member]) => [key, jsonOf(member, holes, key)]));
  }
  const written = node.type === "number" ? asText(valueIn(node)) : "";
  const isCredential = holes.repeatsCredential(written) || (isCredentialField(name) && written.length > 5);
  if (isCredential) return holes.field(name, written);
  return isString(node) ? holes.field(name, node.value) : (valueIn(node) as Json);
}

/** Undefined for a recorded body that would not be sent the same as JSON. */
function jsonBody(source: string, holes: Holes, exact = false): Body | undefined {
  const syntax = parse(withQuotedPlaceholders(source));
  const { root } = syntax;
  if (syntax.tooDeep) refuse(`its body is nested more than ${MAX_DEPTH} levels deep`);
  if (root && !isBroken(syntax) && isContainer(root) && (!exact || jsonText(valueIn(root)) === source))
    return { kind: "json", value: jsonOf(root, holes) };
  const line = lineAt(syntax.text, syntax.errors[0]?.start);
  return exact ? undefined : refuse(`its body is not valid JSON. The fault is on the body's line ${line}`);
}

export function bodyOf({ body, parts = [], headers, exact }: Message, holes: Holes, note: Note): Body | undefined {
  if (parts.length > 0) {
    const fields = parts.map(([name, value]) => ({ name: holes.name(name), value: holes.field(name, value) }));
    return { kind: "multipart", fields };
  }
  if (!body) return undefined;
  const type = headerIn(headers, "content-type")?.toLowerCase().split(";")[0]?.trim();
  if (type?.startsWith("multipart/") && /;\s?filename=/.test(body)) refuse(UPLOAD);

  const saysJson = type === undefined ? !exact : /[/+]json$/.test(type);
  const json = saysJson && (startsAsJson(body) || /^\s*\{[^}]*:/.test(body)) && jsonBody(body, holes, exact);
  if (json) return json;
  const isForm = type === FORM || (type === undefined && !exact && /^[\w.[\]-]+=/.test(body));
  if (isForm && body.includes("=") && !startsAsJson(body))
    return { kind: "form", fields: pairsIn(exact ? body : body.replace(/\n[ \t]*&/g, "&"), holes) };

  // Only a credential's name gives it away here, as in XML's `<password>…`.
  for (const [, name = "", value = ""] of body.matchAll(/\b([\w-]{1,40})(?:>|"\s?:\s?"|=)([^<>"&\s]+)/g))
    if (isCredentialField(name)) holes.field(name, value);
  const value = holes.text(body, "value");
  if (!value.argument && value.holes.some(({ kind }) => kind === "argument"))
    note("Arguments go into the body's text as they are, with no escaping.");
  return { kind: "text", value };
}
