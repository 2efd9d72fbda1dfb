// `diff`: how each file differs from its draft, and which side changed.
import {
  counted,
  type Difference,
  type FieldChange,
  type Fields,
  type FileText,
  groupBy,
  jsonText,
  listOf,
  RESOURCES,
  type SyncDifference,
  type Value,
} from "#core";

import { filesWith } from "./steps/file-edits";
import { type Checkout, isUnrecognisable } from "./survey/checkout";
import { BROKEN, describe, draftOf, type Item, type Paired, publicStateOf, subjectOf } from "./survey/item";
import type { Survey } from "./survey/survey";

/** Of two texts with several lines, such as code, only the lines between the equal start and the equal end. */
function linesOf(
  { before, after }: Difference,
  hide: (text: string) => string,
): Pick<FieldChange, "removed" | "added"> {
  const spell = (value: Value | undefined) => (value === undefined ? [] : [jsonText(value)]);
  if (typeof before !== "string" || typeof after !== "string" || !(before + after).includes("\n"))
    return { removed: spell(before), added: spell(after) };
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  let [start, end] = [0, 0];
  const most = Math.min(old.length, fresh.length);
  while (start < most && old[start] === fresh[start]) start++;
  while (start + end < most && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  // A credential may span lines, so it is hidden before the text is split.
  const between = (text: string, { length }: string[]) =>
    hide(text)
      .split("\n")
      .slice(start, length - end);
  return { removed: between(before, old), added: between(after, fresh) };
}

/** Each side is compared with their common base, if that is known. Otherwise the draft is compared with the file. */
function changesOf(survey: Survey, item: Item): FieldChange[] {
  if (!item.remote || "reason" in item) return [];
  const { local, remote, content, state } = item;
  const { resource } = local;
  const narrowed = (fields: Fields) => resource.narrowed(fields, content);
  const between = (side: FieldChange["side"], before: Fields, after: Fields) =>
    survey.translation.changes(resource, narrowed(before), narrowed(after)).map((change) => ({
      path: change.path.join("."),
      side,
      ...linesOf(change, survey.session.job.hide),
    }));
  if ("base" in item) return [...between("local", item.base, content), ...between("remote", item.base, remote.content)];
  if (state === "remote") return between("remote", content, remote.content);
  return between(state === "local" ? "local" : "unknown", remote.content, content);
}

function diffProject(survey: Survey, withDrafts: boolean): { differences: SyncDifference[]; texts: FileText[] } {
  const { job } = survey.session;
  const { chosen } = survey;
  const differing = chosen.filter(({ state }) => state !== "same");
  for (const item of chosen) survey.nameDeletedSettings(item);
  for (const { remote } of differing) if (remote) job.secrets.addText(jsonText(remote.content));
  const differences = differing.map((item) => ({
    ...subjectOf(item),
    state: publicStateOf(item),
    message: describe(item),
    changes: changesOf(survey, item),
  }));
  const comparable = differing.filter((item): item is Paired => withDrafts && !!item.remote && !("reason" in item));
  const texts = filesWith(survey.translation, comparable, draftOf).map(({ path, after }) => ({
    file: job.shownPath(path),
    text: after,
  }));
  return { differences, texts };
}

/** The chosen files that are too broken to tell what they hold. */
export const brokenFilesIn = (checkouts: readonly Checkout[]): SyncDifference[] =>
  checkouts
    .flatMap(({ chosen }) => [...chosen].filter(isUnrecognisable))
    .map(({ name, document: { kind } }) => ({
      noun: RESOURCES.find(({ noun }) => noun === kind)?.noun ?? "tool",
      name: "",
      file: name,
      index: 0,
      state: "broken",
      message: BROKEN,
      changes: [],
    }));

export function diff(surveys: readonly Survey[], broken: readonly SyncDifference[], withDrafts: boolean) {
  const results = surveys.map((survey) => diffProject(survey, withDrafts));
  const differences = [...broken, ...results.flatMap((each) => each.differences)];
  const compared = [...broken, ...surveys.flatMap(({ chosen }) => chosen.map(({ local }) => local.resource))];
  const counts = [...groupBy(compared, ({ noun }) => noun)].map(([noun, { length }]) => counted(length, noun));
  const verdict = `${differences.length || "none"} ${differences.length > 1 ? "differ" : "differs"}`;
  const summary = counts.length > 0 ? `Compared ${counts.join(", ")}: ${verdict}.` : "Nothing was compared.";
  return { summary, differences, texts: results.flatMap(({ texts }) => texts) };
}

export function nameDraftsWithoutFiles({ unpaired, session: { report, talqing } }: Survey): void {
  if (unpaired.length === 0) return;
  const names = listOf(unpaired.map(({ name }) => talqing.requests.hide(name)));
  report.say("note", undefined, `No file here has ${names}, which ${report.command("pull")} would bring.`);
}
