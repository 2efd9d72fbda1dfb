// Names for tools, arguments and secrets, from whatever a source calls them.
import pluralize from "pluralize";
import { capitalised, tick, withArticle } from "../text/words";

/** Model providers refuse a longer name for a tool. */
const LONGEST = 64;

/** Empty for a name with no Latin letter or digit. */
export function snakeCase(name: string): string {
  const words = name
    .slice(0, LONGEST * 4)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z](?!\b(?<=s)))/g, "$1$3_$2$4")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return (words ?? []).join("_").replace(/^\d/, "_$&").slice(0, LONGEST).replace(/_$/, "");
}

/** Twilio has the filters `StartTime`, `StartTime<` and `StartTime>`, which differ only in a sign. */
function comparisonIn(name: string): string | undefined {
  const [, subject = "", sign] = /^(\w+)([<>]=?)$/.exec(name) ?? [];
  if (!sign) return undefined;
  const [less, more] = /time|date|created|updated/i.test(subject) ? ["before", "after"] : ["below", "above"];
  const words = [...(sign.endsWith("=") ? ["at", "or"] : []), sign.startsWith("<") ? less : more];
  return /[A-Z]/.test(subject) ? subject + words.map(capitalised).join("") : [subject, ...words].join("_");
}

/** A name that is an identifier stays as it is. Any other is put in snake case. */
export function identifier(written: string): string {
  const name = comparisonIn(written) ?? written;
  return /^[A-Za-z_]\w*$/.test(name) ? name : snakeCase(name) || "value";
}

export const isAscii = (name: string): boolean => /^[ -~]*$/.test(name);

const inWords = (name: string): string =>
  snakeCase(comparisonIn(name) ?? name)
    .replaceAll("_", " ")
    .trim() || name;

/** A description for an argument that has none in its source. */
export const describeArgument = (name: string): string =>
  /^(?:.|to|from|by|at|in|for)$/i.test(name) || !isAscii(name)
    ? `The value of ${tick(name)}.`
    : `The ${inWords(name)}.`;

/** `create_order` is "Create an order". */
export const describeName = (name: string): string =>
  capitalised(inWords(name).replace(/^(create|update|delete) (.+)/, (_, verb, noun) => `${verb} ${withArticle(noun)}`));

/** Hands out each name once, and adds a number to a name that is wanted again. */
export class UniqueNames {
  private readonly uses = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    for (const name of taken) this.uses.set(name, 1);
  }

  take(wanted: string): string {
    let name = wanted;
    while (this.uses.has(name)) {
      const count = (this.uses.get(wanted) ?? 1) + 1;
      this.uses.set(wanted, count);
      name = `${wanted.slice(0, LONGEST - `_${count}`.length)}_${count}`;
    }
    this.uses.set(name, 1);
    return name;
  }
}

const VERBS = new Map(Object.entries({ POST: "create", PUT: "update", PATCH: "update", DELETE: "delete" }));
/** Changes only a last word that ends in `s` and has a vowel, so that `data` and `sms` stay as they are. */
const singular = (noun: string) =>
  noun.replace(/(?<![a-z])[a-z]*[aeiouy][a-z]*s$/, (lastWord) => pluralize.singular(lastWord));
const isPlural = (noun: string) => singular(noun) !== noun;

/** What a request does, from its method and a path whose placeholders are in braces: `list_orders`, `cancel_order`. */
export function nameOfRequest(method: string, path: string, owner: string): string {
  const segments = path.split("/").filter((each) => each && !/^(?:api|rest|v\d[\w.]*|\d{4}-\d\d-\d\d)$/i.test(each));
  const isId = (segment = "") => /[{}@]|^\d|\d.*\d|^[a-z]+_[a-z]*[A-Z\d]/.test(segment);
  const nouns = segments
    .filter((each) => !isId(each))
    .map((each) => snakeCase(each.replace(/\.(?:json|xml|php)$/, "")));
  const [noun = snakeCase(owner), parent] = nouns.filter(Boolean).reverse();
  const isOne = isId(segments.at(-1));
  if (/^(?:get|list|find|create|add|send|update|delete)_/.test(noun)) return noun;
  if (method === "GET") return snakeCase(isPlural(noun) && !isOne ? `list ${noun}` : `get ${singular(noun)}`);
  if (method === "POST" && !isOne && !isPlural(noun))
    return snakeCase(parent && isPlural(parent) ? `${noun} ${singular(parent)}` : noun) || "post";
  return snakeCase(`${method === "POST" && isOne ? "update" : (VERBS.get(method) ?? method)} ${singular(noun)}`);
}

/** The vendor's name in a host: `stripe` for `api.stripe.com`. */
export function ownerOf(host: string): string {
  const labels = host
    .replace(/:\d+$/, "")
    .split(".")
    .filter((label) => /^[A-Za-z][\w-]*$/.test(label));
  const names = (labels.length > 1 ? labels.slice(0, -1) : labels).filter(
    (each) => !/^(?:com?|org|localhost)$/.test(each),
  );
  return names.at(-1) ?? "api";
}
