// The reply to each call of a run, as fields of the preview's form.
import { type Step, stepsByPath } from "../../model/document";
import { jsonText } from "../../model/print";
import { dig } from "../../model/value";
import type { Input, InputGroup } from "../../protocol/preview";
import { INDENT } from "../../run/describe";
import { valueOfJson } from "../../run/json";
import type { ExternalCall, Reply } from "../../run/world";
import { type Exchange, replyOf } from "../../scenarios/world";
import { callNamer, replyPrefix, SUCCEEDS } from "./replies";
import type { Selection } from "./selection";
import { typedText } from "./typed-text";

const NO_ANSWER = "no answer";
const STATUSES = [
  "200 OK",
  "201 Created",
  "400 Bad Request",
  "401 Unauthorized",
  "404 Not Found",
  "429 Too Many Requests",
  "500 Server Error",
  "503 Unavailable",
];

type Part = Omit<Input, "origin">;

function statusPart(call: ExternalCall, reply: Reply | undefined): Part {
  const choices = [...("request" in call ? STATUSES : [SUCCEEDS]), NO_ANSWER];
  const status = String(reply?.status ?? 200);
  const value =
    reply?.error ?? (status === "200" ? choices[0] : choices.find((each) => each.startsWith(status))) ?? status;
  return { name: "status", label: "status", value, state: "given", choices };
}

function bodyParts(reply: Reply | undefined, writes: Step["writes"], standIns: boolean): Part[] {
  const text = reply?.text ?? (reply?.body === undefined ? undefined : jsonText(reply.body, INDENT));
  const body = reply?.text === undefined ? reply?.body : valueOfJson(reply.text);
  const lacking = standIns || !reply ? "stand-in" : "absent";
  const stored = writes.flatMap(({ root, key, from }): Part[] => {
    if (!from) return [];
    const value = dig(body, from.split("."));
    return [
      {
        name: `body.${from}`,
        label: from,
        storedAs: `${root}.${key}`,
        description: `Stored as \`${root}.${key}\``,
        value: value === undefined ? "" : typedText(value, valueOfJson),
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

export function replyGroups({ dialect, tool, edits, setup }: Selection, exchanges: readonly Exchange[]): InputGroup[] {
  const steps = stepsByPath(tool);
  const nameOf = callNamer(dialect, tool);
  return exchanges.flatMap(({ call, key, reply: written }) => {
    const title = nameOf(call);
    // Code needs no reply: it runs, unless a scenario stands in for it.
    if (call.kind === "code" && written === undefined) return [];
    const reply = written === undefined ? undefined : replyOf(written);
    const writes = call.kind === "fetch" ? [] : (steps.get(call.path)?.writes ?? []);
    const hasBody = call.kind !== "transfer" && reply?.error === undefined;
    const parts = [statusPart(call, reply), ...(hasBody ? bodyParts(reply, writes, setup.standIns) : [])];
    const isStated = key !== undefined || setup.results.has(call.path);
    const isPasted = edits.has(`${replyPrefix(title)}body`);
    const inputs = parts.map((part) => {
      const name = replyPrefix(title) + part.name;
      const lack = part.multiline ? "Paste a reply" : part.state === "absent" ? "not in the reply" : "stand-in";
      const origin = edits.has(name) ? "edited" : part.state !== "given" ? lack : reply ? "" : "assumed";
      return { ...part, name, origin, preset: isStated || (isPasted && !part.multiline) };
    });
    return { title, isReply: true, inputs };
  });
}
