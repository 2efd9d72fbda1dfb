// Finds the function that Talqing calls.
import type { Scope } from "eslint";
import type { Function as AnyFunction, Node, Program } from "estree";
import type { Span } from "../../../syntax/node";
import { isFunction, parentOf, spanIn, walk } from "./tree";
import { isAssigned, literalKey, usesBelow, usesOf } from "./uses";
import type { Variables } from "./variables";

/** Why the code has no handler that Talqing can call. */
export type MissingHandler =
  | { readonly reason: "missing" | "no function" }
  /** `declaration` is where an `export` would mend it. */
  | { readonly reason: "unexported"; readonly name: Span; readonly declaration: number };

const NAMES = ["default", "handler"];

/** What a module exports under a name. */
function exportedAs(name: string, { body }: Program, variables: Variables): Node[] {
  return body.flatMap((statement): Node | Node[] => {
    if (statement.type === "ExportDefaultDeclaration") {
      const declaration = statement.declaration as Node;
      return name === "default" && declaration.type !== "EmptyStatement" ? declaration : [];
    }
    if (statement.type !== "ExportNamedDeclaration") return [];
    const definition = variables.named(name)?.defs[0];
    if (definition && statement.declaration === (definition.parent ?? definition.node)) return definition.name;
    return statement.specifiers
      .filter(({ exported }) => literalKey(exported, false)?.name === name)
      .map(({ local }) => local);
  });
}

/**
 * The values assigned to `exports.handler` and the like. If `exports` is passed on, the place where that happens is
 * returned too.
 */
function assignedExports(variables: Variables): Node[] {
  const assignedTo = (node: Node) => {
    const parent = parentOf(node);
    return isAssigned(node) && parent?.type === "AssignmentExpression" ? parent.right : undefined;
  };
  const inObject = (node: Node): Node[] => {
    const value = variables.resolve(node);
    if (value.type !== "ObjectExpression") return isFunction(value) ? [] : [node];
    return value.properties.flatMap((each) => {
      const name = each.type === "Property" ? literalKey(each.key, each.computed)?.name : undefined;
      if (each.type !== "Property" || name === undefined) return each;
      return NAMES.includes(name) ? each.value : [];
    });
  };
  const holders = [
    usesOf(variables, variables.usesOfGlobal("exports")),
    usesBelow(variables, usesOf(variables, variables.usesOfGlobal("module")), "exports"),
  ];
  const onGlobal = usesOf(variables, variables.usesOfGlobal("globalThis")).lookups.filter(
    ({ name }) => name === "handler",
  );
  const targets = [
    ...holders.flatMap(({ lookups }) => lookups.filter(({ name }) => NAMES.includes(name))),
    ...onGlobal,
  ];
  return [
    ...[...targets.map(({ node }) => node), ...variables.usesOfGlobal("handler")].flatMap(
      (node) => assignedTo(node) ?? [],
    ),
    ...holders
      .flatMap(({ escapes, computed }) => [...escapes, ...computed])
      .flatMap((node) => inObject(assignedTo(node) ?? node)),
  ];
}

const NEVER_FUNCTIONS = [
  "Literal",
  "TemplateLiteral",
  "ObjectExpression",
  "ArrayExpression",
  "ClassDeclaration",
  "ClassExpression",
];

/**
 * The handler, or why there is none. Undefined if a handler may exist but cannot be seen, as in `export default
 * wrap(run)`.
 */
export function findHandler(program: Program, variables: Variables): AnyFunction | MissingHandler | undefined {
  const definition = variables.named("handler")?.defs[0];
  const isLexical = definition?.type === "Variable" && definition.parent.kind !== "var";
  const assigned = assignedExports(variables);
  const candidates = [
    ...NAMES.flatMap((name) => exportedAs(name, program, variables)),
    ...assigned,
    ...(definition && !isLexical ? [definition.name] : []),
  ].map((node) => variables.resolve(node));

  const first = candidates.find(({ type }) => !NEVER_FUNCTIONS.includes(type));
  // Of several assignments, only a run shows which is the last.
  if (first) return isFunction(first) && assigned.length <= 1 ? first : undefined;
  if (candidates.length > 0) return { reason: "no function" };
  if (variables.isDynamic || program.body.some(({ type }) => (type as string) === "TSExportAssignment"))
    return undefined;
  return isLexical
    ? { reason: "unexported", name: spanIn(definition.name), declaration: spanIn(definition.parent).start }
    : { reason: "missing" };
}

/** `exports.handler(…)`, `this.handler(…)` or `arguments.callee(…)`. Most sources have none, and need no walk. */
const CALLED_AS_MEMBER = /(?:handler|default|callee)["'`\]\s]*(?:\(|\.\s*(?:call|apply|bind))/g;

/** Whether the code itself may call its handler, and so give it an input that is not Talqing's. */
export function isCalledByCode(handler: AnyFunction, program: Program, source: string, variables: Variables): boolean {
  const ownName = "id" in handler && handler.id ? variables.named(handler.id.name, handler) : undefined;
  const names = [ownName, ...variables.topLevel].filter((each) => {
    const [identifier] = each?.identifiers ?? [];
    return identifier && (each === ownName || variables.resolve(identifier) === handler);
  });
  const exportsIt = ({ identifier, from }: Scope.Reference) =>
    from.type === "module" && !/^(?:Call|Member)Expression$/.test(parentOf(identifier as Node)?.type ?? "");
  if (names.some((each) => each?.references.some((use) => use.isRead() && !exportsIt(use)))) return true;

  const mayBeMember = [...source.matchAll(CALLED_AS_MEMBER)].some(({ index }) =>
    /[."'`]/.test(source[index - 1] ?? ""),
  );
  let isCalled = false;
  walk(program, (node) => {
    const name = node.type === "MemberExpression" ? literalKey(node.property, node.computed)?.name : undefined;
    isCalled ||= [...NAMES, "callee"].includes(name ?? "") && !isAssigned(node);
    return mayBeMember;
  });
  return isCalled;
}
