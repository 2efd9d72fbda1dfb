// The hint on an entry of `results` that `replies` could have, and the fix that moves it there.
import type { Rule } from "../analysis/rule";
import { entry, once } from "../collections";
import type { Dialect } from "../model/dialect";
import { stepsByPath, type Tool } from "../model/document";
import type { Fix } from "../model/finding";
import { jsonText } from "../model/print";
import type { WrittenCall } from "../model/scenario-terms";
import { type Edit, replace } from "../syntax/edits";
import { append, remove } from "../syntax/insert";
import { field, isObject, type Member, membersOf, type Node } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { tick } from "../text/words";
import { reachOf } from "./reach";
import { splitReplyKey } from "./reply-key";
import { partOf, pickTool, type Scenario, scenariosIn } from "./scenario";
import { setupOf } from "./setup";
import { Writer } from "./writing";
import { keyOf, writtenCalls } from "./written-calls";

interface Asker {
  readonly path: string;
  readonly call: WrittenCall;
  readonly key: string;
}

const askersIn = (tool: Tool, dialect: Dialect): Asker[] =>
  [...stepsByPath(tool)].flatMap(([path, step]) =>
    writtenCalls(step, dialect).map((call) => ({ path, call, key: keyOf(call) })),
  );

/** Whether some call could fit both keys. Only their ends are sure. */
function mayOverlap(one: string, other: string): boolean {
  const [a, b] = [splitReplyKey(one), splitReplyKey(other)];
  const endOf = (target: string) => target.replace(/\?.*/s, "").replace(/^.*\*/s, "");
  return a.verb === b.verb && (endOf(a.target).endsWith(endOf(b.target)) || endOf(b.target).endsWith(endOf(a.target)));
}

interface Move {
  readonly member: Member;
  readonly key: string;
  /** It changes neither the run nor the verdict. Asked only when a fix is wanted. */
  isSure(): boolean;
}

function movesIn(scenario: Scenario, tool: Tool, dialect: Dialect, askers: readonly Asker[]): Move[] {
  const results = field(scenario.node, "results");
  const replies = field(scenario.node, "replies");
  const taken = membersOf(replies).map(({ key }) => key.value);
  if (replies && !isObject(replies)) return [];

  const setup = once(() => setupOf(scenario));
  const reach = once(() => reachOf(tool, dialect, setup(), partOf(scenario.node, "expect") ?? new Map()));
  const mayAsk = once(() => askers.filter(({ path }) => reach().get(path) !== "never"));
  // With its first reply, a scenario needs one for every call.
  const isAnswered = once(
    () => !!replies || mayAsk().every(({ path, key }) => field(results, path) || key === "transfer"),
  );
  // In a value, these could end a URL's path early, or take a part of it back.
  const mayBendUrl = once(() => /[?#]|\.\./.test(jsonText([setup().given, setup().results, setup().replies ?? null])));
  const runsCode = once(() => [...stepsByPath(tool)].some(([path, { code }]) => code && !field(results, path)));
  const codeFetches = once(() =>
    [...stepsByPath(tool)].some(([path, { code }]) => !field(results, path) && code?.node.value.includes("fetch")),
  );

  return membersOf(results).flatMap((member): Move[] => {
    const own = askers.find(({ path, call }) => path === member.key.value && call.kind !== "fetch");
    if (!own || !isObject(member) || taken.some((key) => mayOverlap(key, own.key))) return [];
    const { path, call, key } = own;
    const hasTwin = askers.some((other) => other !== own && other.key === key && reach().get(other.path) !== "never");
    if (hasTwin || reach().get(path) === "never") return [];
    const isAlone = () => askers.every((other) => other === own || !mayOverlap(key, other.key));
    const hasFixedEnd = () => call.kind !== "http" || call.target.length === 1 || !(mayBendUrl() || runsCode());
    const isSure = () => reach().get(path) === "surely" && isAlone() && isAnswered() && hasFixedEnd() && !codeFetches();
    return [{ member, key, isSure }];
  });
}

const renamed = ({ key }: Member, name: string) => replace(key, JSON.stringify(name));

function fixOf(moves: readonly Move[], writer: Writer, text: string): Fix {
  const [{ member, key }] = moves as [Move];
  const results = member.parent as Member;
  const replies = field(results.parent, "replies");
  const title = `Move to \`replies\`${moves.length > 1 ? "" : `, as ${tick(key)}`}`;
  const isSure = moves.every((move) => move.isSure());
  if (!replies && moves.length === results.children.length) {
    const edits = [renamed(results, "replies"), ...moves.map((move) => renamed(move.member, move.key))];
    return { title, edits, safe: isSure };
  }
  const moved = `${JSON.stringify(key)}: ${text.slice(member.start, member.end)}`;
  const removal = remove(results.children.length === 1 ? results : member);
  const addition: Edit[] = replies
    ? append(text, replies, moved)
    : [writer.beside(results, "before", `"replies": { ${moved} }`)];
  const around = [
    { start: removal.start, end: member.start },
    { start: member.end, end: removal.end },
  ];
  return { title, edits: [...addition, removal], safe: isSure && !around.some((span) => writer.hasCommentIn(span)) };
}

/** One fix for each move. Those of a scenario touch the same text, so only one is safe at a time. */
function fixesOf(moves: readonly Move[], scenario: Node, writer: Writer, text: string): Fix[] {
  const isWhole =
    !field(scenario, "replies") &&
    moves.length === membersOf(field(scenario, "results")).length &&
    moves.every((move) => move.isSure());
  const whole = isWhole && fixOf(moves, writer, text);
  const fixes = moves.map((move) => whole || fixOf([move], writer, text));
  const first = fixes.findIndex(({ safe }) => safe);
  return fixes.map((fix, at) => ({ ...fix, safe: at === first }));
}

export const positionalResult: Rule = {
  code: "positional-result",
  severity: "hint",
  autofix: true,
  explanation:
    "An entry of `results` names a request by its position, where `replies` could name it by its method and URL. Once a step is put in front, such a reply lands on another request, and the scenario may still pass. `--fix` moves it where that is sure to change nothing.",
  file({ document, subject }, report) {
    const dialect = subject?.dialect;
    if (!subject || !dialect || isBroken(document.syntax) || isBroken(subject.syntax)) return;
    const askers = new Map<Tool, Asker[]>();
    const writer = once(() => new Writer(document.syntax));
    for (const scenario of scenariosIn(document)) {
      const tool = field(scenario.node, "results") && pickTool(subject, scenario.tool);
      if (typeof tool !== "object") continue;
      const moves = movesIn(
        scenario,
        tool,
        dialect,
        entry(askers, tool, () => askersIn(tool, dialect)),
      );
      const fixes = once(() => fixesOf(moves, scenario.node, writer(), document.syntax.text));
      for (const [at, { member, key }] of moves.entries()) {
        report({
          span: member.key,
          message: `This reply goes to whatever stands at ${tick(member.key.value)}. Under ${tick(key)} in \`replies\`, it stays with its request.`,
          fixes: () => fixes().slice(at, at + 1),
        });
      }
    }
  },
};
