// QuickJS notes its place in the source only at calls, operators and expression statements. A read of a property
// that is not there, the commonest throw of all, would be blamed on an earlier line. So each line gets a harmless operator or statement.
import type { Node } from "@babel/types";
import { nodesOf } from "./nodes";

function statementsIn(node: Node): readonly Node[] {
  if (node.type === "SwitchCase") return node.consequent;
  return node.type === "Program" || node.type === "BlockStatement" ? node.body : [];
}

/** The same script, on the same lines. A script that does not parse is left for the interpreter to refuse. */
export function withLineMarks(script: string): string {
  /** The first place on each line that can take a mark. */
  const marks = new Map<number | undefined, { start: number; end: number; text: string }>();
  const statementStarts = new Set<number>();
  function mark(node: Node, length: number, text: string): void {
    const [line, start] = [node.loc?.start.line, Number(node.start)];
    if (start < (marks.get(line)?.start ?? Infinity)) marks.set(line, { start, end: start + length, text });
  }
  for (const node of nodesOf(script)) {
    for (const statement of statementsIn(node)) mark(statement, 0, "0;");
    // A bracket that opened a statement could continue the one before it.
    if (node.type === "ExpressionStatement") statementStarts.add(Number(node.start));
    if (node.type === "MemberExpression" && node.object.type === "Identifier") {
      const { start, end, name } = node.object;
      if (!statementStarts.has(Number(start))) mark(node.object, Number(end) - Number(start), `(0 < 0, ${name})`);
    }
  }

  let done = 0;
  const parts = [...marks.values()]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, text }) => {
      const before = script.slice(done, start);
      done = end;
      return before + text;
    });
  return parts.join("") + script.slice(done);
}
