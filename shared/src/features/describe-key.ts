// What hover and completion both say about a key.
import type { Name } from "../model/document";
import type { Occurrence } from "../project/summary";
import { code, literal, paragraphs } from "../text/markdown";
import { baseName } from "../text/paths";
import { join } from "../text/words";
import type { Key, KeyFinder } from "./keys";
import { isDefinition } from "./navigation";

const MOST = 5;

function some(items: readonly string[], separate: (shown: string[]) => string): string {
  const all = [...new Set(items)];
  return separate(all.length > MOST ? [...all.slice(0, MOST), `${all.length - MOST} more`] : all);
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
  const others = elsewhere.filter((occurrence) => !owner || finder.ownerOf(occurrence) !== owner);
  const definers = (own.length > 0 ? others : elsewhere).filter(isDefinition);
  const sources = [
    ...own.slice(-MOST).flatMap(({ about }) => about?.() ?? []),
    ...definers.flatMap((each) =>
      each.about
        ? { ...each.about, origin: each.about.origin + (finder.ownerOf(each) ? ` in ${whose(each)}` : "") }
        : [],
    ),
  ];
  const description = sources.find((source) => source.description)?.description;
  const readers = others.filter(({ role }) => role === "read").map(whose);
  const types = new Set(sources.map(({ type }) => type));
  return {
    type: types.size === 1 ? sources[0]?.type : undefined,
    doc: paragraphs(
      root.fixed?.get(key)?.doc,
      description && literal(description),
      sources.length > 0 &&
        `${some(
          sources.map(({ origin }) => origin),
          (shown) => shown.join(".  \n"),
        )}.`,
      readers.length > 0 && `Also read by ${some(readers, join)}.`,
    ),
  };
}

export const isShared = ({ reach }: Key["root"]): boolean => reach === "project" || reach === "agent";
