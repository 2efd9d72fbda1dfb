// Writes a request as a Talqing tool: one `http` operation, after any code that has to prepare its query or body.

import { groupBy, unlessEmpty } from "../../../collections";
import { identifier, UniqueNames } from "../../../import/names";
import {
  type Body,
  type ImportedRequest,
  isArgument,
  mapTexts,
  type Note,
  type OwnerValue,
  placeholdersInBody,
  Text,
  text,
} from "../../../import/request";
import { baseUrl } from "../../../import/secrets";
import {
  changesAsMap,
  refuseLostBytes,
  spell,
  spellPairs,
  type TokenFor,
  type Writer,
  type WrittenTool,
} from "../../../import/writer";
import { splitUrl } from "../../../model/request";
import { fromRecord, type Value } from "../../../model/value";
import { tick } from "../../../text/words";
import { codeStep, type FormFields, fieldList, formStep, PAIRS, type Tokened, valuesStep } from "../code/form-step";
import { kind as http } from "../operations/http";
import { isUnreachable } from "../rules/urls";
import { RESERVED_NAMES } from "../tool/shapes";
import { Arguments } from "./arguments";

const LONGEST_TIMEOUT = http.shape.timeout.max;

/** The boundary is random, so that no value can hold it. */
const multipartStep = (fields: FormFields) =>
  codeStep(
    [
      fieldList(fields),
      ...PAIRS.repeated,
      'const boundary = "form" + Math.random().toString(36).slice(2) + Math.random().toString(36).slice(2);',
      "const parts = pairs.map(([name, value]) =>",
      '  ["--" + boundary, "Content-Disposition: form-data; name=" + JSON.stringify(name), "", value].join("\\r\\n"),',
      ");",
      'return { boundary, form: [...parts, "--" + boundary + "--", ""].join("\\r\\n") };',
    ],
    ["form", "boundary"],
  );

/** What goes under `body`, and the step that prepares it. */
function bodyOf(body: Body, tokenFor: TokenFor, recorded = false): [Value, object?] {
  const placeholders = placeholdersInBody(body);
  if (!("fields" in body)) {
    const value = mapTexts(body.value, (each) => spell(each, tokenFor));
    // A token with no value would put `null` in its field.
    const mayLackFields =
      !(body.value instanceof Text) &&
      placeholders.some((placeholder) => isArgument(placeholder) && !placeholder.required);
    return mayLackFields ? ["{{tooldata.body}}", valuesStep(new Map([["body", value as Tokened]]))] : [value];
  }
  if (body.kind === "form" && (recorded || placeholders.length === 0))
    return [spellPairs(body.fields, tokenFor, "form")];
  refuseLostBytes(body.fields);
  const fields = body.fields.map(({ name, value }) => [name, spell(value, tokenFor)] as const);
  const step =
    body.kind === "form" ? formStep(fields, "form", body.brackets ? "brackets" : "repeated") : multipartStep(fields);
  return ["{{tooldata.form}}", step];
}

/** `query` repeats a name only for a list, and only code can make a list of several tokens. */
function queryOf({ query }: ImportedRequest, tokenFor: TokenFor): [Map<string, string>, object?] {
  refuseLostBytes(query);
  const lists = new Map<string, Tokened>();
  const keys = new UniqueNames(["body", "form", "boundary"]);
  const entries = [...groupBy(query, ({ name }) => name)].map(([name, fields]) => {
    const values = fields.map(({ value }) => spell(value, tokenFor));
    if (values.length === 1) return [name, values.join("")] as const;
    const key = keys.take(identifier(name));
    lists.set(key, values);
    return [name, `{{tooldata.${key}}}`] as const;
  });
  return [new Map(entries), lists.size > 0 ? valuesStep(lists) : undefined];
}

function originOf({ origin, recorded }: ImportedRequest, note: Note): Text {
  const host = splitUrl(origin.literal ?? "").host;
  if (recorded || !host || !isUnreachable(host)) return origin;
  note(`Talqing cannot reach ${tick(host)}, so the address is a variable.`);
  return text(baseUrl(`a public address in place of ${tick(origin.literal ?? "")}`));
}

function write(about: object, request: ImportedRequest, note: Note): WrittenTool {
  const args = new Arguments(new Set(request.path.placeholders), note);
  const needs = new Map<string, OwnerValue>();
  const vars = new Map<string, string>();
  const origin = originOf(request, note);
  const [opening] = origin.parts;
  const isOrigin = (name: string) => typeof opening === "object" && opening.name.replace(/^vars\./, "") === name;
  const tokenFor: TokenFor = (placeholder) => {
    if (placeholder.kind === "token") {
      const variable = /^vars\.(\w+)$/.exec(placeholder.name)?.[1];
      return variable ? tokenFor({ kind: "setting", name: variable }) : `{{${placeholder.name}}}`;
    }
    if (placeholder.kind === "argument") return `{{args.${args.nameOf(placeholder)}}}`;
    const name = placeholder.name.replace(/\W/g, "_");
    needs.set(`the ${placeholder.kind === "secret" ? "secret" : "agent's variable"} ${tick(name)}`, placeholder);
    if (placeholder.kind === "secret") return `{{secrets.${name}}}`;
    vars.set(name, isOrigin(name) ? "https://api.example.com" : "example");
    return `{{vars.${name}}}`;
  };

  const address = spell(origin, tokenFor) + spell(request.path, tokenFor);
  const staysInUrl =
    changesAsMap(request, "form") &&
    request.query.every(({ value }) => value.placeholders.every(({ kind }) => kind === "secret"));
  const url = staysInUrl ? `${address}?${spellPairs(request.query, tokenFor, "form")}` : address;
  const [query, queryStep] = staysInUrl ? [new Map()] : queryOf(request, tokenFor);
  const [body, bodyStep] = request.body ? bodyOf(request.body, tokenFor, request.recorded) : [];
  const headers = new Map(request.headers.map(({ name, value }) => [name, spell(value, tokenFor)]));
  if (request.body?.kind === "multipart")
    headers.set("Content-Type", "multipart/form-data; boundary={{tooldata.boundary}}");
  const timeout = request.timeout && Math.min(request.timeout, LONGEST_TIMEOUT);
  if (timeout !== request.timeout) note(`The timeout is ${LONGEST_TIMEOUT} seconds, which is Talqing's longest.`);

  const config = {
    method: request.method,
    url,
    headers: unlessEmpty(headers),
    query: unlessEmpty(query),
    body,
    timeout,
  };
  const operations = [queryStep, bodyStep, { kind: "http", config }].filter(Boolean);
  return {
    tool: fromRecord({ ...about, json_schema: args.jsonSchema(request.definitions), operations }),
    arguments: args.byName,
    needs,
    given: { vars: unlessEmpty(vars) },
  };
}

export const TALQING_WRITER: Writer = {
  platform: "Talqing",
  roots: ["userdata", "system_vars", "vars"],
  reservedNames: RESERVED_NAMES,
  write,
};
