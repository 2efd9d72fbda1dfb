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
  /** When it has no value. */
  readonly empty?: string;
}

export interface Root {
  readonly name: string;
  readonly reach: Reach;
  /** What a message calls one of its keys. */
  readonly noun: string;
  readonly doc: string;
  /** When one of its keys has no value. */
  readonly empty?: string;
  readonly advice?: string;
  /** The keys that the platform itself supplies. */
  readonly fixed?: ReadonlyMap<string, FixedKey>;
  /** A key that is neither fixed nor declared is an `unknown-key`. */
  readonly closed?: boolean;
  /** It is a value by itself, with no keys. */
  readonly bare?: boolean;
  readonly secret?: boolean;
  /** Each of its values is text. */
  readonly text?: boolean;
  /** The settings may list its keys, in a field of its name, which this explains. */
  readonly listed?: string;
  /** Why the platform has no such keys, where that is on purpose. */
  readonly withheld?: ReadonlyMap<string, string>;
}

/** Where a string goes. */
export interface Place {
  readonly part: "url" | "query" | "header" | "body" | "value" | "prose" | "code" | "literal";
  /** What a message calls it: "the URL". */
  readonly label: string;
  /** The roots that have a value here. Where there are none, nothing is substituted. */
  readonly roots: readonly string[];
  /** Whether `{name}` is filled in here. */
  readonly slots?: boolean;
}

/** What happens to one token's value where it stands. The hover tells it, and the dry run does it. */
export interface Treatment {
  readonly keepsType: boolean;
  /** `form` writes a space as `+`. */
  readonly encoding: "none" | "percent" | "form";
  readonly stripsControls?: boolean;
  /** The white space around it goes. */
  readonly trims?: boolean;
  /** How a value that is not text is written. */
  readonly spell: (value: Value) => string;
  /** What there is in its stead when it has no value. */
  readonly missing: "null" | "empty" | "left out" | "dropped" | "literal" | "fails";
  /** The parts of this that the platform does not document. */
  readonly assumed?: { readonly encoding: boolean; readonly missing: boolean };
  /** What else is worth knowing there. */
  readonly note?: string;
}

/** The moments at which a platform may notice a mistake. */
export type Stage = "save" | "publish" | "agent publish";

/** Where a rename writes a key's new name, with text around it, since the old one must stay as it stands. */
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
  /** What it has for a token of another platform. Both are without their braces. */
  readonly foreignTokens?: ReadonlyMap<string, string>;
  /** What to do about `{name}` for an argument that is sent some other way: in the URL, and in the body. */
  readonly slotAdvice?: { readonly url: string; readonly body: string };
  /** What a key may be called, so that a token can read it. */
  readonly keyPattern: { readonly regex: RegExp; readonly wanted: string };
  /** The `given` of a scenario for one of its tools. */
  readonly given: ObjectShape;
  readonly scenarios: ScenarioTerms;
  /** The sentence that says what the platform does about a mistake. */
  consequence(stage: Stage, verdict?: "refuse" | "warn"): string;
  /** Why a key may not have a name that fits the pattern. */
  refusesKey?(root: string, key: string): string | undefined;
  /** How a key that is only implied is given a name of its own. */
  spellOut?(implied: Name): Addition;
  /** The arguments that the platform itself gives a tool, by the hook that runs it. */
  /** The strings of a scenario file that hold the name of an agent. */
  agentsNamedIn?(scenarioFile: Node | undefined): StringNode[];
  readonly hookArguments?: ReadonlyMap<string, readonly string[]>;
  /** The kinds of session that the settings may list, each with what it is. */
  readonly sessions?: ReadonlyMap<string, string>;
  /** The roots that a tool can never read, wherever in it. */
  unavailableRoots?(tool: Tool): readonly string[];
  treatment(read: Read): Treatment;
  /** What each step of a tool gets back, going by its code and by the replies in the tool's scenarios. */
  resultTypes?(tool: Tool, scenarioFile: Document | undefined): (step: Step) => Type;
}
