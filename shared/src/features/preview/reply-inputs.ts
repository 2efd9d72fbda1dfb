// The reply to each request of a run, as fields of the panel's form.
import { groupBy } from "../../collections";
import type { Step } from "../../model/document";
import { jsonText } from "../../model/print";
import { dig, valueOfJson } from "../../model/value";
import { type Input, type InputGroup, replyPrefix } from "../../protocol/preview";
import { INDENT } from "../../run/describe";
import type { ExternalCall, Reply } from "../../run/world";
import { type Exchange, replyOf } from "../../scenarios/world";
import type { Captions } from "./captions";
import { SUCCEEDS } from "./replies";
import type { Editable } from "./selection";
import { hasLines, typedText } from "./typed-text";

const NO_ANSWER = "no answer";
const STATUSES = [
  "200 OK",
  "201 Created",
  "204 No Content",
  "400 Bad Request",
  "401 Unauthorized",
  "404 Not Found",
  "409 Conflict",
  "429 Too Many Requests",
  "500 Server Error",
  "503 Unavailable",
];

type Part = Omit<Input, "origin">;

function statusPart(call: ExternalCall, reply: Reply | undefined): Part {
  const isRequest = "request" in call;
  const choices = [...(isRequest ? STATUSES : [SUCCEEDS]), NO_ANSWER];
  const status = String(reply?.status ?? 200);
  const value =
    reply?.error ?? (status === "200" ? choices[0] : choices.find((each) => each.startsWith(status))) ?? status;
  return { name: "status", label: "status", value, state: "given", choices, takesOtherText: isRequest };
}

function bodyParts(reply: Reply | undefined, writes: Step["writes"], standIns: boolean): Part[] {
  const text = reply?.text ?? (reply?.body === undefined ? undefined : jsonText(reply.body, INDENT));
  const body = reply?.text === undefined ? reply?.body : valueOfJson(reply.text);
  const lacking = standIns || !reply ? "stand-in" : "absent";
  const stored = writes.flatMap(({ root, key, from }): Part[] => {
    if (!from) return [];
    const value = dig(body, from.split("."));
    const typed = value === undefined ? "" : typedText(value, valueOfJson);
    return [
      {
        name: `body.${from}`,
        label: from,
        storedAs: `${root}.${key}`,
        description: `Stored as \`${root}.${key}\``,
        value: typed,
        multiline: hasLines(typed),
        state: value === undefined ? lacking : "given",
      },
    ];
  });
  const state = text === undefined ? "absent" : "given";
  return [
    ...new Map(stored.map((part) => [part.name, part])).values(),
    { name: "body", label: "whole body", value: text ?? "", state, multiline: true },
  ];
}

/** The title of each reply: its operation's caption. Requests that share a caption add the query that they send. */
function titlesOf(exchanges: readonly Exchange[], ids: readonly string[], captions: Captions) {
  const titles = exchanges.map(
    ({ call }, at) => (call.kind === "fetch" ? ids[at] : captions.get(call.path)?.title) ?? "",
  );
  const namesakes = groupBy(titles, String);
  return exchanges.map(({ call }, at) => {
    const title = titles[at] as string;
    const isShared = call.kind === "http" && namesakes.get(title)?.length !== 1;
    return isShared ? title + (/\?[^#]*/.exec(String(call.request.url.value)) ?? "") : title;
  });
}

export function replyGroups(
  { steps, edits, setup, replyIds }: Editable,
  all: readonly Exchange[],
  captions: Captions,
  cutOff?: ReadonlySet<string>,
): InputGroup[] {
  const isKept = (at: number) => !cutOff?.has((all[at] as Exchange).call.path);
  const exchanges = all.filter((_, at) => isKept(at));
  const ids = all
    .map(({ call }) => call)
    .map(replyIds.forRun())
    .filter((_, at) => isKept(at));
  const titles = titlesOf(exchanges, ids, captions);
  return exchanges.flatMap(({ call, key, reply: written }, at) => {
    const prefix = replyPrefix(ids[at] as string);
    // Code needs no reply: it runs, unless a scenario stands in for it.
    if (call.kind === "code" && written === undefined) return [];
    const reply = written === undefined ? undefined : replyOf(written);
    const writes = call.kind === "fetch" ? [] : (steps.get(call.path)?.writes ?? []);
    const isPasted = edits.has(`${prefix}body`);
    const hasBody = call.kind !== "transfer" && reply?.error === undefined;
    const parts = [statusPart(call, reply), ...(hasBody ? bodyParts(reply, writes, setup.standIns && !isPasted) : [])];
    const isStated = key !== undefined || setup.results.has(call.path);
    const inputs = parts.map((part) => {
      const name = prefix + part.name;
      const lack = part.name === "body" ? "Paste a reply" : part.state === "absent" ? "not in the reply" : "stand-in";
      const origin = edits.has(name) ? "edited" : part.state !== "given" ? lack : reply ? "" : "assumed";
      const preset = part.name !== "status" && (isStated || (isPasted && part.name !== "body"));
      return { ...part, name, origin, preset };
    });
    return { id: prefix, title: titles[at] as string, isReply: true, inputs };
  });
}
