// Code as the tree that the scope library reads: ESTree, with no types left in it, and with links upward.
import type { Node as BabelNode, TSEnumDeclaration, TSModuleDeclaration } from "@babel/types";
import type { Function as AnyFunction, Node } from "estree";
import type { Span } from "../../../syntax/node";

export type Range = [start: number, end: number];
type Fields = Record<string, unknown>;

export const parentOf = (node: Node): Node | undefined => (node as { parent?: Node }).parent;

export function spanIn(node: Node | BabelNode): Span {
  const [start, end] = node.range as Range;
  return { start, end };
}

export const isFunction = (node: Node | null | undefined): node is AnyFunction =>
  node?.type === "FunctionDeclaration" ||
  node?.type === "FunctionExpression" ||
  node?.type === "ArrowFunctionExpression";

const NOT_CODE = new Set([
  ...["parent", "loc", "range", "extra", "directives", "decorators", "interpreter", "implements"],
  ...["typeAnnotation", "returnType", "typeParameters", "typeArguments", "superTypeParameters"],
]);

const holdsCode = (node: object, name: string) => typeof (node as Fields)[name] === "object" && !NOT_CODE.has(name);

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
  const { id, range } = node;
  const members = node.type === "TSEnumDeclaration" ? node.members : [];
  const params = members.map((member) => member.id).filter(({ type }) => type === "Identifier");
  const inner =
    node.type === "TSEnumDeclaration" ? members.flatMap(({ initializer }) => initializer ?? []) : [node.body];
  return {
    type: "FunctionDeclaration",
    id,
    params,
    body: { type: "BlockStatement", body: inner, range },
    range,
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
  const { range } = node;
  if ((node as { declare?: boolean }).declare) return { type: "EmptyStatement", range };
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
      return { type: "EmptyStatement", range };
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return asFunction(node);
    case "TSImportEqualsDeclaration": {
      const { id, importKind, moduleReference: from } = node;
      return from.type === "TSExternalModuleReference"
        ? { type: "ImportDeclaration", specifiers: [{ type: "ImportDefaultSpecifier", local: id }], importKind, range }
        : { type: "VariableDeclaration", kind: "var", declarations: [{ type: "VariableDeclarator", id }], range };
    }
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod": {
      const { key, computed, params, body, async, generator } = node;
      const value = { type: "FunctionExpression", params, body, async, generator, range };
      return { type: node.type === "ObjectMethod" ? "Property" : "MethodDefinition", key, computed, value, range };
    }
    case "NullLiteral":
      return { type: "Literal", value: null, range };
    case "PrivateName":
      return { type: "PrivateIdentifier", range };
    default:
      (node as { type: string }).type = RENAMED[node.type] ?? node.type;
      return node;
  }
}

/**
 * Uses `source` up, and adds each node's range to `ranges`.
 * Babel's own ESTree plugin takes twice as long as its parse, and leaves the types in.
 */
export function toEstree(source: BabelNode, ranges: Range[], parent?: Node): Node {
  const node = counterpart(source) as Node & Fields;
  for (const name in node) {
    const value = holdsCode(node, name) && node[name];
    if (isNode(value)) node[name] = toEstree(value as BabelNode, ranges, node);
    else if (Array.isArray(value))
      node[name] = value.map((each) => (isNode(each) ? toEstree(each as BabelNode, ranges, node) : each));
  }
  if (node.range) {
    // Nodes may share a range, as the key and the value of `{ a }` do, and it must move only once.
    node.range = [node.range[0], node.range[1]];
    ranges.push(node.range);
  }
  node.parent = parent;
  return node;
}
