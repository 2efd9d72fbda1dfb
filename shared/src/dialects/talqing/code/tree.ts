// Code as the tree that the scope library reads: ESTree, with no types left in it, and with links upward.
import type { Node as BabelNode, TSEnumDeclaration, TSModuleDeclaration } from "@babel/types";
import type { Function as AnyFunction, Node } from "estree";
import type { Span } from "../../../syntax/node";

export type Range = [start: number, end: number];
type Fields = Record<string, unknown>;

export const parentOf = (node: Node): Node | undefined => (node as { parent?: Node }).parent;

export const spanIn = (node: Node): Span => ({ start: (node.range as Range)[0], end: (node.range as Range)[1] });

/** A parameter's type annotation, which ends where the parameter does. */
export function annotationOf(parameter: Node): Span | undefined {
  const { annotationLength } = parameter as { annotationLength?: number };
  const { end } = spanIn(parameter);
  return annotationLength === undefined ? undefined : { start: end - annotationLength, end };
}

export const isFunction = (node: Node | null | undefined): node is AnyFunction =>
  node?.type === "FunctionDeclaration" ||
  node?.type === "FunctionExpression" ||
  node?.type === "ArrowFunctionExpression";

/** Whether an import or an export, or one of its names, is marked `type`. */
export const isTypeOnly = (node: object) =>
  ["importKind", "exportKind"].some((kind) => Reflect.get(node, kind) === "type");

const holdsCode = (node: object, name: string) =>
  typeof (node as Fields)[name] === "object" && name !== "parent" && name !== "range";

/** The fields of a node that may hold code. */
export const codeFieldsOf = (node: object): string[] => Object.keys(node).filter((name) => holdsCode(node, name));

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === "string";

/** Calls `visit` on a node and on those below it, but not below one for which it returns false. */
export function walk(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) === false) return;
  for (const name in node) {
    const value = holdsCode(node, name) && (node as unknown as Fields)[name];
    if (isNode(value)) walk(value, visit);
    else if (Array.isArray(value)) for (const child of value) if (isNode(child)) walk(child, visit);
  }
}

/** An enum or a namespace has a name, and a scope of its own, just as a function has. */
function asFunction(node: TSEnumDeclaration | TSModuleDeclaration): object {
  const { id } = node;
  const members = node.type === "TSEnumDeclaration" ? node.members : [];
  const params = members.map((member) => member.id).filter(({ type }) => type === "Identifier");
  const inner =
    node.type === "TSEnumDeclaration" ? members.flatMap(({ initializer }) => initializer ?? []) : [node.body];
  return {
    type: "FunctionDeclaration",
    id,
    params,
    body: { type: "BlockStatement", body: inner },
  };
}

const RENAMED: Partial<Record<BabelNode["type"], Node["type"]>> = {
  StringLiteral: "Literal",
  NumericLiteral: "Literal",
  BooleanLiteral: "Literal",
  ObjectProperty: "Property",
  ClassProperty: "PropertyDefinition",
  ClassPrivateProperty: "PropertyDefinition",
  ClassAccessorProperty: "PropertyDefinition",
  OptionalMemberExpression: "MemberExpression",
  OptionalCallExpression: "CallExpression",
  TSModuleBlock: "BlockStatement",
};

/** What ESTree has in the place of one of Babel's nodes. */
function counterpart(node: BabelNode): object {
  if ((node as { declare?: boolean }).declare) return { type: "EmptyStatement" };
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
      return counterpart(node.expression);
    case "TSParameterProperty":
      return node.parameter;
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSDeclareFunction":
    case "TSDeclareMethod":
    case "TSIndexSignature":
    case "TSNamespaceExportDeclaration":
      return { type: "EmptyStatement" };
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return asFunction(node);
    case "TSImportEqualsDeclaration": {
      const { id, importKind, moduleReference: from } = node;
      return from.type === "TSExternalModuleReference"
        ? { type: "ImportDeclaration", specifiers: [{ type: "ImportDefaultSpecifier", local: id }], importKind }
        : { type: "VariableDeclaration", kind: "var", declarations: [{ type: "VariableDeclarator", id }] };
    }
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod": {
      const { key, computed, params, body, async, generator } = node;
      const value = { type: "FunctionExpression", params, body, async, generator };
      return { type: node.type === "ObjectMethod" ? "Property" : "MethodDefinition", key, computed, value };
    }
    case "NullLiteral":
      return { type: "Literal", value: null };
    case "PrivateName":
      return { type: "PrivateIdentifier" };
    default:
      return node;
  }
}

const LEFT_OUT = new Set([
  ...["type", "start", "end", "range", "loc", "extra", "directives", "decorators", "interpreter", "implements"],
  ...["typeAnnotation", "returnType", "typeParameters", "typeArguments", "superTypeParameters"],
]);

/**
 * Adds each node's range to `ranges`. A node that Babel does not have gets the range of the one that it is made `from`.
 * Babel's own ESTree plugin takes twice as long as its parse, and leaves the types in.
 */
export function toEstree(source: BabelNode, ranges: Range[], parent?: Node, from = source): Node {
  const babel = counterpart(source) as BabelNode & Fields;
  const placed = [babel, source, from].find(({ start }) => start !== undefined) as BabelNode & Span;
  const range: Range = [placed.start, placed.end];
  const node = { type: RENAMED[babel.type] ?? babel.type, range, parent } as unknown as Node & Fields;
  const converted = (value: unknown) => (isNode(value) ? toEstree(value as BabelNode, ranges, node, placed) : value);
  ranges.push(range);
  for (const name of Object.keys(babel)) {
    const value = babel[name];
    if (!LEFT_OUT.has(name)) node[name] = Array.isArray(value) ? value.map(converted) : converted(value);
  }
  const annotation = babel.typeAnnotation as Span | undefined;
  if (annotation) node.annotationLength = annotation.end - annotation.start;
  return node;
}
