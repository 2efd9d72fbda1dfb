// Takes arguments away from the model: it fills in the values that the user gives, and leaves out what is not wanted.
import { jsonText } from "../model/print";
import { type Fields, fieldsOf, isFields, isList, listIn, type Value, valueOfJson } from "../model/value";
import { encode } from "../run/encoding";
import { listOf, tick } from "../text/words";
import { identifier, snakeCase } from "./names";
import {
  type Argument,
  type Body,
  type Field,
  type ImportedRequest,
  isArgument,
  type Json,
  type Placeholder,
  placeholdersInBody,
  refuse,
  schemaOf,
  Text,
} from "./request";
import { spellsCredential } from "./secrets";

/** Names match however they are spelt: `AccountSid` is `account_sid`, and `page[size]` is `page_size`. */
export const comparable = (name: string): string => (snakeCase(name) ? snakeCase(identifier(name)) : name);

export function placeholdersOf({ origin, path, query, headers, body }: ImportedRequest): Placeholder[] {
  const texts = [origin, path, ...[...query, ...headers].map(({ value }) => value)];
  return [...new Set([...texts.flatMap((each) => each.placeholders), ...(body ? placeholdersInBody(body) : [])])];
}

/** What is left of a token with a brace too few, or with a name that no token can have. */
const BROKEN_TOKEN = /\{\{|\{[a-z_]+\.\w+\}/;

/** The value that a user gives for `name`, with the platform's tokens in it. `roots` are those that the platform fills in. */
export function fillText(name: string, written: string, roots: readonly string[]): Text {
  if (spellsCredential(name, written))
    refuse(`the value for ${tick(name)} is a credential. Write \`{{secrets.NAME}}\` in its place`);
  const parts = written.split(/\{\{\s*([\w.-]+)\s*\}\}/).map((part, index): string | Placeholder => {
    if (index % 2 === 0)
      return BROKEN_TOKEN.test(part)
        ? refuse(
            `the value for ${tick(name)} has a broken token. A token has two braces on each side, and a Latin name`,
          )
        : part;
    const [root = "", key] = part.split(".");
    if (key && (root === "secret" || root === "secrets")) return { kind: "secret", name: key };
    if (roots.includes(root)) return { kind: "token", name: part };
    return refuse(
      `the value for ${tick(name)} reads ${tick(part)}, and can read only ${listOf([...roots, "secrets"], "or")}`,
    );
  });
  return new Text(parts);
}

export interface ArgumentChoices {
  /** The value for an argument, a setting or a secret, by its name or that of its header or query parameter. */
  fillFor(name: string): Text | undefined;
  /** Whether to leave an optional argument out. Required ones are never asked about. */
  isLeftOut(name: string): boolean;
  /** Also leaves out the optional properties inside each argument. */
  readonly requiredOnly: boolean;
}

/** An object with no required property keeps them all, since the model could otherwise say nothing with it. */
function withRequiredOnly(schema: Fields): Fields {
  const inner = (each: Value) => (isFields(each) ? withRequiredOnly(each) : each);
  const required = new Set(listIn(schema.get("required")));
  const converted = [...schema].map(([keyword, value]): [string, Value] => {
    if (keyword === "items" || keyword === "additionalProperties") return [keyword, inner(value)];
    if (keyword === "anyOf" && isList(value)) return [keyword, value.map(inner)];
    if (keyword !== "properties") return [keyword, value];
    const kept = [...fieldsOf(value)].filter(([name]) => required.size === 0 || required.has(name));
    return [keyword, new Map(kept.map(([name, each]) => [name, inner(each)]))];
  });
  return new Map(converted);
}

/** The definitions that the arguments still refer to, directly or through each other. */
function usedDefinitions(request: ImportedRequest, revise: (schema: Fields) => Fields): Fields {
  const used = new Map<string, Fields>();
  const schemas = placeholdersOf(request).flatMap((each) => (isArgument(each) ? [each.schema] : []));
  for (const schema of schemas)
    for (const [, name = ""] of jsonText(schema).matchAll(/"\$ref":"#\/\$defs\/(\w+)"/g)) {
      if (used.has(name)) continue;
      used.set(name, revise(fieldsOf(request.definitions?.get(name))));
      schemas.push(used.get(name) as Fields);
    }
  return used;
}

/** Stands on both sides of a placeholder's index while JSON is parsed. Unicode keeps it for a program's own use. */
const MARK = "\uFDD0";

/** `value`, with each marked index in its texts turned back into that part of `fill`. */
function asJson(value: Value, fill: Text): Json {
  if (isList(value)) return value.map((item) => asJson(item, fill));
  if (isFields(value)) {
    if ([...value.keys()].some((key) => key.includes(MARK))) refuse("a token cannot be the name of a field");
    return new Map([...value].map(([key, each]) => [key, asJson(each, fill)]));
  }
  if (typeof value !== "string") return value;
  return new Text(value.split(MARK).map((part, index) => (index % 2 ? (fill.parts[Number(part)] ?? part) : part)));
}

/** In a JSON body, the value for an argument that is not text is read as JSON, whose strings may have tokens. */
function typed(argument: Argument, fill: Text): Json {
  const types = [...new Set(schemaOf(argument).forms.flatMap((form) => form.types))];
  const marked = fill.parts.map((part, index) => (typeof part === "string" ? part : MARK + index + MARK));
  const value = valueOfJson(marked.join(""));
  const mayBe = (type: string) => types.length === 0 || types.includes(type);
  const isContainer = value !== undefined && (isList(value) ? mayBe("array") : isFields(value) && mayBe("object"));
  // A token that stands alone brings its own type.
  const isToken = fill.parts.length === 1 && fill.literal === undefined;
  if (isToken || (mayBe("string") && !isContainer)) return fill;
  return value === undefined
    ? refuse(`${tick(argument.name)} takes JSON of the type ${listOf(types, "or")}`)
    : asJson(value, fill);
}

export function withChoices(request: ImportedRequest, choices: ArgumentChoices): ImportedRequest {
  const revise = choices.requiredOnly ? withRequiredOnly : (schema: Fields) => schema;
  const fillOf = (each: Placeholder) => (each.kind === "token" ? undefined : choices.fillFor(each.name));
  const revised = new Map(
    placeholdersOf(request).map((each) => [each, isArgument(each) ? { ...each, schema: revise(each.schema) } : each]),
  );
  const isLeftOut = ({ argument }: Text) =>
    argument !== undefined && !argument.required && !fillOf(argument) && choices.isLeftOut(argument.name);

  function filled({ parts }: Text, encoding: "none" | "percent" = "none"): Text {
    const encoded = (part: string | Placeholder) => (typeof part === "string" ? encode(part, encoding) : part);
    return new Text(
      parts.flatMap((part) =>
        typeof part === "string" ? part : (fillOf(part)?.parts.map(encoded) ?? revised.get(part) ?? part),
      ),
    );
  }

  const fieldsIn = (fields: readonly Field[]): Field[] =>
    fields
      .filter(({ value }) => !isLeftOut(value))
      .map((field) => {
        const { placeholders } = field.value;
        const holdsSecret = placeholders.length > 0 && placeholders.every(({ kind }) => kind === "secret");
        return { ...field, value: (holdsSecret && choices.fillFor(field.name)) || filled(field.value) };
      });

  function jsonIn(json: Json): Json {
    if (Array.isArray(json)) return json.map(jsonIn);
    if (json instanceof Map) {
      const kept = [...json].filter(([, each]) => !(each instanceof Text && isLeftOut(each)));
      return new Map(kept.map(([key, each]) => [key, jsonIn(each)]));
    }
    if (!(json instanceof Text)) return json;
    return json.argument && fillOf(json.argument) ? typed(json.argument, filled(json)) : filled(json);
  }

  function bodyIn(body: Body): Body | undefined {
    if ("fields" in body) {
      const fields = fieldsIn(body.fields);
      return fields.length > 0 ? { ...body, fields } : undefined;
    }
    if (body.value instanceof Text && isLeftOut(body.value)) return undefined;
    return body.kind === "text" ? { ...body, value: filled(body.value) } : { ...body, value: jsonIn(body.value) };
  }

  const emptied = request.path.placeholders.find((each) => fillOf(each)?.literal === "");
  if (emptied) refuse(`the value for ${tick(emptied.name)} is empty, which would leave a gap in the path`);
  const body = request.body && bodyIn(request.body);
  const hasLostBody = request.body !== undefined && body === undefined;
  const result = {
    ...request,
    origin: filled(request.origin),
    path: filled(request.path, "percent"),
    query: fieldsIn(request.query),
    headers: fieldsIn(request.headers).filter(({ name }) => !(hasLostBody && name.toLowerCase() === "content-type")),
    body,
  };
  return { ...result, definitions: usedDefinitions(result, revise) };
}
