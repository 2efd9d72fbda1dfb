// Keeps the search small. A run depends only on the `userdata` keys that its tool reads: their values are the tool's view.
// A state of a call is worth following only if it shows some tool something new.
import { entry } from "../../../collections";
import type { Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import { bare, type Fields, isFields, isList, type Value, valueIn } from "../../../model/value";
import { keysReadBy, usesOf } from "./reads";

/** How many values of one key are followed. A counter, or a list that grows, has no end of them. */
export const MOST_VALUES = 12;

/** A tool that reads many keys has too many views to try all. In a project of over 50 tools, each gets fewer. */
function limitsFor(tools: number) {
  const share = Math.max(1 / 4, Math.min(1, 50 / tools));
  return { exact: 8 * share, rough: 32 * share };
}

/** Reads a key of `userdata`. */
export type Userdata = (key: string) => Value | undefined;

export interface View {
  /** Equal for equal values. */
  readonly exact: string;
  /** Equal for values that the tool most likely treats alike: those that are not empty, and that its text does not name. */
  readonly rough: string;
  /** Each key with its value, unless the key has had too many values. */
  readonly values: readonly string[];
}

/** The views that a tool has had so far. */
export class SeenViews {
  private readonly exact = new Set<string>();
  private readonly rough = new Set<string>();
  private readonly values = new Set<string>();

  constructor(
    private readonly limits: ReturnType<typeof limitsFor>,
    private readonly onLimit: () => void,
  ) {}

  isNew({ exact, rough, values }: View): boolean {
    if (this.exact.has(exact)) return false;
    if (values.some((value) => !this.values.has(value))) return true;
    if (this.exact.size < this.limits.exact) return true;
    if (this.rough.has(rough)) return false;
    if (this.rough.size < this.limits.rough) return true;
    this.onLimit();
    return false;
  }

  add({ exact, rough, values }: View): void {
    this.exact.add(exact);
    this.rough.add(rough);
    for (const value of values) this.values.add(value);
  }
}

/** All of a state besides its `userdata`, such as who has the call. */
export interface Context {
  readonly key: string;
  /** The kind of session, and the variables that it started with. */
  readonly session: string;
  /** The tools that can be run at once. Any other needs a handoff, a task or the person's turn first. */
  readonly tools: ReadonlySet<Tool>;
}

const words = new WeakMap<Tool, ReadonlySet<string>>();

/** Whether a value is one among many to a tool: it is not empty, zero or a boolean, and the tool's text does not name it. */
function isPlain(value: Value | undefined, tool: Tool): boolean {
  const inner = bare(value);
  if (isList(inner) || isFields(inner)) return !inner.keys().next().done;
  if (typeof inner !== "string") return typeof inner === "number" && inner !== 0;
  const named = entry(
    words,
    tool,
    () => new Set(jsonText(tool.steps.map(({ node }) => valueIn(node))).split(/\s*[\\"'`,]+\s*/)),
  );
  return inner !== "" && !named.has(inner);
}

export class Views {
  /** The keys that had more values than are followed. */
  readonly keysAtLimit = new Set<string>();
  /** The tools that had more views than are followed. */
  readonly toolsAtLimit = new Set<Tool>();
  private readonly keys = new Map<Tool, readonly string[]>();
  private readonly readers = new Map<string, Tool[]>();
  private readonly writers = new Map<string, Tool[]>();
  private readonly idsByText = new Map<string, number>();
  private readonly idsByValue = new Map<Value, number>();
  private readonly valuesOfKey = new Map<string, Set<number>>();
  private readonly firsts = new Map<string, Fields>();
  private readonly views = new Map<Tool, Map<string, View>>();
  /**
   * Under a context's `session`: the views that each tool has been run with.
   * Under its `key`: the views that wait there for tools which the call has yet to get to.
   */
  private readonly seen = new Map<string, Map<Tool, SeenViews>>();

  /** `allKeys` are those that `userdata` can have. */
  constructor(
    private readonly tools: readonly Tool[],
    private readonly allKeys: readonly string[],
  ) {
    for (const tool of tools) {
      for (const key of this.keysOf(tool)) entry(this.readers, key, () => []).push(tool);
      for (const key of usesOf(tool).writes) entry(this.writers, key, () => []).push(tool);
    }
  }

  keysOf(tool: Tool): readonly string[] {
    return entry(this.keys, tool, () => keysReadBy(tool, "userdata", this.allKeys));
  }

  /** A number that equal values share. */
  idOf(value: Value | undefined): number {
    if (value === undefined) return 0;
    return entry(this.idsByValue, value, () => entry(this.idsByText, jsonText(value), () => this.idsByText.size + 1));
  }

  private isFollowed(key: string, id: number): boolean {
    const values = entry(this.valuesOfKey, key, () => new Set());
    if (values.size < MOST_VALUES) values.add(id);
    if (!values.has(id)) this.keysAtLimit.add(key);
    return values.has(id);
  }

  viewOf(tool: Tool, userdata: Userdata): View {
    const keys = this.keysOf(tool);
    let exact = "";
    for (const key of keys) exact += `${this.idOf(userdata(key))} `;
    return entry(
      entry(this.views, tool, () => new Map()),
      exact,
      () => {
        const ids = keys.map((key) => [key, this.idOf(userdata(key))] as const);
        return {
          exact,
          rough: ids.map(([key, id]) => (isPlain(userdata(key), tool) ? "*" : id)).join(" "),
          values: ids.flatMap(([key, id]) => (this.isFollowed(key, id) ? `${id} ${key}` : [])),
        };
      },
    );
  }

  newSeenViews(tool: Tool): SeenViews {
    return new SeenViews(limitsFor(this.tools.length), () => this.toolsAtLimit.add(tool));
  }

  private seenIn(place: string, tool: Tool): SeenViews {
    return entry(
      entry(this.seen, place, () => new Map()),
      tool,
      () => this.newSeenViews(tool),
    );
  }

  private readersOf(changed: readonly string[] | undefined): readonly Tool[] {
    return changed?.flatMap((key) => this.readers.get(key) ?? []) ?? this.tools;
  }

  /**
   * The tools that are worth calling again once some keys have changed: those that read one of the keys, and those that
   * write a key which some tool reads together with one. Any other would show only what it showed before the change.
   */
  affectedBy(changed: readonly string[]): Set<Tool> {
    const readers = this.readersOf(changed);
    const writers = readers.flatMap((tool) => this.keysOf(tool)).flatMap((key) => this.writers.get(key) ?? []);
    return new Set([...readers, ...writers]);
  }

  /** The keys in which a state may differ from the first that a context had. Undefined if the state is that first. */
  keysToCompare({ key }: Context, userdata: Fields): string[] | undefined {
    const first = entry(this.firsts, key, () => userdata);
    return this.seen.has(key)
      ? [...new Set([...first.keys(), ...userdata.keys()])].filter((each) => first.get(each) !== userdata.get(each))
      : undefined;
  }

  /** Whether a state is worth following. `changed` has the keys that differ from a state that this context was offered before. */
  isNew({ key, session, tools }: Context, userdata: Userdata, changed?: readonly string[]): boolean {
    if (!this.seen.has(key)) return true;
    return this.readersOf(changed).some((tool) => {
      const view = this.viewOf(tool, userdata);
      return this.seenIn(session, tool).isNew(view) && (tools.has(tool) || this.seenIn(key, tool).isNew(view));
    });
  }

  add({ key, session, tools }: Context, userdata: Userdata, changed?: readonly string[]): void {
    entry(this.seen, key, () => new Map());
    for (const tool of this.readersOf(changed))
      this.seenIn(tools.has(tool) ? session : key, tool).add(this.viewOf(tool, userdata));
  }
}
