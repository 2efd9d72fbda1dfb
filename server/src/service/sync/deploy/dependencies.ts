// What each tool, task and agent of a project refers to, and so needs before it can be published.
import { type Link, linksIn, reachableFrom } from "#core";
import type { Target } from "../../target";
import type { Local } from "../survey/checkout";
import { describe, type Item, isConflict, nounOf } from "../survey/item";
import type { Survey } from "../survey/survey";

export const isLive = ({ remote }: Item): boolean => remote?.live !== undefined;

export class Dependencies {
  private readonly items: Map<Local, Item>;
  /** The files that are too broken to tell what they hold. */
  private readonly unrecognisable: readonly Target[];

  constructor(private readonly survey: Survey) {
    this.items = new Map(survey.items.map((item) => [item.local, item]));
    this.unrecognisable = survey.checkout.unrecognisable();
  }

  itemOf(link: Link): Item | undefined {
    const local = this.survey.translation.localOf(link);
    return local && this.items.get(local);
  }

  targetsOf({ local }: Item): Item[] {
    return [...new Set(linksIn(local.resource, local.content).flatMap((link) => this.itemOf(link) ?? []))];
  }

  /** What must be published before an item. A handoff follows whatever is live, so any version of its target will do. */
  of(item: Item): Item[] {
    return this.targetsOf(item).filter((target) => nounOf(target) !== "agent" || !isLive(target));
  }

  /** The tools and tasks that an item runs, directly or through a task, and that are not in `scope`. */
  outside(scope: ReadonlySet<Item>, item: Item): Item[] {
    return [...reachableFrom(item, (each) => this.of(each))].filter((need) => !scope.has(need));
  }

  /** Why an item cannot go live, if it refers to something that has no file here and is not live on Talqing. */
  missing({ local }: Item): string | undefined {
    const { translation } = this.survey;
    const link = linksIn(local.resource, local.content).find(
      (each) => !translation.localOf(each) && translation.remoteOf(each)?.live === undefined,
    );
    return (
      link &&
      `it needs the ${link.noun} ${translation.nameOf(link)}, which has no file here and is not published on Talqing`
    );
  }

  /** Why an item must wait for a tool or task that is outside `scope`, or whose file is too broken to be in it. */
  blocked(scope: ReadonlySet<Item>, item: Item): string | undefined {
    const need = this.outside(scope, item).find((each) => "reason" in each || isConflict(each));
    if (need) return `it needs the ${nounOf(need)} ${need.local.name} (${describe(need)})`;
    const links = linksIn(item.local.resource, item.local.content).filter(
      (link) => link.noun !== "agent" && !this.itemOf(link),
    );
    const hasIdOf = (text: string, link: Link) => text.replace(/\s/g, "").includes(`"id":${JSON.stringify(link.text)}`);
    const file = this.unrecognisable.find(({ text }) => links.some((link) => hasIdOf(text, link)));
    return file && `it needs what is in ${file.name}, which has a syntax error`;
  }
}
