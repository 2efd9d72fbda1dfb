// Faults in what is said and sent: gaps, lost filters, and text such as `undefined` that code has made.
import {
  filledAround,
  gapFault,
  gapsIn,
  isMissing,
  isReadByProgram,
  nameOfRead,
  sentText,
} from "../../../../explore/gaps";
import { type Fault, inputsOf, isLookUp, type Outcome, stepsOf } from "../../../../explore/outcome";
import { type Read, readsOf, type Step } from "../../../../model/document";
import { readSpan, standsAlone } from "../../../../model/spans";
import { isList, scalarsIn, type Value } from "../../../../model/value";
import { clip, tick } from "../../../../text/words";
import { writesOf } from "../../call";
import { isKind } from "../../operations";
import { toldToModel } from "../../tool/outcome";
import { isPhoneKey } from "../reads";
import { codeSpan, fetchSpan, type JudgedStep, quoted } from "./step";

/** A query value of one of these names shapes the reply, and selects nobody's records. */
const NO_FILTER =
  /^(?:page|cursor|after|offset|limit|sort|lang|locale|currency|units|tz|time_?zone|format)(?:_?(?:token|size|by|code|uage))?$|^order_?by$|cursor$/i;

const JUNK =
  /\bundefined\b|\bNaN\b|\[object Object\]|\bInvalid Date\b|(?<=[a-z\d])undefined|undefined(?=[a-z\d])|%5Bobject(?:%20|\+)Object%5D|\[object%20Object\]|Invalid%20Date/;

/** Whether the person hears the text that a token stands in. */
function isSpoken({ template: { node } }: Read, step: Step, { tool }: Outcome): boolean {
  if (tool.role === "prose") return node.key?.value !== "prompt";
  return isKind(step, "say") || (isKind(step, "handoff") && node === step.config.message);
}

function adviceFor(read: Read, value: Value | undefined, { tool }: Outcome): string {
  const name = tick(nameOfRead(read));
  if (tool.role === "prose")
    return read.template.node.key?.value === "greeting"
      ? `Word the text so that it needs no ${name}, or store a default in \`on_enter\` first.`
      : `The text is filled in with the prompt, before \`on_enter\` or any tool runs. Word it so that it needs no ${name}.`;
  if (read.root === "args" && isMissing(value))
    return `Require ${tick(read.path.join("."))}, or test ${name} with \`exists\` first.`;
  return `Test ${name} with \`exists\` first.`;
}

/** What becomes of a token's text. Undefined if the text is neither heard nor sent. */
function whereItGoes(read: Read, { step, record }: JudgedStep, outcome: Outcome): string | undefined {
  if (isSpoken(read, step, outcome))
    return record.failure ? undefined : `the person hears ${quoted(filledAround(read, record))}`;
  return record.sent.length > 0 && step.request ? sentText(read, record) : undefined;
}

