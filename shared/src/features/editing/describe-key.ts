// What hover and completion both say about a key.
import type { About, Name } from "../../model/document";
import type { Type } from "../../model/type";
import { typeScriptOf } from "../../model/type-text";
import type { Occurrence } from "../../project/summary";
import { code, literal, paragraphs } from "../../text/markdown";
import { baseName } from "../../text/paths";
import { join } from "../../text/words";
import type { Key, KeyFinder } from "../navigation/keys";

const MOST = 5;

/** Lists the first few distinct entries, and says how many more there are. */
function firstFew<T>(items: readonly T[], identify: (item: T) => unknown, spell: (item: T) => string): string[] {
  const all = [...new Map(items.map((item) => [identify(item), item])).values()];
  const shown = all.slice(0, MOST).map(spell);
  return all.length > MOST ? [...shown, `${all.length - MOST} more`] : shown;
}

/**
 * A key's type, and Markdown on who writes and reads it. `own` are the tool's declarations and writes
 * that reach the place. `elsewhere` is every occurrence, for a key that reaches beyond the tool.
 */
export function describeKey(
  finder: KeyFinder,
  { root, key, owner }: Key,
  own: readonly Name[],
  elsewhere: readonly Occurrence[],
) {
  const whose = (occurrence: Occurrence) => code(finder.ownerOf(occurrence)?.name ?? baseName(occurrence.path));
  const others = elsewhere.filter((each) => each.path !== owner?.path || each.owner !== owner.index);
  const sources: { about: About; at?: Occurrence }[] = [
    ...own.slice(-MOST).flatMap(({ about }) => (about ? { about: about() } : [])),
    ...(own.length > 0 ? others : elsewhere).flatMap((at) => (at.about ? { about: at.about, at } : [])),
  ];
  const origins = firstFew(
    sources,
    ({ about, at }) => about.origin + at?.path,
    ({ about, at }) => about.origin + (at?.owner === undefined ? "" : `, in ${whose(at)}`),
  );
  const readers = firstFew(
    others.filter(({ role }) => role === "read"),
    (each) => finder.ownerOf(each),
    whose,
  );
  const description = sources.find(({ about }) => about.description)?.about.description;
  const types = new Set(sources.map(({ about }) => about.type));
  return {
    type: types.size === 1 ? [...types][0] : undefined,
    doc: paragraphs(
      root.fixed?.get(key)?.doc,
      description && literal(description),
      origins.length > 0 && `${origins.join(".  \n")}.`,
      readers.length > 0 && `Also read by ${join(readers)}.`,
    ),
  };
}

/** Markdown: what a value is for, its shape if it has parts, and where that was learnt. */
export function describeType(type: Type): string {
  const hasParts = type.kinds.includes("object") || type.kinds.includes("array");
  return paragraphs(
    type.description && literal(type.description),
    hasParts && `\`\`\`ts\n${typeScriptOf(type, "reader")}\n\`\`\``,
    type.kinds.length > 0 && type.sources?.length ? `The type is learnt from ${join(type.sources)}.` : undefined,
  );
}
