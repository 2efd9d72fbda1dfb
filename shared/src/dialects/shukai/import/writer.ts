// Writes a request as a Shukai tool. Shukai has no code, so an argument can go only where a parameter does.

import { entry, unlessEmpty } from "../../../collections";
import { identifier, UniqueNames } from "../../../import/names";
import {
  type Argument,
  type Body,
  type Field,
  type ImportedRequest,
  isArgument,
  mapTexts,
  type Note,
  type OwnerValue,
  placeholdersInBody,
  refuse,
  schemaOf,
  Text,
} from "../../../import/request";
import {
  changesAsMap,
  hasRepeatedName,
  spell,
  spellPairs,
  type TokenFor,
  type Writer,
  type WrittenTool,
} from "../../../import/writer";
import { jsonText } from "../../../model/print";
import { fromRecord, type Value, valueIn } from "../../../model/value";
import { sentences, tick } from "../../../text/words";
import { PLACEHOLDER } from "../hint";
import { QUERY_ENCODING } from "../places";

type Location = "path" | "query" | "body";

class Parameters {
  readonly arguments = new Map<string, Argument>();
  private readonly locations = new Map<Argument, [name: string, location: Location]>();

  constructor(private readonly note: Note) {}

  /** For an argument that Shukai cannot send: leaves it out if it is optional, and otherwise refuses the request. */
  leaveOut({ name, required }: Argument, why: string): void {
    if (required) refuse(`${tick(name)} ${why}`);
    this.note(`The optional ${tick(name)} is left out: it ${why}.`);
  }

  /** An argument that Shukai sends under its own name. */
  send(name: string, argument: Argument, location: Location): void {
    if (this.arguments.has(name) || this.locations.has(argument)) {
      this.leaveOut(argument, "goes to two places, and a Shukai parameter has one");
    } else {
      this.arguments.set(name, argument);
      this.locations.set(argument, [name, location]);
    }
  }

  /** Makes the `{name}` of each argument in the URL. Call it last, since the other arguments' names cannot change. */
  slots(): (argument: Argument) => string {
    const unique = new UniqueNames(this.arguments.keys());
    const names = new Map<Argument, string>();
    return (argument) =>
      entry(names, argument, () => {
        const name = unique.take(identifier(argument.name));
        this.send(name, argument, "path");
        return `{${name}}`;
      });
  }

  /** A parameter has no schema, so its choices go into its description. */
  list(): object[] {
    const all = [...this.locations].map(([argument, [name, location]]) => {
      const schema = schemaOf(argument);
      const choices = (schema.choices ?? [])
        .filter(({ type }) => type !== "null")
        .map((each) => jsonText(valueIn(each)));
      const description = sentences(schema.text("description"), choices.length > 0 && `One of ${choices.join(", ")}.`);
      const type = schema.types.length === 1 ? schema.types[0] : undefined;
      return { name, location, type, description, required: argument.required };
    });
    return all.toSorted((a, b) => Number(b.location === "path") - Number(a.location === "path"));
  }
}

function bodyOf(body: Body, parameters: Parameters, tokenFor: TokenFor): Value | undefined {
  if (body.kind === "multipart") refuse("Shukai cannot send a multipart body");
  if (body.kind === "form") {
    if (placeholdersInBody(body).some(({ kind }) => kind !== "secret"))
      refuse("Shukai cannot encode the values of a form");
    return spellPairs(body.fields, tokenFor, QUERY_ENCODING);
  }
  const spelt = (each: Text) => spell(each, tokenFor);
  if (!(body.value instanceof Map)) return mapTexts(body.value, spelt);
  const fixed = new Map(body.value);
  for (const [name, value] of body.value) {
    if (!(value instanceof Text) || !value.argument) continue;
    parameters.send(name, value.argument, "body");
    fixed.delete(name);
  }
  return fixed.size === 0 && body.value.size > 0 ? undefined : mapTexts(fixed, spelt);
}

function write(about: object, request: ImportedRequest, note: Note): WrittenTool {
  const parameters = new Parameters(note);
  const needs = new Map<string, OwnerValue>();
  const tokensWith =
    (argument: (each: Argument) => string): TokenFor =>
    (placeholder) => {
      if (placeholder.kind === "argument") return argument(placeholder);
      if (placeholder.kind === "token") return `{{${placeholder.name}}}`;
      // A secret is the only value that a tool's owner can set.
      needs.set(`the secret ${tick(placeholder.name)}`, placeholder);
      return `{{secret.${placeholder.name}}}`;
    };
  const tokenFor = tokensWith(({ name }) =>
    refuse(`Shukai cannot put ${tick(name)} into the body: an argument can only be a whole top-level field of it`),
  );
  const spelt = (fields: readonly Field[]) =>
    unlessEmpty(new Map(fields.map(({ name, value }) => [name, spell(value, tokenFor)])));
  const takesArgument = ({ value }: Field) => value.placeholders.some(isArgument);

  for (const argument of request.headers.flatMap(({ value }) => value.placeholders).filter(isArgument))
    parameters.leaveOut(argument, "goes into a header, where Shukai puts no argument");
  const headers = spelt(request.headers.filter((header) => !takesArgument(header)));
  const body = request.body && bodyOf(request.body, parameters, tokenFor);

  // Shukai sends a parameter under its own name. An argument with another name than its query field has to be a `{name}` in the URL.
  const repeats = hasRepeatedName(request.query);
  const inPath = new Set(request.path.placeholders);
  const isParameter = ({ name, value }: Field) =>
    !repeats && value.argument?.name === name && !inPath.has(value.argument);
  for (const field of request.query.filter(isParameter))
    parameters.send(field.name, field.value.argument as Argument, "query");
  const rest = request.query.filter((field) => !isParameter(field));
  const staysInUrl = changesAsMap(request, QUERY_ENCODING) || rest.some(takesArgument);
  const inUrl = tokensWith(parameters.slots());
  const address = spell(request.origin, inUrl) + spell(request.path, inUrl);
  const url = staysInUrl ? `${address}?${spellPairs(rest, inUrl, QUERY_ENCODING)}` : address;
  const query = staysInUrl ? undefined : spelt(rest);
  if (request.timeout) note("The timeout is left out: a Shukai tool has none.");

  const secrets = unlessEmpty([...needs.values()].map(({ name }) => name));
  const { method } = request;
  const tool = fromRecord({
    ...about,
    method,
    url,
    headers,
    query,
    body,
    parameters: unlessEmpty(parameters.list()),
    secrets,
  });
  return { tool, arguments: parameters.arguments, needs };
}

export const SHUKAI_WRITER: Writer = {
  platform: "Shukai",
  roots: ["user", "screen", "handoff"],
  marks: new RegExp(PLACEHOLDER),
  write,
};
