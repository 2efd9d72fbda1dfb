// An operation's request body, with an argument for each of its fields.
import { FORM } from "../../model/request";
import { type Fields, fieldsOf, textAt, type Value } from "../../model/value";
import { sentences } from "../../text/words";
import { fieldsAt, itemsAt, typeOf } from "../fields";
import { type Body, type Field, refuse, text, UPLOAD } from "../request";
import { prose } from "./description";
import { argumentOf, type Reading, STRING } from "./reading";
import type { Schemas } from "./schemas";

export const isJsonType = (type: string): boolean =>
  /^(?:application|text)\/(?:[\w.-]+\+)?json\s*(?:;|$)|^\*\/\*$/i.test(type);
const isForm = (type: string) => type.startsWith(FORM);
const isMultipart = (type: string) => type.startsWith("multipart/form-data");
const isText = (type: string) => /^text\/|[/+](?:xml|yaml|graphql|x-ndjson)\b/.test(type);

const optionsOf = (merged: Fields) => [...itemsAt(merged, "oneOf"), ...itemsAt(merged, "anyOf")];

/** 3.1 writes a file as a schema with a media type, or with nothing at all. */
function isFile(schema: Value, schemas: Schemas): boolean {
  const merged = schemas.merged(schema);
  const content = typeOf(merged) === "array" ? schemas.merged(merged.get("items")) : merged;
  const isBlank = !["type", "properties", "enum", "oneOf", "anyOf"].some((key) => content.has(key));
  const isBinary = (each: Fields) =>
    textAt(each, "format") === "binary" || textAt(each, "type") === "file" || each.has("contentMediaType");
  return isBlank || isBinary(content) || optionsOf(content).some((each) => isBinary(schemas.merged(each)));
}

/** A form has no way to be one argument, so the fields of each of its options are offered, as optional. */
function formProperties(merged: Fields, schemas: Schemas) {
  const optional = optionsOf(merged).flatMap((each) => schemas.propertiesOf(schemas.merged(each)));
  const all = [...optional.map((each) => ({ ...each, required: false })), ...schemas.propertiesOf(merged)];
  return [...new Map(all.map((each) => [each.name, each])).values()];
}

/** The body, and the `Content-Type` that must be sent with it. */
export function bodyOf(written: Value | undefined, { description, schemas }: Reading): [Body, string?] | [] {
  const request = description.resolve(written);
  const content = fieldsAt(request, "content");
  if (content.size === 0) return [];
  const types = [...content.keys()];
  const type =
    [isJsonType, isForm, isMultipart, isText].map((fits) => types.find(fits)).find(Boolean) ?? refuse(UPLOAD);
  const media = fieldsAt(content, type);
  const merged = schemas.merged(media.get("schema"));
  const [required, said] = [request.get("required") === true, prose(textAt(request, "description"))];
  const fieldsFor = (properties: ReturnType<Schemas["propertiesOf"]>): Field[] =>
    properties.map(({ name, schema, required }) => ({
      name,
      value: text(argumentOf(name, schemas.convert(schema, name), required)),
    }));
  if (textAt(merged, "format") === "binary") refuse(UPLOAD);

  if (isForm(type) || isMultipart(type)) {
    const properties = formProperties(merged, schemas);
    if (isMultipart(type) && (properties.length === 0 || properties.some(({ schema }) => isFile(schema, schemas))))
      refuse(UPLOAD);
    if (properties.length === 0) return [];
    const brackets = [...fieldsAt(media, "encoding").values()].some(
      (each) => fieldsOf(each).get("style") === "deepObject",
    );
    return isForm(type)
      ? [{ kind: "form", fields: fieldsFor(properties), brackets }, type]
      : [{ kind: "multipart", fields: fieldsFor(properties) }];
  }
  if (!isJsonType(type)) {
    const argument = argumentOf("body", STRING, required, sentences(said, `The request's body, as ${type}.`));
    return [{ kind: "text", value: text(argument) }, type];
  }

  const header = type === "*/*" ? "application/json" : type;
  const properties = schemas.propertiesOf(merged);
  const hasForms = optionsOf(merged).some((each) => schemas.merged(each).has("properties"));
  if (properties.length > 0 && !hasForms)
    return [{ kind: "json", value: new Map(fieldsFor(properties).map(({ name, value }) => [name, value])) }, header];
  if (!["object", "array"].includes(typeOf(merged) ?? "object"))
    refuse("its body is a bare JSON value, and a tool sends only an object or an array as JSON");
  const schema = schemas.convert(media.get("schema"), "body");
  const typed = schema.has("type") || schema.has("anyOf") ? schema : new Map([["type", "object"], ...schema]);
  const about = said || textAt(schema, "description") || "The request's body.";
  return [
    {
      kind: "json",
      value: text(argumentOf("body", typed, required || properties.length > 0 || typeOf(merged) === "array", about)),
    },
    header,
  ];
}
