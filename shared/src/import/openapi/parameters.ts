// An operation's parameters, as the arguments in its path, query and headers.
import { asText } from "../../model/print";
import { type Fields, fieldsOf, textAt, type Value } from "../../model/value";
import { isCredentialName } from "../../text/credentials";
import { sentences, tick } from "../../text/words";
import { fieldsAt, itemsAt, typeOf } from "../fields";
import { type Argument, type Field, refuse, Text, text } from "../request";
import { isCredentialField } from "../secrets";
import { prose } from "./description";
import { argumentOf, type Reading, STRING } from "./reading";

const SEPARATORS = new Map(Object.entries({ spaceDelimited: "spaces", pipeDelimited: "`|`" }));
/** OpenAPI ignores a parameter for the first two, and the client writes the last. */
const IGNORED_HEADERS = /^(?:accept|content-type|content-length)$/i;

/** A list that goes out as one piece of text is asked for as that text. */
function listAsText(name: string, schema: Fields, parameter: Fields, required: boolean): Argument {
  const choices = itemsAt(fieldsAt(schema, "items"), "enum").map(asText);
  const description = sentences(
    prose(textAt(parameter, "description")) || textAt(schema, "description"),
    `A list, separated by ${SEPARATORS.get(textAt(parameter, "style") ?? "") ?? "commas"}${choices.length > 0 ? `, of: ${choices.join(", ")}` : ""}.`,
  );
  return argumentOf(name, STRING, required, description);
}

/** One parameter can be several fields, or none. */
function fieldsFor(parameter: Fields, { schemas, newSecret, note }: Reading): Field[] {
  const [name = "", place, style = "form", said] = ["name", "in", "style", "description"].map((key) =>
    textAt(parameter, key),
  );
  const required = place === "path" || parameter.get("required") === true;
  const field = (argument: Argument) => [{ name: argument.name, value: text(argument) }];
  const unsendable = (why: string): Field[] => {
    if (required) refuse(`its parameter ${tick(name)} ${why}`);
    note(`The optional parameter ${tick(name)} is left out: it ${why}.`);
    return [];
  };

  if (place === "header" && IGNORED_HEADERS.test(name)) return [];
  if (
    place === "cookie" ||
    (place === "header" && isCredentialName(name)) ||
    (place === "query" && isCredentialField(name) && (required || /api.?key|access.?token/i.test(name)))
  )
    return required || /^authorization$/i.test(name)
      ? [{ name, value: text(newSecret(name)) }]
      : unsendable("would be a secret");
  if (parameter.has("content"))
    return field(
      argumentOf(
        name,
        STRING,
        required,
        sentences(prose(said), `Written as ${[...fieldsAt(parameter, "content").keys()][0]}.`),
      ),
    );
  if (style === "matrix" || style === "label")
    return unsendable(`has the style ${tick(style)}, which a tool cannot write`);

  const example = parameter.get("example") ?? fieldsOf([...fieldsAt(parameter, "examples").values()][0]).get("value");
  const written = new Map([
    ...fieldsAt(parameter, "schema"),
    ...(example === undefined ? [] : [["example", example] as const]),
  ]);
  const merged = schemas.merged(written);
  const repeats = place === "query" && (parameter.get("explode") ?? style === "form") === true;
  if (typeOf(merged) === "object") {
    const properties = schemas.propertiesOf(merged);
    const isFlat =
      properties.length > 0 && properties.every(({ schema }) => typeOf(schemas.merged(schema)) !== "object");
    if (!isFlat || !(repeats || style === "deepObject")) return unsendable("is an object that a tool cannot spell out");
    return properties.flatMap((each) =>
      field(
        argumentOf(
          style === "deepObject" ? `${name}[${each.name}]` : each.name,
          schemas.convert(each.schema, each.name),
          required && each.required,
        ),
      ),
    );
  }
  const schema = schemas.convert(written, name);
  if (typeOf(merged) === "array" && !repeats) return field(listAsText(name, schema, parameter, required));
  const [only, another] = itemsAt(schema, "enum");
  if (required && only !== undefined && another === undefined) return [{ name, value: text(asText(only)) }];
  return field(
    argumentOf(
      name,
      schema.has("type") || schema.has("anyOf") ? schema : new Map([...STRING, ...schema]),
      required,
      said,
    ),
  );
}

export interface Parameters {
  readonly path: Text;
  readonly query: Field[];
  readonly header: Field[];
  readonly cookie: Field[];
}

/** Of parameters with one name and place, the last counts. Those that `isTaken` are a security scheme's. */
export function parametersOf(
  template: string,
  written: readonly Value[],
  reading: Reading,
  isTaken: (place: string, name: string) => boolean,
): Parameters {
  const all = written.map((each) => reading.description.resolve(each));
  const at = (place: string) => {
    const key = (each: Fields) =>
      (place === "header" ? textAt(each, "name")?.toLowerCase() : textAt(each, "name")) ?? "";
    const own = new Map(all.filter((each) => textAt(each, "in") === place).map((each) => [key(each), each]));
    return [...own].filter(([name]) => name && !isTaken(place, name)).flatMap(([, each]) => fieldsFor(each, reading));
  };

  const inPath = new Map(at("path").map(({ name, value }) => [name, value]));
  const filled = (name: string) => {
    if (!inPath.has(name)) inPath.set(name, text(argumentOf(name, STRING, true)));
    return inPath.get(name)?.parts ?? [];
  };
  // Some descriptions tell two operations on one path apart by a fragment or a query.
  const [, path = "", fixed] = /^([^?#]*)(?:\?([^#]*))?/.exec(template) ?? [];
  const query = at("query");
  const constants = [...new URLSearchParams(fixed)].filter(([name]) => !query.some((each) => each.name === name));
  return {
    path: new Text(path.split(/\{([^{}]+)\}/).flatMap((part, index) => (index % 2 ? filled(part) : [part]))),
    query: [...constants.map(([name, value]) => ({ name, value: text(value) })), ...query],
    header: at("header"),
    cookie: at("cookie"),
  };
}
