// How another feature adds a button to the panel. The panel shows it for a tool's run that has a request.
import type { Edits, Preview, PreviewChoice } from "#protocol";

/** The run that the panel shows when the button is pressed. */
export interface ShownRun {
  readonly uri: string;
  /** Has the clock of the run, so the server can repeat it. */
  readonly choice: PreviewChoice;
  readonly preview: Preview;
  /** Types values into the form, by the names of its inputs. False if the panel has moved on to another run. */
  setValues(values: Edits): Promise<boolean>;
  /** Does what **Save as scenario** does. */
  save(): Promise<void>;
}

export interface PanelAction {
  readonly title: string;
  /** Asked each time that the panel is drawn. */
  isOffered?(): boolean;
  run(shown: ShownRun): Promise<void>;
}
