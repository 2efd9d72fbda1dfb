// What each tool, task and agent of a project refers to, and so needs before it can be published.
import { type Fields, type Link, linksIn, RESOURCES, reachableFrom } from "#core";
import type { Target } from "../../target";
import type { Remote } from "../api/talqing";
import { definitionOf, describe, type Item, isConflict, nounOf } from "../survey/item";
import type { Survey } from "../survey/survey";

/** A live agent or task that has no file here. `deploy` may publish it again, and never saves it. */
interface Fileless {
  readonly local?: undefined;
  readonly remote: Remote;
  readonly content: Fields;
  readonly state: "same";
}

export type Deployable = Item | Fileless;

export const isLive = ({ remote }: Deployable): boolean => remote?.live !== undefined;
export const nameOf = (item: Deployable): string => definitionOf(item).name ?? "";

function linksOf(item: Deployable): Link[] {
  const { resource, content } = definitionOf(item);
  return linksIn(resource, content);
}

export class Dependencies {
  /** Every tool, then every task, then every agent. */
  readonly items: readonly Deployable[];
  /** By its file's side, or by its id if it has no file. */
  private readonly byKey: Map<unknown, Deployable>;
  /** The files that are too broken to tell what they hold. */
  private readonly unrecognisable: readonly Target[];

  /** `isOnlyProject` is false if the job has other projects, whose files may hold the drafts that this one lacks. */
  constructor(
    private readonly survey: Survey,
    isOnlyProject: boolean,
  ) {
    const { checkout, items, unpaired } = survey;
    this.unrecognisable = checkout.unrecognisable();
    const knowsEveryFile = isOnlyProject && this.unrecognisable.length === 0 && !checkout.targets.incomplete;
    const fileless = (knowsEveryFile ? unpaired : [])
      .map((remote): Fileless => ({ remote, content: remote.content, state: "same" }))
      .filter((item) => nounOf(item) !== "tool" && isLive(item));
    const all = [...items, ...fileless];
    this.items = RESOURCES.flatMap(({ noun }) => all.filter((item) => nounOf(item) === noun));
    this.byKey = new Map(all.map((item) => [item.local ?? item.remote.id, item]));
  }

  itemOf(link: Link): Deployable | undefined {
    const { translation } = this.survey;
    return this.byKey.get(translation.localOf(link) ?? translation.remoteOf(link)?.id);
  }

  targetsOf(item: Deployable): Deployable[] {
    return [...new Set(linksOf(item).flatMap((link) => this.itemOf(link) ?? []))];
  }

  /** What must be published before an item. A handoff follows whatever is live, so any version of its target will do. */
  of(item: Deployable): Deployable[] {
    return this.targetsOf(item).filter((target) => nounOf(target) !== "agent" || !isLive(target));
  }

  /** An item, and all that it needs in any number of steps. */
  allOf(item: Deployable): Deployable[] {
    return [...reachableFrom(item, (each) => this.of(each))];
  }

  /** The files' tools and tasks that an item runs, directly or through a task, and that are not in `scope`. */
  outside(scope: ReadonlySet<Deployable>, item: Deployable): Item[] {
    return this.allOf(item).flatMap((need) => (need.local && !scope.has(need) ? need : []));
  }

  /** Why an item cannot go live, if it refers to something that has no file here and is not live on Talqing. */
  missing(item: Deployable): string | undefined {
    const { translation } = this.survey;
    const link = linksOf(item).find((each) => !this.itemOf(each) && translation.remoteOf(each)?.live === undefined);
    return (
      link &&
      `it needs the ${link.noun} ${translation.nameOf(link)}, which has no file here and is not published on Talqing`
    );
  }

  /** Why an item must wait for a tool or task that is outside `scope`, or whose file is too broken to be in it. */
  blocked(scope: ReadonlySet<Deployable>, item: Deployable): string | undefined {
    const need = this.outside(scope, item).find((each) => "reason" in each || isConflict(each));
    if (need) return `it needs the ${nounOf(need)} ${nameOf(need)} (${describe(need)})`;
    const links = linksOf(item).filter((link) => link.noun !== "agent" && !this.itemOf(link));
    const hasIdOf = (text: string, link: Link) => text.replace(/\s/g, "").includes(`"id":${JSON.stringify(link.text)}`);
    const file = this.unrecognisable.find(({ text }) => links.some((link) => hasIdOf(text, link)));
    return file && `it needs what is in ${file.name}, which has a syntax error`;
  }
}
