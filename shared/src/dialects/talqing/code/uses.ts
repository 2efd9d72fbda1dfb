// What code does with one value, followed through constants and destructuring.
import type { CallExpression, Node } from "estree";
import type { Span } from "../../../syntax/node";
import { parentOf, spanIn } from "./tree";
import type { Variables } from "./variables";

/** A property that is read from the value. The span is that of the property's name. */
export interface Lookup extends Span {
  readonly name: string;
  /** The expression or the pattern that receives the property's value. */
  readonly node: Node;
  readonly shorthand: boolean;
}

export interface Uses {
  readonly lookups: Lookup[];
  /** The computed keys, as in `value[key]`. */
  readonly computed: Node[];
  /** The places where the value can no longer be followed, as when it is passed to a function. */
  readonly escapes: Node[];
}

/** The name and span of a key that is written as a name or a string literal. */
export function literalKey(key: Node, computed: boolean): (Span & { name: string }) | undefined {
  const { start, end } = spanIn(key);
  if (key.type === "Identifier" && !computed) return { name: key.name, start, end };
  const name = key.type === "Literal" ? key.value : key.type === "TemplateLiteral" && key.quasis[0]?.value.cooked;
  return typeof name === "string" && name.length === end - start - 2
    ? { name, start: start + 1, end: end - 1 }
    : undefined;
}

/** The call that has the node as its callee, if there is one. */
export function callOf(node: Node): CallExpression | undefined {
  const parent = parentOf(node);
  return (parent?.type === "CallExpression" || parent?.type === "NewExpression") && parent.callee === node
    ? parent
    : undefined;
}

export function isAssigned(node: Node): boolean {
  const parent = parentOf(node);
  return parent?.type === "AssignmentExpression" && parent.left === node;
}

/** Whether the code only tests that a value exists. */
export function isTested(node: Node): boolean {
  const parent = parentOf(node);
  if (parent?.type === "UnaryExpression") return parent.operator === "!" || parent.operator === "typeof";
  if (parent?.type === "LogicalExpression")
    return parent.operator === "&&" && (parent.left === node || isTested(parent));
  return (parent?.type === "IfStatement" || parent?.type === "ConditionalExpression") && parent.test === node;
}

class Follower implements Uses {
  readonly lookups: Lookup[] = [];
  readonly computed: Node[] = [];
  readonly escapes: Node[] = [];

  constructor(private readonly variables: Variables) {}

  private lookUp(key: Node, computed: boolean, node: Node, shorthand = false): void {
    const found = literalKey(key, computed);
    if (found) this.lookups.push({ name: found.name, start: found.start, end: found.end, node, shorthand });
    else this.computed.push(key);
  }

  expression(node: Node): void {
    const parent = parentOf(node);
    const hasEmptyDefault =
      parent?.type === "LogicalExpression" &&
      parent.right.type === "ObjectExpression" &&
      !parent.right.properties.length;
    if (parent?.type === "MemberExpression" && parent.object === node)
      this.lookUp(parent.property, parent.computed, parent);
    else if (parent?.type === "VariableDeclarator") this.pattern(parent.id);
    else if (hasEmptyDefault) this.expression(parent);
    else if (!isTested(node)) this.escapes.push(node);
  }

  pattern(node: Node): void {
    const variable = node.type === "Identifier" ? this.variables.constant(node) : undefined;
    if (variable) {
      for (const use of variable.references) if (use.isRead()) this.expression(use.identifier as Node);
    } else if (node.type === "AssignmentPattern") this.pattern(node.left);
    else if (node.type === "ObjectPattern") {
      for (const property of node.properties) {
        if (property.type === "RestElement") this.escapes.push(property);
        else this.lookUp(property.key, property.computed, property.value, property.shorthand);
      }
    } else this.escapes.push(node);
  }
}

/** The uses of the value that some `expressions` have, and that some `patterns` are given. */
export function usesOf(variables: Variables, expressions: readonly Node[], patterns: readonly Node[] = []): Uses {
  const follower = new Follower(variables);
  for (const node of expressions) follower.expression(node);
  for (const node of patterns) follower.pattern(node);
  return follower;
}

/** Whether code may give an object fields that cannot be seen: by a computed key, or in a function that gets it. */
export function mayGainFields({ computed, escapes }: Uses): boolean {
  const isChanged = (node: Node) => {
    const call = parentOf(node);
    if (call?.type !== "CallExpression") return false;
    const { callee } = call;
    if (callee.type !== "MemberExpression") return true;
    return call.arguments[0] === node && literalKey(callee.property, callee.computed)?.name === "assign";
  };
  return computed.some((key) => isAssigned(parentOf(key) ?? key)) || escapes.some(isChanged);
}

/** The uses of one property of a value. */
export function usesBelow(variables: Variables, { lookups }: Uses, name: string): Uses {
  const nodes = lookups.filter((lookup) => lookup.name === name).map(({ node }) => node);
  const isExpression = (node: Node) => node.type === "MemberExpression";
  return usesOf(
    variables,
    nodes.filter(isExpression),
    nodes.filter((node) => !isExpression(node)),
  );
}
