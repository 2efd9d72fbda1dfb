// The result of analysing a code operation's source. It keeps no reference to the syntax tree.
import type { Function as AnyFunction, Node, Program } from "estree";
import { rememberingSmall } from "../../../collections";
import type { Code } from "../../../model/document";
import type { Span } from "../../../syntax/node";
import { findHandler, isCalledByCode, type MissingHandler } from "./handler";
import { followInput, type InputUses, inputOf, losesInput, usesOfInput } from "./input-uses";
import { localTimesIn } from "./local-time";
import { lostWritesIn } from "./lost-writes";
import { parseCode } from "./parse";
import { returnsOf } from "./returns";
import { secretsInText, secretsWithoutTypes } from "./secrets";
import { annotationOf, isFunction, isTypeOnly, spanIn, walk } from "./tree";
import { unavailableIn } from "./unavailable";
import { Variables } from "./variables";

export interface CodeFault extends Span {
  readonly message: string;
  /** The words that may have been meant instead. */
  readonly meant?: readonly string[];
}

/** A variable that is declared outside any function or block, with the offsets of its names. */
export interface TopLevelName {
  readonly name: string;
  readonly declarations: readonly number[];
  readonly uses: readonly { readonly start: number; readonly isWrite: boolean }[];
}

export interface Module {
  readonly parses: boolean;
  /** The errors that keep the code from being published, or from starting. */
  readonly faults: readonly CodeFault[];
  readonly missingHandler?: MissingHandler;
  readonly unavailable?: readonly CodeFault[];
  readonly localTimes?: readonly CodeFault[];
  readonly lostWrites?: readonly CodeFault[];
  readonly secrets: Code["secrets"];
  readonly callsItself?: boolean;
  readonly topLevel?: readonly TopLevelName[];
  /** These are undefined where the source does not parse, or the handler cannot be seen. */
  readonly uses?: InputUses;
  readonly returns?: Code["returns"];
  readonly parameter?: Code["parameter"];
}

/** Code of which nothing is known. */
export const unread = (source: string): Module => ({ faults: [], parses: false, secrets: secretsInText(source) });

/** What Babel's error says, and where. Undefined for code that is too deep for the stack, which is not wrong. */
export function syntaxFaultOf(error: unknown, source: string): CodeFault | undefined {
  if (error instanceof RangeError) return undefined;
  if (!(error instanceof SyntaxError)) throw error;
  const start = Math.min((error as { pos?: number }).pos ?? 0, source.length - 1);
  const length = /^[\w$]*/.exec(source.slice(start, start + 80))?.[0].length || 1;
  const message = `This is not valid TypeScript, so the operation cannot run: ${error.message.replace(/\.? \(\d+:\d+\)$/, "")}.`;
  return { start, end: start + length, message };
}

export function parseModule(source: string): Module {
  try {
    return describe(parseCode(source), source);
  } catch (error) {
    const fault = syntaxFaultOf(error, source);
    return { ...unread(source), faults: fault ? [fault] : [] };
  }
}

/** `parseModule` with a cache, since a keystroke in one operation's file lowers the tool's other operations again. */
export const moduleOf = rememberingSmall(parseModule);

function describe(program: Program, source: string): Module {
  const variables = new Variables(program);
  const found = findHandler(program, variables);
  const [missingHandler, handler] = found && "reason" in found ? [found, undefined] : [undefined, found];
  const input = handler && followInput(variables, handler);
  const callsItself = handler && isCalledByCode(handler, program, source, variables);
  const isFollowed = handler && input && !callsItself && !losesInput(variables, handler, input);
  return {
    parses: true,
    callsItself,
    topLevel: variables.topLevel.map(({ name, identifiers, references }) => ({
      name,
      declarations: identifiers.map((each) => spanIn(each).start),
      uses: references.map((use) => ({
        start: spanIn(use.identifier as Node).start,
        isWrite: use.isWrite() && !use.init,
      })),
    })),
    secrets: secretsWithoutTypes(source, program),
    lostWrites: isFollowed ? lostWritesIn(variables, input, handler) : [],
    faults: [...importsIn(program, source, variables), ...topLevelAwaits(program)],
    missingHandler,
    unavailable: unavailableIn(variables),
    localTimes: localTimesIn(variables, input),
    uses: handler && input && usesOfInput(variables, handler, input),
    returns: handler && returnsOf(handler, variables),
    parameter: handler && parameterOf(handler, source),
  };
}

/** An import that is unused, or used only as a type, is dropped. */
function needsModule(node: Node, source: string, variables: Variables): boolean {
  switch (node.type) {
    case "ImportExpression":
      return true;
    case "ExportAllDeclaration":
      return !isTypeOnly(node);
    case "ExportNamedDeclaration":
      return Boolean(node.source) && !isTypeOnly(node) && !node.specifiers.every(isTypeOnly);
    case "ImportDeclaration": {
      const isBare =
        node.specifiers.length === 0 && !source.slice(spanIn(node).start, spanIn(node.source).start).includes("{");
      const values = isTypeOnly(node) ? [] : node.specifiers.filter((each) => !isTypeOnly(each));
      return isBare || values.some(({ local }) => variables.named(local.name)?.references.length);
    }
    default:
      return false;
  }
}

function importsIn(program: Program, source: string, variables: Variables): CodeFault[] {
  const message =
    "Code runs with no modules, so this import fails. Copy in what it needs. Code in a file of its own may also import named exports from the project's `.ts` files, by a relative path.";
  const faults: CodeFault[] = [];
  const mayBeInside = /\bimport\s*[(/]/.test(source);
  walk(program, (node) => {
    if (needsModule(node, source, variables)) faults.push({ ...spanIn(node), message });
    return mayBeInside || node === program;
  });
  return faults;
}

function topLevelAwaits(program: Program): CodeFault[] {
  const message =
    "Talqing allows no `await` outside a function, and will refuse it at publish. Move it into the handler.";
  const faults: CodeFault[] = [];
  walk(program, (node) => {
    if (node.type === "AwaitExpression") faults.push({ ...spanIn(node), message });
    if (node.type === "ForOfStatement" && node.await)
      faults.push({ start: spanIn(node).start, end: spanIn(node.right).end, message });
    return !isFunction(node) && node.type !== "AwaitExpression";
  });
  return faults;
}

function parameterOf(handler: AnyFunction, source: string): Code["parameter"] {
  const first = inputOf(handler);
  const parameter = first?.type === "AssignmentPattern" ? first.left : first;
  if (parameter?.type !== "Identifier" && parameter?.type !== "ObjectPattern") return undefined;
  const span = spanIn(parameter);
  return {
    ...span,
    annotation: annotationOf(parameter),
    parenthesised: source.slice(spanIn(handler).start, span.start).includes("("),
  };
}