/** Code such as `isRush ? "with priority" : ""`. */
const OPTIONAL_PHRASE = /\?\s*["'`].*["'`]\s*:\s*(?:""|'')|\?\s*(?:""|'')\s*:\s*["'`]/;

/** Whether a token is empty on purpose. Branches never rejoin, so code is the usual way to make a phrase optional. */
function isMeantToBeEmpty(read: Read, value: Value | undefined, outcome: Outcome): boolean {
  // An agent may have no notice to give.
  if (read.root === "recording") return true;
  if (isMissing(value) || isReadByProgram(read)) return false;
  const writer = stepsOf(outcome).findLast(({ record }) =>
    record.published?.some(({ store, key }) => store === read.root && key === read.path[0]),
  );
  return OPTIONAL_PHRASE.test(writer?.step.code?.node.value ?? "");
}

export function gapFaults(judged: JudgedStep, outcome: Outcome): Fault[] {
  const { record, index } = judged;
  return gapsIn(record, outcome).flatMap((read) => {
    const value = record.values.get(read);
    const what = !isMeantToBeEmpty(read, value, outcome) && whereItGoes(read, judged, outcome);
    return what ? gapFault(read, index, what, adviceFor(read, value, outcome)) : [];
  });
}

export function lostFilters({ record, index }: JudgedStep, { exchanges }: Outcome): Fault[] {
  const call = exchanges.find((each) => each.call.path === record.path)?.call;
  return [...record.values].flatMap(([read, value]): Fault | [] => {
    const name = read.template.node.key?.value ?? "";
    const isLost = read.template.place.part === "query" && standsAlone(read) && isMissing(value);
    if (!call || !isLost || !(read.root === "userdata" || isPhoneKey(read)) || NO_FILTER.test(name)) return [];
    const effect = isLookUp(call) ? "the reply has everybody's records" : "nothing says whose records it is for";
    return {
      code: "lost-filter",
      span: readSpan(read),
      what: `this request is sent without ${tick(name)}, so ${effect}`,
      advice: `Test ${tick(nameOfRead(read))} with \`exists\` first.`,
      index,
      missing: [read],
    };
  });
}

const textsIn = (value: Value | undefined) => scalarsIn(value).filter((each) => typeof each === "string");

/** The texts with junk in them that a step's code made, and did not get from elsewhere or spell out itself. */
function junkIn(texts: readonly string[], source: string, outcome: Outcome): string[] {
  return texts.filter((text) => {
    const [junk] = JUNK.exec(text) ?? [];
    if (!junk || (text !== "undefined" && source.includes(text))) return false;
    return !inputsOf(outcome).includes(junk);
  });
}

function around(text: string): string {
  const start = Math.max(0, text.search(JUNK) - 24);
  return tick(clip(start > 0 ? `…${text.slice(start)}` : text, 58));
}

const JUNK_ADVICE = "Handle the missing or mistyped value in the code.";

/** `NaN`, and junk in a code step's text. The finding stands on the first token that passes it on, or else on the code. */
export function junkFaults(judged: JudgedStep, outcome: Outcome, later: readonly JudgedStep[]): Fault[] {
  const { step, record, index } = judged;
  if (!step.code) return [];
  const source = step.code.node.value;
  const missing = readsOf(step);
  const fault = (what: string, spoils: boolean, span = codeSpan(step)): Fault[] => [
    { code: "gap-in-text", span, what, advice: JUNK_ADVICE, index, spoils, missing },
  ];
  if (record.notANumber !== undefined)
    return fault(
      `this code returns \`NaN\`${record.notANumber && ` as ${tick(record.notANumber)}`}, which arrives as \`null\``,
      true,
    );

  for (const [at, { url, headers, body }] of record.sent.entries()) {
    const [sent] = junkIn([url, ...headers.values(), body].flatMap(textsIn), source, outcome);
    if (sent !== undefined)
      return fault(`this code sends a request with ${around(sent)} in it`, false, fetchSpan(judged, at));
  }

  const made = junkIn(textsIn(record.result), source, outcome);
  if (made.length === 0) return [];
  const hasJunk = (value: Value | undefined) => textsIn(value).some((text) => made.some((each) => text.includes(each)));
  const spoils = writesOf(outcome.run).some(([, value]) => hasJunk(value));
  for (const each of later) {
    const [read] =
      [...each.record.values].find(([token, value]) => hasJunk(value) && whereItGoes(token, each, outcome)) ?? [];
    const advice = "The text comes from code, which has met a missing or mistyped value. Handle that there.";
    if (read)
      return [{ ...gapFault(read, each.index, whereItGoes(read, each, outcome) as string, advice), missing, spoils }];
  }
  const isTold = (toldToModel(step) && isList(outcome.run.model)) || outcome.run.effects.some(hasJunk);
  return spoils || isTold ? fault(`this code returns ${around(made[0] as string)}`, spoils) : [];
}
