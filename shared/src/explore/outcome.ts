// What the search works with: a run that it tried, and a fault that it saw in one.
import type { Document, Read, Step, Tool } from "../model/document";
import type { Fix } from "../model/finding";
import { jsonText } from "../model/print";
import { isStandIn, type Value } from "../model/value";
import type { RunStep } from "../run/run";
import type { ExternalCall } from "../run/world";
import { stepAt, type ToolRun } from "../scenarios/test-run";
import type { Node, Span } from "../syntax/node";
import { bodyOf } from "./replies";

/** A tool, and the file that holds it. */
export type Placed = Pick<ToolRun, "document" | "tool">;

/** One way in which a run differs from its sample. A `slot` tells an external call from the others of its run. */
export type Change =
  | { readonly kind: "left-out"; readonly path: readonly string[] }
  | { readonly kind: "choice"; readonly path: readonly string[]; readonly value: Value }
  | { readonly kind: "fails"; readonly slot: string; readonly key: string }
  /** `reply` is the whole reply, with the list at `path` emptied. `key` names the call as `replies` would. */
  | {
      readonly kind: "empty";
      readonly slot: string;
      readonly key: string;
      readonly path: readonly string[];
      /** The list is a part of a record, such as an order's items, and does not hold the look-up's matches. */
      readonly isDeep: boolean;
      readonly reply: Value;
    }
  /** `label` is the time as a person would say it, such as "17:00" or "Sunday". */
  | { readonly kind: "hour" | "day"; readonly now: string; readonly label: string }
  /** Any other value of `given`. `clause` says it in a sentence, as in "the visitor is anonymous". */
  | { readonly kind: "given"; readonly clause: string };

/** One run of a tool that the search tried, or replayed. */
export interface Outcome extends ToolRun {
  readonly isHook: boolean;
  /** The name of the scenario that its values come from. */
  readonly sample?: string;
  /** Where that scenario fails, although it does not expect to. */
  readonly sampleFailsAt?: Node;
  readonly changes: readonly Change[];
  /** The same run without its last change. */
  readonly baseline?: Outcome;
}

/** Something in a run that its author would not want. */
export interface Fault {
  readonly code: string;
  readonly span: Span;
  /** What happens, as the end of a sentence: "this request goes to `/bookings//cancel`". */
  readonly what: string;
  /** A sentence that says what to do. */
  readonly advice: string;
  /** The index of the step at fault, in the run's steps. */
  readonly index: number;
  /** The reads at that step which had no value. */
  readonly missing?: readonly Read[];
  /** The run stores junk or a secret, so later faults would only follow from this one. */
  readonly spoils?: boolean;
  /** Whether a replay shows the fault. Left out, the replay must have a fault of the same code and place. */
  recursIn?(replay: Outcome): boolean;
}

export const idOfFault = ({ path }: Pick<Document, "path">, { code, span }: Pick<Fault, "code" | "span">): string =>
  `${code} ${span.start} ${path}`;

/** A fault that a replay has shown, with the scenario that was replayed. */
export interface Discovery {
  readonly document: Document;
  readonly code: string;
  readonly span: Span;
  readonly message: string;
  readonly fixes?: () => readonly Fix[];
  /** The file of the agent or the tool that the scenario runs, and the tool if it runs one. */
  readonly subject: string;
  readonly tool?: string;
  readonly scenario: ReadonlyMap<string, Value>;
}

/** Each step of a run, with the operation that it ran. */
export const stepsOf = (outcome: ToolRun): { record: RunStep; step: Step; index: number }[] =>
  outcome.run.steps.map((record, index) => ({ record, step: stepAt(outcome, record.path) as Step, index }));

/** The steps that a run went through, and which of them failed. */
export const pathOf = ({ run }: ToolRun): string =>
  run.steps.map(({ path, failure, branch }) => `${path}${failure ? "!" : (branch ?? "")}`).join(" ");

/** The calls whose replies a run uses, although no scenario gives them. */
export const callsWithUnknownReply = (run: ToolRun): ExternalCall[] =>
  run.exchanges.flatMap(({ call, reply }) => {
    const isUsed =
      call.kind === "fetch" ? reply === undefined : isStandIn(bodyOf(reply)) && stepAt(run, call.path)?.writes.length;
    return isUsed ? call : [];
  });

/** All that a run was given and got back, as JSON. A text that is not in there was made by the tool. */
export const inputsOf = ({ given, exchanges }: ToolRun): string =>
  jsonText([given, ...exchanges.map(({ reply }) => reply ?? null)]);

export const nameOfTool = ({ name }: Tool): string | undefined => name?.value;

/** A request that reads, as opposed to one that writes. */
export function isLookUp(call: ExternalCall): boolean {
  if (!("request" in call)) return false;
  const { method, url } = call.request;
  const path = String(url.value).replace(/^[^/]*\/\/[^/]*|[?#].*$/gs, "");
  return method === "GET" || (method === "POST" && /search|query|list|graphql/i.test(path));
}
