// What a value is known to be, whether from a schema, a literal or a sample. Its parts are worked out when asked for.
import { EMPTY, entry, once } from "../collections";
import { field, isContainer, membersOf, type Node, type Scalar, type StringNode } from "../syntax/node";

export interface Type {
  /** JSON Schema's names for the types that the value may have, other than `null`. Empty if they are not known. */
  readonly kinds: readonly string[];
  /** All the values that it can take, if those are known. */
  readonly choices?: readonly Scalar[];
  /** For a union: the values that some of its members are known to take, even if `choices` is not known. */
  readonly someChoices?: readonly Scalar[];
  /** As the JSON Schema keywords of these names. */
  readonly pattern?: string;
  readonly format?: string;
  readonly description?: string;
  /** Where the type comes from. A sample shows only part of what the value may be. */
  readonly basis?: "schema" | "literal" | "sample";
  /** Markdown: where the type was learnt, for a hover. */
  readonly sources?: readonly string[];
  /** The names of the fields that the value is known to have. */
  fields(): Iterable<string>;
  /** The type under a field or an index. Undefined if the value has nothing there. */
  at(key: string): Type | undefined;
  /** Whether a schema lets this field be left out. */
  isOptional?(key: string): boolean;
}

export const UNKNOWN: Type = { kinds: EMPTY, fields: () => EMPTY, at: () => UNKNOWN };
/** The type of `null`, or of an item of an empty array. It adds nothing to a union. */
export const NOTHING: Type = { kinds: EMPTY, fields: () => EMPTY, at: () => NOTHING };

export const isIndex = (key: string): boolean => /^\d+$/.test(key);

/** Whether a value is sure to have one of the named types. */
export const isOneOf = ({ kinds }: Pick<Type, "kinds">, ...names: string[]): boolean =>
  kinds.length > 0 && kinds.every((kind) => names.includes(kind));

const noFields = () => EMPTY;
const nothingAt = () => undefined;

export const scalarType = (
  kind: string,
  { basis, choices, pattern }: Pick<Type, "basis" | "choices" | "pattern"> = {},
): Type => ({
  kinds: [kind],
  basis,
  choices,
  pattern,
  fields: noFields,
  at: nothingAt,
});

export const TEXT = scalarType("string");

export const arrayType = (item: () => Type, basis?: Type["basis"]): Type => ({
  kinds: ["array"],
  basis,
  fields: () => EMPTY,
  at: (key) => (isIndex(key) ? item() : undefined),
});

/** An `open` object may have other fields too. */
export const objectType = (fields: ReadonlyMap<string, Type>, basis?: Type["basis"], open = false): Type => ({
  kinds: ["object"],
  basis,
  fields: () => fields.keys(),
  at: (key) => fields.get(key) ?? (open ? UNKNOWN : undefined),
});

/** Collects one property of several types, without repeats. There may be a type for each of a thousand samples. */
function allOf<T>(types: readonly Type[], partsOf: (type: Type) => Iterable<T> | undefined): T[] {
  const all = new Set<T>();
  for (const type of types) for (const part of partsOf(type) ?? EMPTY) all.add(part);
  return [...all];
}

/** The values that a type is known to allow. It may allow others too. */
export const knownValuesOf = (type: Type): readonly Scalar[] =>
  type.choices ?? type.someChoices ?? (type.kinds.includes("boolean") ? [true, false] : EMPTY);

const sourcesOf = (types: readonly Type[]) => allOf(types, ({ sources }) => sources);

/** The type of a value that has any one of several types. */
export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0] as Type;
  const members = [...new Set(types)].filter((type) => type !== NOTHING);
  if (members.length <= 1) return members[0] ?? NOTHING;
  const agreed = <K extends keyof Type>(fact: K) =>
    members.every((type) => type[fact] === members[0]?.[fact]) ? members[0]?.[fact] : undefined;
  const below = new Map<string, Type | undefined>();
  return {
    kinds: members.every(({ kinds }) => kinds.length > 0) ? allOf(members, ({ kinds }) => kinds) : EMPTY,
    choices: members.every(({ choices }) => choices) ? allOf(members, ({ choices }) => choices) : undefined,
    someChoices: allOf(members, knownValuesOf),
    pattern: agreed("pattern"),
    format: agreed("format"),
    basis: members.some(({ basis }) => basis === "sample") ? "sample" : agreed("basis"),
    sources: sourcesOf(members),
    fields: once(() => allOf(members, (type) => type.fields())),
    at(key) {
      if (!below.has(key)) {
        const found = members.map((type) => type.at(key)).filter((type) => type !== undefined);
        below.set(key, found.length > 0 ? union(found) : undefined);
      }
      return below.get(key);
    },
  };
}

/** A copy of a type with `basis` or `sources` set at every depth. */
export function marked(type: Type, facts: Pick<Type, "basis" | "sources">): Type {
  if (type === UNKNOWN || type === NOTHING) return type;
  const at = (key: string) => {
    const inner = type.at(key);
    return inner && marked(inner, facts);
  };
  return { ...type, ...facts, at };
}

/** The type `known`, with its unknown parts taken from a sample. */
export function filledIn(known: Type, sample: Type | undefined): Type {
  if (!sample || sample === UNKNOWN || sample === NOTHING) return known;
  if (known === UNKNOWN) return sample;
  const at = (key: string) => {
    const inner = known.at(key);
    return inner && filledIn(inner, sample.at(key));
  };
  return {
    ...known,
    sources: sourcesOf([known, sample]),
    fields: () => new Set([...known.fields(), ...[...sample.fields()].filter(at)]),
    at,
  };
}

/** Samples of one kind share one type, so that the union of a thousand is that type. */
const SAMPLED = new Map(["string", "number", "boolean"].map((kind) => [kind, scalarType(kind, { basis: "sample" })]));

/** The type of a JSON value as it is written. `text` gives the type of each string, which may hold tokens. */
export function typeOfJson(node: Node, basis: Type["basis"], text?: (node: StringNode) => Type): Type {
  const inner = (child: Node) => typeOfJson(child, basis, text);
  switch (node.type) {
    case "missing":
      return UNKNOWN;
    case "null":
      return NOTHING;
    case "array":
      return arrayType(
        once(() => union(node.children.map(inner))),
        basis,
      );
    case "object": {
      const known = new Map<Node, Type>();
      return {
        kinds: ["object"],
        basis,
        fields: () => membersOf(node).map(({ key }) => key.value),
        at(key) {
          const member = field(node, key);
          return member && (isContainer(member) ? entry(known, member, () => inner(member)) : inner(member));
        },
      };
    }
    default:
      if (node.type === "string" && text) return text(node as StringNode);
      if (basis === "sample") return SAMPLED.get(node.type) ?? UNKNOWN;
      return scalarType(node.type, { basis, choices: typeof node.value === "boolean" ? [node.value] : undefined });
  }
}

/** Follows a path as far as it leads. Returns the last type, and the number of keys that led to it. */
export function follow(start: Type, path: readonly string[], from = 0): { type: Type; depth: number } {
  let [type, depth] = [start, from];
  for (; depth < path.length; depth++) {
    const inner = type.at(path[depth] as string);
    if (!inner) break;
    type = inner;
  }
  return { type, depth };
}

/** The type at a path, leaving out its keys before `from`. */
export function typeAt(start: Type, path: readonly string[], from = 0): Type {
  if (start === UNKNOWN || from >= path.length) return start;
  const { type, depth } = follow(start, path, from);
  return depth === path.length ? type : UNKNOWN;
}
