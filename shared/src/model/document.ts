// What every file is lowered into. It points at nodes and holds no offsets into the file,
// so the parts that an edit did not touch stay true when the text around them moves.

import type { Edit } from "../syntax/edits";
import type { Node, Span, StringNode } from "../syntax/node";
import type { Syntax } from "../syntax/parse";
import type { NearMiss } from "../syntax/tokens";
import type { Dialect, Place, Root } from "./dialect";
import type { FileKind } from "./file-names";
import type { Finding } from "./finding";
import type { RequestTemplate } from "./request";
import type { Schema } from "./schema";
import type { Shape } from "./shape";
import type { Type } from "./type";

/** A string with a brace in it, or the source of a code operation. */
export interface Template {
  readonly node: StringNode;
  readonly place: Place;
  /** Lowering sets these three lists, since each read points back at its template. */
  reads: readonly Read[];
  /** Tokens that are not substituted here, and so are plain text. */
  inert: readonly Read[];
  misses: readonly NearMiss[];
}

/** A use of a value. Its offsets are into the decoded string. */
export interface Read extends Span {
  readonly template: Template;
  /** `{{root.key}}`, `{key}`, `input.root.key`, or the `key` of `const { key } = input.root`. */
  readonly form: "token" | "slot" | "code" | "shorthand";
  readonly root: string;
  /** The dialect's root of that name, if the root can be read in this form. */
  readonly known: Root | undefined;
  readonly path: readonly string[];
  readonly keyStart: number;
  /** The code assigns to this key itself, so the key may be there even if nothing declares it. */
  readonly assigned: boolean;
}

export interface About {
  /** Markdown: what declares or writes the key. */
  readonly origin: string;
  readonly type?: string;
  readonly description?: string;
}

/** A place where a key gets its name. */
export interface Name {
  readonly root: string;
  readonly key: string;
  readonly role: "declaration" | "write" | "mention";
  /** The string that holds the key, and where in its value the key starts. */
  readonly node: StringNode;
  readonly start: number;
  readonly about?: () => About;
  /** For a name in a scenario: the tool that it belongs to. That is a name in the file beside, or a place in any file. */
  readonly tool?: string | { readonly path: string; readonly index: number };
  /** For a published key: the path of its value in the operation's result. */
  readonly from?: string;
  /** For a key that a step sets: the JSON of its value. */
  readonly value?: Node;
  /** The key is only the end of a path into a reply. To rename it, add a `key` field. */
  readonly implied?: boolean;
  /** The value is sent even if no token reads it, so it is never unused. */
  readonly sent?: boolean;
  /** If the step fails, the run goes on without this key. */
  readonly optional?: boolean;
}

/** The keys that a tool declares for one root. */
export interface Declared {
  readonly names: ReadonlyMap<string, readonly Name[]>;
  /** Whether `names` has all the keys. A mistake in the list may hide some. */
  readonly complete: boolean;
  /** What a message calls the list: "`json_schema`". */
  readonly label: string;
  add?(key: string, text: string): Edit[];
}

/** An operation: the unit of lowering, and of reuse after an edit. */
export interface Step {
  readonly node: Node;
  readonly kind: string;
  /** The node of its `kind`. Undefined for a step that is a whole tool. */
  readonly kindNode?: Node;
  readonly templates: readonly Template[];
  readonly writes: readonly Name[];
  readonly branches: readonly Branch[];
  /** The request that the step sends. */
  readonly request?: RequestTemplate;
  /** A mistake hides what the step writes. */
  readonly writesAnything?: boolean;
  /** The roots of which the step may read any key. */
  readonly readsAll?: readonly string[];
  /** A few words for an outline or a chart. */
  readonly summary: () => string;
  /** The step has a result, which a scenario can supply. */
  readonly hasResult?: boolean;
  /** The dotted paths by which the step takes values from its result. */
  readonly resultPaths?: readonly StringNode[];
  /** The read whose presence the step tests. */
  readonly tests?: Read;
  readonly code?: Code;
  /** The id or name of the agent that the step hands the conversation to. */
  readonly handsOffTo?: StringNode;
  /** Set by the checker: the schedule whose local rules found nothing in this step. An edit replaces the step. */
  quietUnder?: object;
}

export interface Branch {
  readonly name: string;
  readonly node: Node;
  readonly steps: readonly Step[];
  /** The read that is sure to have a value in this branch. */
  readonly ensures?: Read;
}

