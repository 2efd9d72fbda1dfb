// Which requests of a run had no reply, and which replies no request asked for.
import { type Fields, isList } from "../../model/value";
import type { Run } from "../../run/run";
import type { ExternalCall } from "../../run/world";
import { field, spanOf, wholeOf } from "../../syntax/node";
import { counted, tick } from "../../text/words";
import { fitsCall, widenedKey } from "../reply-key";
import { headOfSection, type Problem, type Section } from "../scenario";
import { keysOf, runsOf, type Stage, type TestRun, type ToolRun } from "../test-run";
import type { Exchange } from "../world";

/** A key of `replies` that nothing asked for, or whose list has entries left over. */
export interface UnusedReply extends Problem {
  readonly key: string;
  readonly asked: number;
  /** Another key answered a request that this one fits. */
  readonly isShadowed?: boolean;
  /** The key with `**`, if it fits a request only then. */
  readonly widened?: string;
}

export function callText(call: ExternalCall): string {
  if ("request" in call) return `${call.request.method} ${call.request.url.value}`;
  return "method" in call ? `${call.kind} ${call.method}` : call.kind;
}

/** The calls that had no reply, though code reads it or the step publishes from it. */
export function callsWithGuessedReply({ steps, unanswered }: Run): ExternalCall[] {
  const assumed = new Set(steps.flatMap(({ assumed, path }) => (assumed ? path : [])));
  return unanswered.filter(({ kind, path }) => kind === "fetch" || assumed.has(path));
}

/** The calls that fail the scenario for lack of a reply. Other calls that have no reply succeed with an empty one. */
export function callsNeedingReply({ scenario }: TestRun, { section }: Stage, { run, label }: ToolRun): ExternalCall[] {
  const guessed = new Set(callsWithGuessedReply(run));
  const isStrict = !scenario.call && section.replies !== undefined;
  const isResultSeen = !label && section.expect?.has("model") && isList(run.model) && (isStrict || scenario.call);
  return run.unanswered.filter((call) => guessed.has(call) || isResultSeen || (isStrict && call.kind === "http"));
}

const starAdvice = (key: string, widened: string) =>
  `\`*\` stays within one segment of the path, so ${tick(key)} must be ${tick(widened)} to fit`;

/** Says which reply a call lacks, and what to write. */
export function missingReply({ scenario }: TestRun, { section }: Stage, toolRun: ToolRun, call: ExternalCall): Problem {
  const { key, source } = toolRun.exchanges.find((each) => each.call === call) ?? {};
  const sections = [section, scenario];
  const holder = sections.find(({ replies }) => replies === source && source) ?? section;
  const replies = field(holder.node, "replies");
  const span = spanOf((field(replies, key ?? "") ?? replies)?.key ?? headOfSection(section));
  const [narrow] = sections
    .flatMap(({ replies }) => [...(replies?.keys() ?? [])])
    .flatMap((each) => {
      const widened = widenedKey(each, [call]);
      return widened ? starAdvice(each, widened) : [];
    });
  const advice =
    key === undefined
      ? `Add ${JSON.stringify(keysOf(toolRun).keyFor(call))} to \`replies\`${narrow ? `. Note that ${narrow}` : ""}`
      : `The list under ${tick(key)} has run out`;
  return { span, message: `no reply fits ${callText(call)}. ${advice}` };
}

/**
 * The calls that a key with `**` could answer without making another key useless: those that have no key, and those
 * whose key stands later and answers something else too.
 */
function callsLeftFor(key: string, keys: readonly string[], exchanges: readonly Exchange[]): ExternalCall[] {
  const wide = key.replace(/\*+/g, "**");
  const stillUsed = new Set(exchanges.flatMap((each) => (fitsCall(wide, each.call) ? [] : each.key)));
  const later = new Set(keys.slice(keys.indexOf(key) + 1).filter((each) => stillUsed.has(each)));
  return exchanges.filter((each) => each.key === undefined || later.has(each.key)).map(({ call }) => call);
}

function whyUnused(key: string, replies: Fields, exchanges: readonly Exchange[]) {
  const taken = exchanges.find(({ call }) => fitsCall(key, call));
  if (taken?.key !== undefined) return { isShadowed: true, why: `: ${tick(taken.key)} comes before it, and fits too` };
  if (taken) return { why: `: \`results\` answers step ${taken.call.path} first` };
  const widened = key.includes("*") ? widenedKey(key, callsLeftFor(key, [...replies.keys()], exchanges)) : undefined;
  return { widened, why: widened ? `: ${starAdvice(key, widened)}. \`tooldef test --update\` writes that` : "" };
}

function countsByKey(replies: Fields, exchanges: readonly Exchange[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { key, source } of exchanges) if (source === replies) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export function unusedReplies(test: TestRun, section: Section): UnusedReply[] {
  const { replies, node } = section;
  if (!replies) return [];
  const runs = section === test.scenario ? runsOf(test) : test.stages.find((each) => each.section === section)?.runs;
  const exchanges = (runs ?? []).flatMap((each) => each.exchanges);
  const counts = countsByKey(replies, exchanges);
  return [...replies].flatMap(([key, written]): UnusedReply[] => {
    const [asked = 0, member] = [counts.get(key), field(field(node, "replies"), key)];
    if (asked === 0) {
      const { why, ...rest } = whyUnused(key, replies, exchanges);
      const span = member ? spanOf(member.key) : headOfSection(section);
      return [{ key, asked, span, message: `nothing asked for ${tick(key)}${why}`, ...rest }];
    }
    if (!isList(written) || written.length <= asked) return [];
    const message = `${tick(key)} has ${written.length} replies, and was asked ${counted(asked, "time")}`;
    return [{ key, asked, span: wholeOf(member?.children[asked] ?? node), message }];
  });
}
