// A plan in lines that are easy to judge: what is created, which fields change, what is published, whose calls change.
import { linksIn, listOf, type PlanLine, type Value } from "#core";
import { definitionOf, nounOf } from "../survey/item";
import type { Survey } from "../survey/survey";
import { nameOf } from "./dependencies";
import type { Pass, Step } from "./plan";

const MOST_FIELDS = 8;
const fields = (paths: readonly string[]) => listOf(paths, "and", MOST_FIELDS);

const both = (...clauses: (string | false)[]) => clauses.filter(Boolean).join(", and ");

function savedFields({ translation }: Survey, { item }: Step): string {
  const [{ resource }, { remote, content }] = [definitionOf(item), item];
  const changes = remote ? translation.changes(resource, resource.narrowed(remote.content, content), content) : [];
  return fields(changes.map(({ path }) => path.join(".")));
}

/** How a new version differs from the live one. */
function newsOf({ translation }: Survey, { item, liveChanges, updates }: Step): string {
  if (item.remote?.live === undefined) return "goes live for the first time";
  const names = updates.map((link) => translation.nameOf(link));
  return both(
    liveChanges.length > 0 && `changes ${fields(liveChanges)}`,
    names.length > 0 && `runs the latest version of ${listOf(names)}`,
  );
}

const lineOf = ({ item }: Step, action: PlanLine["action"], detail: string): PlanLine => ({
  action,
  noun: nounOf(item),
  name: nameOf(item),
  detail,
});

export function linesOf(survey: Survey, passes: readonly Pass[]): PlanLine[] {
  const started = new Set<Step>();
  const work = passes.flatMap(({ step, saves, without }) => {
    const { item, publishes } = step;
    const line = (action: PlanLine["action"], detail: string) => lineOf(step, action, detail);
    const isSecondPass = started.has(step);
    started.add(step);
    const lacks = without && `at first without ${listOf(without.map((each) => nameOf(each.item)))}`;
    const save = isSecondPass
      ? line("save", "with the references that were left out at first")
      : line(item.remote ? "save" : "create", lacks ?? savedFields(survey, step));
    const news = isSecondPass || nounOf(item) === "agent" ? "" : newsOf(survey, step);
    return [
      ...(saves ? [save] : []),
      ...(publishes ? [line("publish", both(news, !item.local && "has no file here"))] : []),
    ];
  });
  const calls = [...started]
    .filter(({ item, publishes }) => publishes && nounOf(item) === "agent")
    .map((step) => lineOf(step, "calls", newsOf(survey, step)));
  return [...work, ...calls];
}

/** All that a plan rests on. If any of it changes, the plan that the user approved is no longer the plan. */
export const basisOf = ({ translation }: Survey, passes: readonly Pass[]): Value =>
  passes.map(({ step: { item, publishes }, saves, without }) => [
    item.local?.place ?? null,
    item.content,
    item.remote ? [item.remote.id, item.remote.content, item.remote.live ?? null] : null,
    [saves, publishes, without?.length ?? 0],
    linksIn(definitionOf(item).resource, item.content).map((link) =>
      link.noun === "agent" ? null : (translation.remoteOf(link)?.live ?? null),
    ),
  ]);