/** The source of a code operation. */
export interface Code {
  readonly node: StringNode;
  /** The platform's compiled form of the source, which an edit of the source outdates. */
  readonly compiled?: Node;
  readonly parses: boolean;
  /** The roots that the handler's input has. */
  readonly roots: readonly string[];
  /** For a name that is being typed: `[root]` if the name is a key of that root, and `[]` if it is a root itself. */
  pathBefore(word: Span): readonly string[] | undefined;
  /** The fields that the code reads below a key, such as `total` in `input.userdata.quote.total`. */
  readonly fieldReads: readonly FieldRead[];
  /** Places where a key is computed, and so unknown. */
  readonly computed: readonly (Span & { readonly root: string })[];
  /** The secrets that the platform finds in the source. Each span is that of the name. */
  readonly secrets: readonly (Span & { readonly name: string })[];
  /** The code may call its own handler, with an input that it makes itself. */
  readonly callsItself?: boolean;
  /** The type that the handler returns, and whether each `return` has an object literal. */
  readonly returns?: { readonly type: Type; readonly literals: boolean };
  /** The handler's parameter, and the type that it is annotated with. */
  readonly parameter?: Span & { readonly annotation?: Span; readonly parenthesised: boolean };
  /** Finds the handler's parameter in another version of the source. */
  parameterIn(source: string): Code["parameter"];
}

/** A name that code looks up in a value of its input. Its offsets are into the source. */
export interface FieldRead extends Span {
  readonly root: string;
  /** The key, and then each field down to this one. */
  readonly path: readonly string[];
  readonly shorthand: boolean;
}

export interface Tool {
  readonly node: Node;
  /** A `part` has no name or schema. An agent's `prose` reads values as a tool of one step would. */
  readonly role: "stored" | "inline" | "part" | "operation" | "prose";
  readonly name?: StringNode;
  readonly id?: string;
  /** For an inline tool: the agent's hook that holds it. */
  readonly hook?: string;
  /** For a tool inside an inline task: the task's index in the agent's `tasks`. */
  readonly task?: number;
  /** The tool's texts that the model reads, and that may therefore name a tool. */
  readonly guidance?: () => readonly StringNode[];
  readonly steps: readonly Step[];
  readonly declared: ReadonlyMap<string, Declared>;
  /** The JSON Schema of the tool's arguments. */
  readonly schema?: Schema;
}

/** What the project's index and the editor's features need of an agent. Its dialect's own type has the rest. */
export interface Agent {
  readonly node: Node;
  readonly name?: StringNode;
  readonly id?: string;
  /** The agents that are written inside it. Each has tools and variables of its own. */
  readonly tasks?: readonly Agent[];
  /** Its index in its parent's `tasks`, if it is an inline task. */
  readonly task?: number;
  /** The keys that it declares, and those in text that is not checked. */
  readonly names?: readonly Name[];
  /** The tools that the platform makes for it, each with the string that it is named after. */
  readonly generated?: readonly { readonly name: string; readonly node: StringNode }[];
  /** The settings that checks of other files depend on, as plain data. Only its dialect reads them. */
  readonly traits: object;
  /** The default values of its variables. */
  readonly defaults: readonly (readonly [key: string, text: string])[];
  /** The ids or names of the agents that its own settings hand off to. */
  readonly handsOffTo?: readonly StringNode[];
  /** The stored tools that it refers to, by id or by name. */
  readonly links: readonly { readonly id: StringNode; readonly hook?: string }[];
  /** The ids or names of the stored tasks that it can start. */
  readonly taskLinks?: readonly StringNode[];
}

export interface Content {
  readonly tools: readonly Tool[];
  readonly agent?: Agent;
  /** Keys that are named outside any tool. A file of scenarios has many, and no check needs them. */
  readonly names?: () => readonly Name[];
}

export interface Document extends Content {
  readonly path: string;
  /** The kind of file, going by its name. */
  readonly kind: FileKind;
  readonly syntax: Syntax;
  readonly shape: Shape;
  readonly dialect?: Dialect;
  /** The faults of structure that lowering found. */
  readonly findings: readonly Finding[];
}

/** Calls `visit` on each step of a tree, in the order of the file. */
export function eachStep(steps: readonly Step[], visit: (step: Step) => void): void {
  for (const step of steps) {
    visit(step);
    for (const branch of step.branches) eachStep(branch.steps, visit);
  }
}

/** The steps of a tool by their paths, such as `1.then.0`, in the order of the file. */
export function stepsByPath(tool: Tool): Map<string, Step> {
  const found = new Map<string, Step>();
  const add = (steps: readonly Step[], prefix: string) =>
    steps.forEach((step, index) => {
      found.set(prefix + index, step);
      for (const branch of step.branches) add(branch.steps, `${prefix}${index}.${branch.name}.`);
    });
  add(tool.steps, "");
  return found;
}

export const readsOf = (step: Step): Read[] => step.templates.flatMap(({ reads }) => reads);

/** The tools that can be run, which an agent's prose cannot. */
export const runnableTools = (document: Document): Tool[] => document.tools.filter(({ role }) => role !== "prose");

/** Whether a tool is the greeting and prompt of an agent, and not of an inline task. */
export const isAgentsOwn = ({ role, task }: Tool): boolean => role === "prose" && task === undefined;
