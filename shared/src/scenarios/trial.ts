// One run of a scenario, and all that is wrong with it.
import type { Dialect } from "../model/dialect";
import type { Step } from "../model/document";
import { type Fields, isList } from "../model/value";
import type { Run } from "../run/run";
import type { ExternalCall } from "../run/world";
import { field, membersOf, type Node, type Span, spanOf, wholeOf } from "../syntax/node";
import { counted, tick } from "../text/words";
import { fitsCall } from "./reply-key";
import type { Scenario } from "./scenario";
import type { Setup } from "./setup";
import type { ToolKeys } from "./tool-keys";
import type { Exchange } from "./world";

export interface Trial {
  readonly scenario: Scenario;
  readonly dialect: Dialect;
  readonly steps: ReadonlyMap<string, Step>;
  readonly keys: () => ToolKeys;
  readonly setup: Setup;
  readonly run: Run;
  readonly exchanges: readonly Exchange[];
}

export interface TrialFault {
  readonly span: Span;
  readonly message: string;
}

export const headOfScenario = ({ node }: Scenario): Span => spanOf(field(node, "name") ?? node);

/** The platform turned the call down before its first step. */
export const neverStarted = ({ ok, steps }: Run): boolean => !ok && steps.length === 0;

function callText(call: ExternalCall): string {
  if ("request" in call) return `${call.request.method} ${call.request.url.value}`;
  return "method" in call ? `${call.kind} ${call.method}` : call.kind;
}

/** Says which reply each of some calls lacks. */
export function lackingReplies(
  { scenario, keys: toolKeys, exchanges }: Trial,
  calls: readonly ExternalCall[],
): TrialFault[] {
  const replies = field(scenario.node, "replies");
  const keys = new Map(exchanges.map(({ call, key }) => [call, key]));
  return calls.map((call) => {
    const list = field(replies, keys.get(call) ?? "");
    const advice = list
      ? `The list under ${tick(list.key.value)} has run out`
      : `Add ${JSON.stringify(toolKeys().keyFor(call))} to \`replies\``;
    const span = spanOf((list ?? replies)?.key ?? headOfScenario(scenario));
    return { span, message: `no reply fits ${callText(call)}. ${advice}` };
  });
}

/** The calls whose reply a verdict would have to guess. Without `replies`, a request that nothing builds on succeeds. */
export function callsInNeed({ setup, run }: Trial, expect: Fields): ExternalCall[] {
  const builtOn = new Set(run.steps.filter(({ assumed }) => assumed).map(({ path }) => path));
  const isResultSeen = expect.has("model") && isList(run.model);
  return run.unanswered.filter(
    ({ kind, path }) =>
      kind === "fetch" || builtOn.has(path) || (setup.replies !== undefined && (kind === "http" || isResultSeen)),
  );
}

function whyUnasked(key: string, exchanges: readonly Exchange[]): string {
  const taken = exchanges.find(({ call }) => fitsCall(key, call));
  if (!taken) return "";
  return taken.key === undefined
    ? `: \`results\` answers step ${taken.call.path} first`
    : `: ${tick(taken.key)} stands before it, and fits too`;
}

export function unaskedReplies({ scenario, exchanges }: Trial): TrialFault[] {
  const turns = new Map<string | undefined, number>();
  for (const { key } of exchanges) turns.set(key, (turns.get(key) ?? 0) + 1);
  return membersOf(field(scenario.node, "replies")).flatMap((member) => {
    const key = member.key.value;
    const asked = turns.get(key);
    if (!asked)
      return { span: spanOf(member.key), message: `nothing asked for ${tick(key)}${whyUnasked(key, exchanges)}` };
    const spare: Node | undefined = member.type === "array" ? member.children[asked] : undefined;
    const message = `${tick(key)} has ${member.children.length} replies, and was asked ${counted(asked, "time")}`;
    return spare ? { span: wholeOf(spare), message } : [];
  });
}

/** What else the run had to guess, such as the result of code that the sandbox cannot run. */
export function guessIn({ scenario, run }: Trial): TrialFault[] {
  const guess = run.steps.find(({ assumed }) => assumed)?.assumption;
  return guess ? [{ span: headOfScenario(scenario), message: `it would have to be assumed that ${guess}` }] : [];
}
