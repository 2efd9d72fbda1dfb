// Keeps the search small. A run depends only on the `userdata` keys that its tool reads: that is the tool's view.
// A state of a call is worth following only if it shows some tool a view that the tool has not had.
import { entry } from "../../../collections";
import type { Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import type { Value } from "../../../model/value";
import { keysReadBy } from "./reads";

/** A counter, or a list that grows, has no end of values. A tool that reads many keys has too many views to try all. */
export const VIEW_LIMITS = { valuesOfKey: 12, viewsOfTool: 48 };

/** Reads a key of `userdata`. */
export type Userdata = (key: string) => Value | undefined;

export class Views {
  /** The keys that had more values than are followed. */
  readonly endless = new Set<string>();
  private readonly keys = new Map<Tool, readonly string[]>();
  private readonly readers = new Map<string, Tool[]>();
  private readonly idsByText = new Map<string, number>();
  private readonly idsByValue = new Map<Value, number>();
  private readonly valuesOfKey = new Map<string, Set<number>>();
  /** By the context, which is all of a state besides its `userdata`. */
  private readonly seen = new Map<string, { views: Map<Tool, Set<string>>; values: Set<string> }>();

  /** `allKeys` are those that `userdata` can have. */
  constructor(
    private readonly tools: readonly Tool[],
    private readonly allKeys: readonly string[],
  ) {
    for (const tool of tools) for (const key of this.keysOf(tool)) entry(this.readers, key, () => []).push(tool);
  }

  keysOf(tool: Tool): readonly string[] {
    return entry(this.keys, tool, () => keysReadBy(tool, "userdata", this.allKeys));
  }

  /** A number that equal values share. */
  idOf(value: Value | undefined): number {
    if (value === undefined) return 0;
    return entry(this.idsByValue, value, () => entry(this.idsByText, jsonText(value), () => this.idsByText.size + 1));
  }

  viewOf(tool: Tool, userdata: Userdata): string {
    let view = "";
    for (const key of this.keysOf(tool)) view += `${this.idOf(userdata(key))} `;
    return view;
  }

  private isFollowed(key: string, id: number): boolean {
    const values = entry(this.valuesOfKey, key, () => new Set());
    if (values.size < VIEW_LIMITS.valuesOfKey) values.add(id);
    if (!values.has(id)) this.endless.add(key);
    return values.has(id);
  }

  /** Whether a state is worth following. `changed` has the keys that differ from a state that was followed in the same context. */
  isNew(context: string, userdata: Userdata, changed: readonly string[] = this.allKeys): boolean {
    const seen = this.seen.get(context);
    if (!seen) return true;
    return changed.some((key) => {
      const readers = this.readers.get(key);
      const id = this.idOf(userdata(key));
      if (!readers || !this.isFollowed(key, id)) return false;
      if (!seen.values.has(`${id} ${key}`)) return true;
      return readers.some((tool) => {
        const views = seen.views.get(tool) as Set<string>;
        return views.size < VIEW_LIMITS.viewsOfTool && !views.has(this.viewOf(tool, userdata));
      });
    });
  }

  add(context: string, userdata: Userdata, changed: readonly string[] = this.allKeys): void {
    const isFirst = !this.seen.has(context);
    const { views, values } = entry(this.seen, context, () => ({ views: new Map(), values: new Set<string>() }));
    for (const key of isFirst ? this.allKeys : changed) values.add(`${this.idOf(userdata(key))} ${key}`);
    for (const tool of isFirst ? this.tools : changed.flatMap((key) => this.readers.get(key) ?? []))
      entry(views, tool, () => new Set()).add(this.viewOf(tool, userdata));
  }
}
