// Which entries of `results` could be `replies`, and whether moving one is sure to change nothing.
import { entry, groupBy, once } from "../collections";
import type { Dialect } from "../model/dialect";
import { stepsByPath, type Tool } from "../model/document";
import { jsonText } from "../model/print";
import type { WrittenCall } from "../model/scenario-terms";
import { field, isObject, type Member, membersOf } from "../syntax/node";
import { reachOf } from "./reach";
import { splitReplyKey } from "./reply-key";
import { partOf, type Scenario } from "./scenario";
import { setupOf } from "./setup";
import { keyOf, writtenCalls } from "./written-calls";

/** All that is sure of the calls that a key fits: their method, and how they end. */
function endOf(key: string): { verb: string; end: string } {
  const { verb, target } = splitReplyKey(key);
  return { verb, end: target.replace(/\?.*/s, "").replace(/^.*\*/s, "") };
}

type End = ReturnType<typeof endOf>;

const mayOverlap = (a: End, b: End) => a.verb === b.verb && (a.end.endsWith(b.end) || b.end.endsWith(a.end));

interface Asker extends End {
  readonly path: string;
  readonly call: WrittenCall;
  readonly key: string;
}

/** The calls of one tool, which all its scenarios share. */
export class Calls {
  readonly all: readonly Asker[];
  readonly byPath: ReadonlyMap<string, readonly Asker[]>;
  readonly byKey: ReadonlyMap<string, readonly Asker[]>;
  readonly code: readonly { readonly path: string; readonly mayFetch: boolean }[];
  private readonly alone = new Map<Asker, boolean>();

  constructor(
    readonly tool: Tool,
    readonly dialect: Dialect,
  ) {
    const steps = [...stepsByPath(tool)];
    this.all = steps.flatMap(([path, step]) =>
      writtenCalls(step, dialect).map((call) => {
        const key = keyOf(call);
        return { path, call, key, ...endOf(key) };
      }),
    );
    this.byPath = groupBy(this.all, ({ path }) => path);
    this.byKey = groupBy(this.all, ({ key }) => key);
    this.code = steps.flatMap(([path, { code }]) =>
      code ? { path, mayFetch: code.node.value.includes("fetch") } : [],
    );
  }

  /** Whether its key is sure to fit no other call. */
  isAlone(own: Asker): boolean {
    return entry(this.alone, own, () => this.all.every((other) => other === own || !mayOverlap(own, other)));
  }
}

export interface Move {
  readonly member: Member;
  readonly key: string;
  /** It changes neither the run nor the verdict. Asked only when a fix is wanted. */
  isSure(): boolean;
}

export function movesIn(scenario: Scenario, calls: Calls): Move[] {
  const results = field(scenario.node, "results");
  const replies = field(scenario.node, "replies");
  if (replies && !isObject(replies)) return [];
  const taken = membersOf(replies).map(({ key }) => endOf(key.value));

  const setup = once(() => setupOf(scenario));
  const reach = once(() => reachOf(calls.tool, calls.dialect, setup(), partOf(scenario.node, "expect") ?? new Map()));
  const mayAsk = ({ path }: Asker) => reach().get(path) !== "never";
  const hasResult = ({ path }: { path: string }) => field(results, path) !== undefined;
  // With its first reply, a scenario needs one for every call.
  const isAnswered = once(
    () => !!replies || calls.all.every((each) => hasResult(each) || each.call.kind === "transfer" || !mayAsk(each)),
  );
  const mayFetch = once(() => calls.code.some((each) => each.mayFetch && !hasResult(each)));
  // In a value, these end a URL's path early, or take a part of it back. Code could make any value.
  const hasPlainValues = once(() => {
    const { given, results, replies = null } = setup();
    return calls.code.every(hasResult) && !/[?#]|\.\./.test(jsonText([given, results, replies]));
  });

  return membersOf(results).flatMap((member): Move[] => {
    const own = calls.byPath.get(member.key.value)?.find(({ call }) => call.kind !== "fetch");
    if (!own || !isObject(member) || taken.some((end) => mayOverlap(end, own))) return [];
    const { path, call, key } = own;
    if (calls.byKey.get(key)?.some((other) => other !== own && mayAsk(other)) || !mayAsk(own)) return [];
    const alwaysFits = () => call.kind !== "http" || call.target.length === 1 || hasPlainValues();
    const isSure = () =>
      reach().get(path) === "surely" && calls.isAlone(own) && isAnswered() && alwaysFits() && !mayFetch();
    return [{ member, key, isSure }];
  });
}
