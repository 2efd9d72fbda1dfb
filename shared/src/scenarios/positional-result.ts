// The hint on an entry of `results` that `replies` could have, and the fix that moves it there.

import type { Rule } from "../analysis/rule";
import { entry, once } from "../collections";
import type { Tool } from "../model/document";
import type { Fix } from "../model/finding";
import { type Edit, replace } from "../syntax/edits";
import { append, remove } from "../syntax/insert";
import { field, type Member, membersOf, type Node, wholeOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { tick } from "../text/words";
import { Calls, type Move, movesIn } from "./moves";
import { pickTool, scenariosIn } from "./scenario";
import { ScenarioWriter } from "./writing";

const renamed = ({ key }: Member, name: string) => replace(key, JSON.stringify(name));

function fixOf(moves: readonly Move[], writer: ScenarioWriter, text: string): Fix {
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
  const removed = results.children.length === 1 ? results : member;
  const removal = remove(text, removed);
  const addition: Edit[] = replies
    ? append(text, replies, moved)
    : [writer.beside(results, "before", `"replies": { ${moved} }`)];
  const around = [
    { start: wholeOf(removed).start, end: member.start },
    { start: member.end, end: removed.end },
  ];
  return {
    title,
    edits: [...addition, ...removal],
    safe: isSure && around.every((span) => writer.commentsIn(span).length === 0),
  };
}

/** One fix for each move. Those of a scenario touch the same text, so only one is safe at a time. */
function fixesOf(moves: readonly Move[], scenario: Node, writer: ScenarioWriter, text: string): Fix[] {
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
    const calls = new Map<Tool, Calls>();
    const writer = once(() => new ScenarioWriter(document.syntax));
    for (const scenario of scenariosIn(document)) {
      const tool = field(scenario.node, "results") && pickTool(subject, scenario.tool);
      if (typeof tool !== "object") continue;
      const moves = movesIn(
        scenario,
        entry(calls, tool, () => new Calls(tool, dialect)),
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
