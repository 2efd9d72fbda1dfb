// What a platform says about its tokens, as data. Nothing outside `dialects/` asks which platform it has.

import type { Node, Span, StringNode } from "../syntax/node";
import type { Scanner, TokenGrammar } from "../syntax/tokens";
import type { Document, Name, Read, Step, Tool } from "./document";
import type { ScenarioTerms } from "./scenario-terms";
import type { ObjectShape } from "./shape";
import type { Type } from "./type";
import type { Value } from "./value";

/**
 * How far a root's keys reach, which says who declares them, and what a rename touches:
 * the `platform` fixes them, the `tool` declares them, earlier operations of the `run` write them,
 * any tool of the `project` or its settings supply them, or the `agent` declares them.
 */
export type Reach = "platform" | "tool" | "run" | "project" | "agent";

/** The root that holds a tool's arguments, in any dialect. */
export const ARGUMENTS = "args";

export interface FixedKey {
  readonly doc: string;
  /** Says when the key has no value. */
  readonly empty?: string;
}

export interface Root {
  readonly name: string;
  readonly reach: Reach;
  /** What a message calls a key of this root. */
  readonly noun: string;
  readonly doc: string;
  /** Says when a key of this root has no value. */
  readonly empty?: string;
  readonly advice?: string;
  /** The keys that the platform itself supplies. */
  readonly fixed?: ReadonlyMap<string, FixedKey>;
  /** A key that is neither fixed nor declared is an `unknown-key`. */
  readonly closed?: boolean;
  /** The root is a value by itself, with no keys. */
  readonly bare?: boolean;
  readonly secret?: boolean;
  /** Every value of this root is text. */
  readonly text?: boolean;
  /** The doc of the settings field that lists this root's keys. Undefined if the settings cannot list them. */
  readonly listed?: string;
  /** Keys that the platform leaves out on purpose, each with the reason. */
  readonly withheld?: ReadonlyMap<string, string>;
}

/** Where a string goes. */
export interface Place {
  readonly part: "url" | "query" | "header" | "body" | "value" | "prose" | "code" | "literal";
  /** What a message calls the place: "the URL". */
  readonly label: string;
  /** The roots that have a value here. Where there are none, nothing is substituted. */
  readonly roots: readonly string[];
  /** Whether `{name}` is filled in here. */
  readonly slots?: boolean;
}

/** What happens to a token's value in its place. The hover describes it, and the dry run does it. */
export interface Treatment {
  readonly keepsType: boolean;
  /** `form` writes a space as `+`. */
  readonly encoding: "none" | "percent" | "form";
  readonly stripsControls?: boolean;
  /** White space around the value is removed. */
  readonly trims?: boolean;
  /** How a value that is not text is written. */
  readonly spell: (value: Value) => string;
  /** What stands in place of a token that has no value. */
  readonly missing: "null" | "empty" | "left out" | "dropped" | "literal" | "fails";
  /** The parts of this treatment that the platform does not document. */
  readonly assumed?: { readonly encoding: boolean; readonly missing: boolean };
  /** A further remark for the hover. */
  readonly note?: string;
}

/** The moments at which a platform may notice a mistake. */
export type Stage = "save" | "publish" | "agent publish";

/** Where a rename inserts a key's new name, and the text around it, when the old name must stay. */
export interface Addition extends Span {
  readonly before: string;
  readonly after: string;
}

export interface Dialect {
  readonly name: string;
  readonly grammar: TokenGrammar;
  readonly scan: Scanner;
  readonly roots: ReadonlyMap<string, Root>;
  /** Roots that have another name now. */
  readonly formerRoots?: ReadonlyMap<string, string>;
  /** For tokens of other platforms, this platform's token. Both are without their braces. */
  readonly foreignTokens?: ReadonlyMap<string, string>;
  /** Advice for a `{name}` in the URL, and in the body, whose argument is sent some other way. */
  readonly slotAdvice?: { readonly url: string; readonly body: string };
  /** What a key may be called, so that a token can read it. */
  readonly keyPattern: { readonly regex: RegExp; readonly wanted: string };
  /** The shape of a scenario's `given`. */
  readonly given: ObjectShape;
  readonly scenarios: ScenarioTerms;
  /** The sentence that says what the platform does about a mistake. */
  consequence(stage: Stage, verdict?: "refuse" | "warn"): string;
  /** Why the platform refuses a key whose name fits `keyPattern`, if it does. */
  refusesKey?(root: string, key: string): string | undefined;
  /** Where a rename writes the new name of a key that is only implied by a path. */
  spellOut?(implied: Name): Addition;
  /** The strings of a scenario file that hold the name of an agent. */
  agentsNamedIn?(scenarioFile: Node | undefined): StringNode[];
  /** The arguments that the platform itself gives a tool, by the hook that runs it. */
  readonly hookArguments?: ReadonlyMap<string, readonly string[]>;
  /** The kinds of session that the settings may list, each with what it is. */
  readonly sessions?: ReadonlyMap<string, string>;
  /** The roots that have no value anywhere in a tool. */
  unavailableRoots?(tool: Tool): readonly string[];
  treatment(read: Read): Treatment;
  /** What each step of a tool gets back, going by its code and by the replies in the tool's scenarios. */
  resultTypes?(tool: Tool, scenarioFile: Document | undefined): (step: Step) => Type;
}
