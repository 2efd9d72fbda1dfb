// An operation's request body, with an argument for each of its fields.
import { asText } from "../../model/print";
import { FORM } from "../../model/request";
import type { Schema } from "../../model/schema";
import { textAt } from "../../model/value";
import { field, isOn, membersOf, type Node, textOf } from "../../syntax/node";
import { sentences, tick } from "../../text/words";
import { type Body, type Field, type Json, refuse, text, UPLOAD } from "../request";
import { argumentOf, describeJoinedList, formOfType, type OperationContext, onlyChoiceOf, STRING } from "./context";
import type { Property } from "./converter";

export const isJsonType = (type: string): boolean =>
  /^(?:application|text)\/(?:[\w.-]+\+)?json\s*(?:;|$)|^\*\/\*$/i.test(type);
const isForm = (type: string) => type.startsWith(FORM);
const isMultipart = (type: string) => type.startsWith("multipart/form-data");
const isText = (type: string) => /^text\/|[/+](?:xml|yaml|graphql|x-ndjson)\b/.test(type);

/** OpenAPI 3.1 writes a file as a schema with a media type, or with nothing at all. */
function isFile(schema: Schema): boolean {
  const isBinary = (each: Schema) =>
    each.text("format") === "binary" ||
    each.is("file") ||
    each.get("contentMediaType") !== undefined ||
    (each.types.length === 0 && !each.choices && each.options.length === 0);
  return schema.forms.some((form) => (form.is("array") ? form.under("items").forms : [form]).some(isBinary));
}

/** A form cannot be one argument, so the fields of each of its options are offered, as optional. */
function formProperties(schema: Schema, { description, converter }: OperationContext): Property[] {
  const ofOptions = schema.options.flatMap((option) => converter.propertiesOf(description.schema(option)));
  const all = [...ofOptions.map((each) => ({ ...each, required: false })), ...converter.propertiesOf(schema)];
  return [...new Map(all.map((each) => [each.name, each])).values()];
}

/** Leaves out the files that are optional. Refuses a form that needs a file, or that has nothing else. */
function withoutFiles(properties: readonly Property[], { note }: OperationContext): Property[] {
  const files = new Set(properties.filter(({ schema }) => isFile(schema)));
  if (files.size === properties.length || [...files].some(({ required }) => required)) refuse(UPLOAD);
  for (const { name } of files) note(`The optional file ${tick(name)} is left out: a tool cannot upload one.`);
  return properties.filter((property) => !files.has(property));
}

/** A required field with one possible value is filled in. Any other is an argument. */
function jsonField({ name, schema, required }: Property, { description, converter }: OperationContext): Json {
  const only = required ? onlyChoiceOf(schema) : undefined;
  if (!only) return text(argumentOf(name, converter.convert(schema, name), required));
  const value = description.copy(only);
  return typeof value === "string" ? text(value) : (value as Json);
}

/** `encoding` says how the field is spelt, if the description does. */
function formField(property: Property, encoding: Node | undefined, context: OperationContext): Field {
  const { name, schema, required } = property;
  const { description, converter } = context;
  const only = required ? onlyChoiceOf(schema) : undefined;
  if (only) return { name, value: text(asText(description.copy(only))) };
  const style = textOf(encoding, "style") ?? "form";
  const isJoined = style !== "deepObject" && (field(encoding, "explode")?.value ?? style === "form") === false;
  const list = isJoined && formOfType(schema, "array", context);
  if (!list) return { name, value: text(argumentOf(name, converter.convert(schema, name), required)) };
  const said = sentences(description.plainText(list.text("description")), describeJoinedList(list, encoding));
  return { name, value: text(argumentOf(name, STRING, required, said)) };
}

function jsonBody(schema: Schema, required: boolean, said: string, context: OperationContext): Body {
  const { description, converter } = context;
  const properties = converter.propertiesOf(schema);
  const hasForms = schema.options.some((option) => description.schema(option).get("properties"));
  if (properties.length > 0 && !hasForms)
    return { kind: "json", value: new Map(properties.map((each) => [each.name, jsonField(each, context)])) };
  if (schema.types.length === 1 && !schema.is("object", "array"))
    refuse("its body is a bare JSON value, and a tool sends only an object or an array as JSON");
  const converted = converter.convert(schema, "body");
  const typed =
    converted.has("type") || converted.has("anyOf") ? converted : new Map([["type", "object"], ...converted]);
  const about = said || textAt(converted, "description") || "The request's body.";
  const isNeeded = required || properties.length > 0 || schema.is("array");
  return { kind: "json", value: text(argumentOf("body", typed, isNeeded, about)) };
}

/** The body, and the `Content-Type` that must be sent with it. */
export function bodyOf(written: Node | undefined, context: OperationContext): [Body, string?] | [] {
  const { description } = context;
  const request = description.resolve(written);
  const content = membersOf(field(request, "content"));
  if (content.length === 0) return [];
  const media =
    [isJsonType, isForm, isMultipart, isText].map((fits) => content.find(({ key }) => fits(key.value))).find(Boolean) ??
    refuse(UPLOAD);
  const type = media.key.value;
  const schema = description.schema(field(media, "schema"));
  const [required, said] = [isOn(request, "required"), description.plainText(textOf(request, "description"))];
  if (schema.text("format") === "binary") refuse(UPLOAD);

  if (isJsonType(type)) return [jsonBody(schema, required, said, context), type === "*/*" ? "application/json" : type];
  if (isText(type)) {
    const argument = argumentOf("body", STRING, required, sentences(said, `The request's body, as ${type}.`));
    return [{ kind: "text", value: text(argument) }, type];
  }
  const encodings = field(media, "encoding");
  const fieldsFor = (properties: readonly Property[]) =>
    properties.map((each) => formField(each, field(encodings, each.name), context));
  const properties = formProperties(schema, context);
  if (isMultipart(type)) return [{ kind: "multipart", fields: fieldsFor(withoutFiles(properties, context)) }];
  const brackets = membersOf(encodings).some((each) => textOf(each, "style") === "deepObject");
  return properties.length > 0 ? [{ kind: "form", fields: fieldsFor(properties), brackets }, type] : [];
}
