// Parses code. After a keystroke it parses only the statement that changed, as `syntax/reparse.ts` does for JSON.
import type { BlockStatement, Node, Program, Statement } from "estree";
import { typescriptParser } from "../../../lazy";
import { changedPart } from "../../../syntax/edits";
import type { Span } from "../../../syntax/node";
import { isFunction, parentOf, type Range, spanIn, toEstree, walk } from "./tree";

interface Tree {
  readonly source: string;
  readonly program: Program;
  /** The ranges of all nodes. Shifting them in a list is faster than walking the tree. */
  readonly ranges: Range[];
}

/** Babel's own tree of a source. Throws Babel's errors. */
export const parseTypeScript = (source: string) =>
  typescriptParser().parse(source, {
    sourceType: "module",
    strictMode: false,
    plugins: ["typescript", "decorators-legacy"],
    attachComment: false,
    createImportExpressions: true,
  }).program;

function parseWhole(source: string): Tree {
  const program = parseTypeScript(source);
  const ranges: Range[] = [];
  return { source, program: toEstree(program, ranges) as Program, ranges };
}

/** Whether a change leaves the statements around this one as they were, and declares nothing new. */
function isSelfContained(statement: Node, source: string, change: Span): boolean {
  const { start, end } = spanIn(statement);
  if (!/\w/.test(source.charAt(start)) || source[end - 1] !== ";") return false;
  if (statement.type !== "VariableDeclaration")
    return statement.type === "ExpressionStatement" || statement.type === "ReturnStatement";
  const [only, other] = statement.declarations;
  return Boolean(only?.init && !other && spanIn(only.init).start <= change.start);
}

/**
 * The innermost self-contained statement around a change. Generators and classes are left out, since an arrow function
 * cannot stand in for them.
 */
function statementAround({ program, source }: Tree, change: Span) {
  let found: { statement: Node; isAsync: boolean } | undefined;
  let isAsync: boolean | undefined;
  walk(program, (node) => {
    const { start, end } = spanIn(node);
    if (node !== program && (start >= change.start || end <= change.end)) return false;
    if (node.type === "ClassBody" || (isFunction(node) && node.generator)) return false;
    if (isFunction(node)) isAsync = node.async;
    if (isAsync !== undefined && parentOf(node)?.type === "BlockStatement" && isSelfContained(node, source, change))
      found = { statement: node, isAsync };
    return true;
  });
  return found;
}

/** Drops the ranges that start in a part of the source, and moves what stands after that part. It works in place. */
function without(ranges: Range[], { start, end }: Span, by: number): Range[] {
  let kept = 0;
  for (const range of ranges) {
    if (range[0] >= end) range[0] += by;
    else if (range[0] >= start) continue;
    if (range[1] >= end) range[1] += by;
    ranges[kept++] = range;
  }
  ranges.length = kept;
  return ranges;
}

/** Parses a part of the source as the one statement of a function. */
function parseStatement(source: string, { start, end }: Span, isAsync: boolean) {
  const head = isAsync ? "async()=>{" : "()=>{";
  const text = head + source.slice(start, end);
  try {
    const { program, ranges } = parseWhole(`${text}}`);
    const arrow = program.body[0]?.type === "ExpressionStatement" ? program.body[0].expression : undefined;
    const statement = isFunction(arrow) && arrow.body.type === "BlockStatement" ? arrow.body.body[0] : undefined;
    if (!statement || spanIn(statement).end !== text.length) return undefined;
    return { statement, ranges: without(ranges, { start: 0, end: head.length }, start - head.length) };
  } catch {
    // The parse of the whole says what is wrong, if anything is.
    return undefined;
  }
}

/**
 * Changes the previous tree into the tree of `source`. Undefined unless the result is sure to equal that of a whole
 * parse.
 */
function reparse(previous: Tree, source: string): Tree | undefined {
  if (source === previous.source) return previous;
  const change = changedPart(previous.source, source);
  const old = statementAround(previous, change);
  if (!old) return undefined;
  const { start, end } = spanIn(old.statement);
  const growth = source.length - previous.source.length;
  const fresh = parseStatement(source, { start, end: end + growth }, old.isAsync);
  if (fresh?.statement.type !== old.statement.type || !isSelfContained(fresh.statement, source, change))
    return undefined;

  const parent = parentOf(old.statement) as BlockStatement;
  parent.body[parent.body.indexOf(old.statement as Statement)] = Object.assign(fresh.statement, { parent });
  return {
    source,
    program: previous.program,
    ranges: without(previous.ranges, { start, end }, growth).concat(fresh.ranges),
  };
}

/** Only the last tree is kept, which is that of the code being typed in. A tree takes far more memory than its source. */
let last: Tree | undefined;
const MAX_KEPT_LENGTH = 200_000;

/** Throws Babel's errors. The tree holds only until the next call, which may change it. */
export function parseCode(source: string): Program {
  const tree = (last && reparse(last, source)) ?? parseWhole(source);
  last = source.length <= MAX_KEPT_LENGTH ? tree : undefined;
  return tree.program;
}
