// What an editor offers for values that may be anything, such as a JSON Schema. Only the editor's features load this.
import type { Shape } from "../model/shape";
import type { Node } from "../syntax/node";
import { suggestForTalqing } from "./talqing/suggestions";

/** A value that is about to be written. */
export interface Slot {
  /** What is checked there. */
  readonly shape: Shape;
  /** Undefined for an item of an array. */
  readonly key: string | undefined;
  readonly parent: Node;
  /** The keys of a root that the project reads or writes. */
  keysInUse(root: string): string[];
}

/** A more detailed shape for a slot. Its fields and choices are offered, and never enforced. */
export type Suggest = (slot: Slot) => Shape | undefined;

export const SUGGESTERS: readonly Suggest[] = [suggestForTalqing];
