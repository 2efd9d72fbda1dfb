// How a platform's tools look in the preview panel.
import type { Step, Tool } from "../model/document";
import type { Fields, Value } from "../model/value";
import type { Caption } from "../protocol/preview";
import type { RunTarget } from "../run/runner";

/** The `origin` of a fallback that a dry run invents, and that must never be sent for real. */
export const MADE_UP = "made up";

/** What a platform knows of one value of a run, beyond what a schema or a scenario says. */
export interface Preset {
  /** The value that the run uses if none is given, and where it comes from. Without `value`, the run leaves it missing. */
  readonly fallback?: { readonly value?: string; readonly origin: string };
  readonly choices?: readonly Value[];
  /** The setting decides which other values a run has, so the form opens with it. */
  readonly comesFirst?: boolean;
  /** The value follows from other values, and so needs no field. */
  readonly derived?: boolean;
}

export interface PreviewProvider {
  /** For a step that has no request of its own. */
  captionOf?(step: Step): Caption | undefined;
  /** Whether the model may leave an argument out, on a platform whose tools have no JSON Schema. */
  isOptional?(tool: Tool, argument: string): boolean;
  /** The presets, by the names that `--set` takes. A name with no dot is a setting of the whole run, and always has a field. */
  presetsOf(target: RunTarget, given: Fields): ReadonlyMap<string, Preset>;
}
