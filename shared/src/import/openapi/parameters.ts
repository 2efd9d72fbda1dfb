// An operation's parameters, as the arguments in its path, query and headers.
import { asText } from "../../model/print";
import type { Schema } from "../../model/schema";
import { field, isOn, membersOf, type Node, textOf } from "../../syntax/node";
import { isCredentialField, isCredentialName } from "../../text/credentials";
import { sentences, tick } from "../../text/words";
import { type Argument, type Field, refuse, Text, text } from "../request";
import { argumentOf, describeJoinedList, formOfType, type OperationContext, onlyChoiceOf, STRING } from "./context";
import type { SecurityField } from "./security";

/** Headers that no parameter sets. OpenAPI ignores the first two, and the HTTP client writes the last. */
const IGNORED_HEADERS = /^(?:accept|content-type|content-length)$/i;
/** How deep an object is spelt out, as in `a[b][c][d]`. */
const DEEPEST = 3;

interface Parameter {
  readonly node: Node;
  readonly name: string;
  /** `path`, `query`, `header` or `cookie`. */
  readonly place: string;
  readonly required: boolean;
}

const fieldFor = (argument: Argument, name = argument.name): Field[] => [{ name, value: text(argument) }];

function leaveOut(
  { name, required }: Pick<Parameter, "name" | "required">,
  why: string,
  { note }: OperationContext,
): [] {
  if (required) refuse(`its parameter ${tick(name)} ${why}`);
  note(`The optional parameter ${tick(name)} is left out: it ${why}.`);
  return [];
}

const NO_SPELLING = "is an object that a tool cannot spell out";

/** One field for each property: `when[after]` with `brackets`, and else `after`. A list becomes `tags[]`. */
function spelledOut(
  { name, schema, required }: { name: string; schema: Schema; required: boolean },
  { brackets, depth = 0, said }: { brackets: boolean; depth?: number; said?: string },
  context: OperationContext,
): Field[] {
  const object = formOfType(schema, "object", context);
  if (!object) {
    const list = formOfType(schema, "array", context);
    if (list && formOfType(list.under("items"), "object", context))
      return leaveOut({ name, required }, NO_SPELLING, context);
    const argument = argumentOf(name, context.converter.convert(list ?? schema, name), required, said);
    return fieldFor(argument, list && brackets ? `${name}[]` : name);
  }
  const properties = context.converter.propertiesOf(object);
  if (properties.length === 0 || depth === (brackets ? DEEPEST : 1))
    return leaveOut({ name, required }, NO_SPELLING, context);
  return properties.flatMap((each) =>
    spelledOut(
      { ...each, name: brackets ? `${name}[${each.name}]` : each.name, required: required && each.required },
      { brackets, depth: depth + 1 },
      context,
    ),
  );
}

/** An optional value in the query changes what is asked for, so it is sent unasked only where it is the default anyway. */
function fixedValueOf({ place, required }: Parameter, schema: Schema): Node | undefined {
  const only = onlyChoiceOf(schema);
  return required || place === "header" || schema.get("default")?.value === only?.value ? only : undefined;
}

/** One parameter can be several fields, or none. */
function fieldsFor(parameter: Parameter, context: OperationContext): Field[] {
  const { node, name, place, required } = parameter;
  const { description, converter } = context;
  const style = textOf(node, "style") ?? "form";
  const said = description.plainText(textOf(node, "description"));
  const [media] = membersOf(field(node, "content"));
  if (media) return fieldFor(argumentOf(name, STRING, required, sentences(said, `Written as ${media.key.value}.`)));
  if (style === "matrix" || style === "label")
    return leaveOut(parameter, `has the style ${tick(style)}, which a tool cannot write`, context);

  const schema = description.schema(field(node, "schema"));
  const fixed = fixedValueOf(parameter, schema);
  if (fixed) return [{ name, value: text(asText(description.copy(fixed))) }];
  const brackets = place === "query" && style === "deepObject";
  const repeats = brackets || (place === "query" && (field(node, "explode")?.value ?? style === "form") === true);
  const list = formOfType(schema, "array", context);
  if (formOfType(schema, "object", context) || (list && repeats))
    return repeats
      ? spelledOut({ name, schema, required }, { brackets, said }, context)
      : leaveOut(parameter, NO_SPELLING, context);
  if (list) {
    const about = said || description.plainText(list.text("description"));
    return fieldFor(argumentOf(name, STRING, required, sentences(about, describeJoinedList(list, node))));
  }
  const example = field(node, "example") ?? field(membersOf(field(node, "examples"))[0], "value");
  const converted = converter.convert(schema, name, example);
  const typed = converted.has("type") || converted.has("anyOf") ? converted : new Map([...STRING, ...converted]);
  return fieldFor(argumentOf(name, typed, required, said));
}

function isCredential({ name, place, required }: Parameter): boolean {
  if (place === "query") return isCredentialField(name) && (required || /api.?key|access.?token/i.test(name));
  return place === "cookie" || (place === "header" && isCredentialName(name));
}

export interface Parameters {
  readonly path: Text;
  readonly query: Field[];
  readonly header: Field[];
  readonly cookie: Field[];
}

/** Of parameters with one name and place, the last counts. `security` has the credentials that are sent already. */
export function parametersOf(
  template: string,
  written: readonly Node[],
  security: readonly SecurityField[],
  context: OperationContext,
): Parameters {
  const byKey = new Map<string, Parameter>();
  for (const node of written.flatMap((each) => context.description.resolve(each) ?? [])) {
    const [name = "", place = ""] = [textOf(node, "name"), textOf(node, "in")];
    const isSent = security.some((each) => each.place === place && each.name.toLowerCase() === name.toLowerCase());
    if (!name || isSent || (place === "header" && IGNORED_HEADERS.test(name))) continue;
    const required = place === "path" || isOn(node, "required");
    byKey.set(`${place} ${place === "header" ? name.toLowerCase() : name}`, { node, name, place, required });
  }

  function secretFor(parameter: Parameter): Field[] {
    const { name, place, required } = parameter;
    // Descriptions mark a key as optional where the API also takes another, though it needs one of them.
    const isNeeded = required || place === "header" || (place === "query" && security.length === 0);
    return isNeeded
      ? [{ name, value: text(context.newSecret(name)) }]
      : leaveOut(parameter, "would be a secret", context);
  }
  const at = (place: string) =>
    [...byKey.values()]
      .filter((each) => each.place === place)
      .flatMap((each) => (isCredential(each) ? secretFor(each) : fieldsFor(each, context)));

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
