import type { Span } from "../syntax/node";
import type { FileEdits, InFile, Position, Refusal } from "./common";
import type { PreviewChoice } from "./preview";

/** What a discrepancy has for a value that is not there. */
export const NO_VALUE = "nothing";

/** A turn of a call. The first has the number 1. */
export interface TurnLabel {
  readonly number: number;
  /** The tool that the model calls. Undefined if the person speaks. */
  readonly tool?: string;
}

/** A message, with the turn that it is about in front. */
export const inTurn = (turn: TurnLabel | undefined, message: string): string =>
  turn ? `turn ${turn.number} (${turn.tool ?? "the person"}): ${message}` : message;

/** Two values, each as JSON or as `NO_VALUE`. */
export interface Discrepancy {
  readonly turn?: TurnLabel;
  readonly path: string;
  readonly expected: string;
  readonly actual: string;
  /** The same two, broken into lines for a diff. */
  readonly lines: { readonly expected: string; readonly actual: string };
}

/** A place in a tool's file, or in the file of its code. Both numbers count from 1. */
export interface PlaceInTool {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

/** One thing that is wrong in a scenario. It has the fields of a `Discrepancy` if a part of `expect` does not hold. */
export interface TestFailure extends Partial<Discrepancy> {
  readonly span: Span;
  readonly message: string;
  /** For a step that is named by its position: what stands there now. */
  readonly note?: string;
  /** Where the cause lies in a tool. */
  readonly inTool?: PlaceInTool;
}

export interface TestResult {
  /** Undefined for the one result of a file that cannot be run at all. */
  readonly id?: string;
  readonly name: string;
  /** The cause comes first. */
  readonly failures: readonly TestFailure[];
  /** An update would make the scenario pass. */
  readonly updatable?: boolean;
}

export interface ListedScenario {
  /** Stays the same when other scenarios come and go. */
  readonly id: string;
  readonly name: string;
  readonly line: number;
}

/** A result whose places in tools have URIs. */
export interface EditorResult extends Omit<TestResult, "failures"> {
  readonly failures: readonly (Omit<TestFailure, "inTool"> & {
    readonly inTool?: { readonly uri: string; readonly start: Position };
  })[];
}

/** How often scenarios ran each operation of a file of tools. */
export interface FileCoverage {
  readonly uri: string;
  readonly operations: readonly { readonly start: Position; readonly end: Position; readonly runs: number }[];
}

/** Some scenarios of a file, or all. */
type Chosen = InFile & { readonly ids?: readonly string[] };

/** Why a run cannot be saved as a scenario. */
export interface Unsaved extends Refusal {
  /** The names of the panel's inputs that need a value first. */
  readonly fields?: readonly string[];
  /** For a call, the turn of its transcript that has those inputs. */
  readonly turn?: number;
}

export interface SaveChoice extends PreviewChoice {
  /** The run takes the place of the scenario that has its name. */
  readonly replace?: boolean;
}

export interface TestingRequests {
  "tooldef/saveScenario": [InFile & SaveChoice & { readonly name: string }, FileEdits | Unsaved];
  "tooldef/scenarios": [InFile, ListedScenario[] | null];
  "tooldef/runScenarios": [
    Chosen,
    { readonly results: readonly EditorResult[]; readonly coverage: readonly FileCoverage[] },
  ];
  /** `notice` warns of each failure and each missing value that was recorded. */
  "tooldef/updateScenarios": [Chosen, (FileEdits | Refusal) & { readonly notice?: string }];
  /** The operations of a file of tools, none of them run. */
  "tooldef/operations": [InFile, FileCoverage | null];
}
