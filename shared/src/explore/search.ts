// What the parts of one search share: its project, its limit, and what it has found and could not see.
import { entry } from "../collections";
import type { Document } from "../model/document";
import { scenarioPathsOf } from "../model/file-names";
import type { Fields, Value } from "../model/value";
import { FileInProject } from "../project/file-in-project";
import type { Project } from "../project/project";
import type { Run, RunInput } from "../run/run";
import type { Host, World } from "../run/world";
import { sharedGivenOf } from "../scenarios/scenario";
import type { Change, Discovery, Fault, Outcome, Placed } from "./outcome";
import { Unknowns } from "./unknowns";

/** The search stops after so many runs of tools, and leaves a kind of session after so many states of a call. */
export const LIMITS = { runs: 100_000, states: 10_000 };

/** The clock, where no scenario gives one. It is a Thursday, and daytime in Europe and the Americas. */
export const DEFAULT_NOW = "2027-03-11T16:00:00Z";

/** A fault's scenario may fail to show it, where made-up values lead elsewhere. So a few of its calls are tried. */
const MOST_REPLAYS = 8;

export interface Unexplored {
  /** The file that the reason is about. Undefined for the whole search. */
  readonly path?: string;
  /** What was not seen, why, and what would let the search see it. */
  readonly reason: string;
}

/** A run that the search tried, for a caller that wants to save it. */
export interface ExploredRun extends Outcome {
  /** The run has a fault, or hit one of tooldef's limits. */
  readonly isFaulty: boolean;
  /** What is special about the run, as a name for its scenario. */
  name(): string;
  /** A scenario for the tool alone, to stand in the tool's own scenario file. Unknown values are made up in it. */
  scenario(): Fields;
}

export interface SearchOptions {
  /** Whether the findings of a file are wanted. Left out, all are. */
  focus?(path: string): boolean;
  /** Called now and then, with the number of runs so far. The search waits for it. */
  progress?(runs: number): void | Promise<void>;
  onRun?(run: ExploredRun): void;
}

/** Runs a tool by itself, as `preview` does. */
export type RunAlone = (placed: Placed, input: RunInput, world: World) => Promise<Run>;

/** One platform's part of a search, over its files. */
export type Explorer = (search: Search, documents: readonly Document[]) => Promise<void>;

export class Search {
  readonly unknowns = new Unknowns();
  readonly discoveries = new Map<string, Discovery>();
  readonly unexplored = new Map<string, Unexplored>();
  /** The files whose findings are complete once the search has ended. */
  readonly covered = new Set<string>();
  readonly counts = { agents: 0, tools: 0, states: 0, runs: 0 };
  /** Sentences on what was tried, such as where calls started. */
  readonly remarks: string[] = [];
  private readonly documents = new Map<string, Document | undefined>();
  private readonly files = new Map<string, FileInProject>();
  /** Set where states of a call were left unfollowed, at their limit. */
  hasStatesLeft = false;
  private ticks = 0;
  private readonly replays = new Map<string, number>();

  constructor(
    readonly project: Project,
    readonly host: Host,
    readonly runAlone: RunAlone,
    readonly options: SearchOptions,
  ) {}

  /** A project lets go of trees, and makes new ones. A search needs each file to stay the same object. */
  documentAt(path: string | undefined): Document | undefined {
    return path === undefined ? undefined : entry(this.documents, path, () => this.project.document(path));
  }

  fileOf(document: Document): FileInProject {
    return entry(this.files, document.path, () => new FileInProject(document, this.project));
  }

  scenariosOf({ path }: Document): Document | undefined {
    return this.documentAt(this.project.scenarioPathOf(path));
  }

  /** The `given` that lies under any scenario that is added to a tool's or an agent's scenario file. */
  sharedGivenOf(document: Document): Fields {
    return sharedGivenOf(this.scenariosOf(document));
  }

  /** The file that a scenario for a tool or an agent goes into. It may not exist yet. */
  scenarioPathOf(path: string): string {
    return this.project.scenarioPathOf(path) ?? (scenarioPathsOf(path)[0] as string);
  }

  isInFocus({ path }: Document): boolean {
    return this.options.focus?.(path) ?? true;
  }

  get isAtLimit(): boolean {
    return this.counts.runs >= LIMITS.runs;
  }

  /** Whether a limit has kept the search from something that it would have tried. */
  get isIncomplete(): boolean {
    return this.isAtLimit || this.hasStatesLeft;
  }

  async countRun(): Promise<void> {
    this.counts.runs++;
    await this.yieldToCaller();
  }

  /** Now and then lets the caller show progress, or stop the search. */
  async yieldToCaller(): Promise<void> {
    if (++this.ticks % 64 === 0) await this.options.progress?.(this.counts.runs);
    this.host.signal?.throwIfAborted();
  }

  noteUnexplored(path: string | undefined, reason: string): void {
    this.unexplored.set(`${path} ${reason}`, { path, reason });
  }

  /** Whether a fault still needs a scenario that shows it. */
  wants(id: string): boolean {
    return !this.discoveries.has(id) && (this.replays.get(id) ?? 0) < MOST_REPLAYS;
  }

  countReplay(id: string): void {
    this.replays.set(id, (this.replays.get(id) ?? 0) + 1);
  }
}

/** What a platform knows of runs. */
export interface Judge {
  faultsIn(outcome: Outcome): Fault[];
  /** The part of a run's `given` that a scenario of the tool alone needs. Left out, it is all of it. */
  givenToSave?(outcome: Outcome): Fields;
  /** What a run leaves behind for the rest of the call, as text. */
  effectOf?(outcome: Outcome): string;
  /** Changes of arguments beyond those that the schema suggests. */
  moreChanges?(outcome: Outcome): Change[];
  /** Values for stand-ins, by name, under which real runs take the branches that these runs guessed. */
  valuesForGuesses?(outcomes: readonly Outcome[]): ReadonlyMap<string, Value>;
}
