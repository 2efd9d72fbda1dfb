// Follows the handler's parameter through a module: by any name, through constants and destructuring.
import type { Function as AnyFunction, Node, Program } from "@babel/types";
import type { Span } from "../../../syntax/node";
import { declaredIn } from "./bindings";

/** `[]` is the input itself, and `["args"]` one of its roots. */
type Path = readonly string[];
/** The variables that hold one of those. */
type Variables = ReadonlyMap<string, Path>;

/** A name that is looked up in the input, or in one of its roots. */
export interface Access extends Span {
  readonly path: Path;
  readonly name: string;
  readonly shorthand: boolean;
}

export interface InputUses {
  readonly accesses: Access[];
  /** What is passed on whole, so that any key of it may be read. */
  readonly escapes: Path[];
  readonly computed: (Span & { root: string })[];
  /** Keys that the code assigns to, as `root.key`. */
  readonly assigned: Set<string>;
  readonly imports: Span[];
}

export const spanIn = ({ start, end }: Node): Span => ({ start: start ?? 0, end: end ?? 0 });

export function unwrapped(node: Node): Node {
  const wraps =
    node.type === "TSAsExpression" ||
    node.type === "TSNonNullExpression" ||
    node.type === "TSSatisfiesExpression" ||
    node.type === "TSTypeAssertion";
  return wraps ? unwrapped(node.expression) : node;
}

const isMember = (node: Node) => node.type === "MemberExpression" || node.type === "OptionalMemberExpression";

/** A key that is spelt out, and where its letters stand. */
function spelt(key: Node, computed: boolean): (Span & { name: string }) | undefined {
  const { start, end } = spanIn(key);
  if (key.type === "Identifier" && !computed) return { name: key.name, start, end };
  const name =
    key.type === "StringLiteral" ? key.value : key.type === "TemplateLiteral" ? key.quasis[0]?.value.cooked : undefined;
  return name?.length === end - start - 2 ? { name, start: start + 1, end: end - 1 } : undefined;
}

function inputPathOf(expression: Node, variables: Variables): Path | undefined {
  const node = unwrapped(expression);
  if (node.type === "Identifier") return variables.get(node.name);
  if (node.type === "LogicalExpression" && node.right.type === "ObjectExpression" && node.right.properties.length === 0)
    return inputPathOf(node.left, variables);
  if (!isMember(node)) return undefined;
  const owner = unwrapped(node.object);
  const root =
    owner.type === "Identifier" && variables.get(owner.name)?.length === 0
      ? spelt(node.property, node.computed)
      : undefined;
  return root && [root.name];
}

/** Records the variables of a pattern that come to hold the input or a root. */
function bind(pattern: Node, path: Path, variables: Map<string, Path>): void {
  if (pattern.type === "Identifier") variables.set(pattern.name, path);
  else if (pattern.type === "AssignmentPattern") bind(pattern.left, path, variables);
  else if (pattern.type === "ObjectPattern" && path.length === 0) {
    for (const property of pattern.properties) {
      const root = property.type === "ObjectProperty" ? spelt(property.key, property.computed) : undefined;
      if (root && property.type === "ObjectProperty") bind(property.value, [root.name], variables);
    }
  }
}

/** Fields of a node that hold no expression of their own. */
const NOT_CODE = new Set(["loc", "extra", "label", "typeAnnotation", "returnType", "typeParameters", "typeArguments"]);

export function usesOfInput(program: Program, handler: AnyFunction | undefined): InputUses {
  const uses: InputUses = { accesses: [], escapes: [], computed: [], assigned: new Set(), imports: [] };

  function access(
    path: Path,
    key: Node,
    computed: boolean,
    variables: Variables,
    shorthand = false,
  ): string | undefined {
    const name = spelt(key, computed);
    if (name) uses.accesses.push({ ...name, path, shorthand });
    else {
      uses.escapes.push(path);
      if (path[0]) uses.computed.push({ ...spanIn(key), root: path[0] });
      visit(key, variables);
    }
    return name?.name;
  }

  function destructure(pattern: Node, path: Path, variables: Variables): void {
    if (pattern.type === "AssignmentPattern") {
      visit(pattern.right, variables);
      destructure(pattern.left, path, variables);
    } else if (pattern.type === "ObjectPattern") {
      for (const property of pattern.properties) {
        if (property.type === "RestElement") uses.escapes.push(path);
        else {
          const name = access(path, property.key, property.computed, variables, property.shorthand);
          if (name && path.length === 0) destructure(property.value, [name], variables);
          else visit(property.value, variables);
        }
      }
    } else if (pattern.type !== "Identifier" || !variables.has(pattern.name)) uses.escapes.push(path);
  }

  /** The variables inside a node: those that it declares hide the outer ones. */
  function enter(node: Node, outer: Variables): Variables {
    if (outer.size === 0 && node !== handler) return outer;
    const { names, declarators } = declaredIn(node);
    if (names.length === 0) return outer;
    const variables = new Map(outer);
    for (const name of names) variables.delete(name);
    if (node === handler && handler.params[0]) bind(handler.params[0], [], variables);
    for (const { id, init } of declarators) {
      const path = init && inputPathOf(init, variables);
      if (path) bind(id, path, variables);
    }
    return variables;
  }

  /** Handles a node that touches the input directly, and says whether it was one. */
  function follow(node: Node, variables: Variables, role: string): boolean {
    if (node.type === "VariableDeclarator") {
      const path = node.init && inputPathOf(node.init, variables);
      if (path) destructure(node.id, path, variables);
      return Boolean(path);
    }
    const whole = inputPathOf(node, variables);
    if (whole) uses.escapes.push(whole);
    const owner = isMember(node) ? inputPathOf(node.object, variables) : undefined;
    if (!owner || !isMember(node)) return whole !== undefined;
    // A method of a root, such as `hasOwnProperty`, is no key of it.
    if (role === "callee") uses.escapes.push(owner);
    else {
      const name = access(owner, node.property, node.computed, variables);
      if (role === "target") uses.assigned.add(`${owner[0]}.${name}`);
    }
    return true;
  }

  function visit(node: Node, outer: Variables, role = ""): void {
    if (node.type === "ImportExpression") uses.imports.push(spanIn(node));
    if (node.type === "Identifier" && node.name === "arguments") uses.escapes.push([]);
    if (outer.size > 0 && follow(node, outer, role)) return;
    const variables = enter(node, outer);
    const parameter = node === handler ? handler.params[0] : undefined;
    if (parameter) destructure(parameter, [], variables);

    const fields = node as unknown as Record<string, unknown>;
    for (const name in fields) {
      const value = fields[name];
      if (!value || typeof value !== "object" || NOT_CODE.has(name)) continue;
      if ((name === "key" || name === "property") && !fields.computed) continue;
      const childRole = name === "left" && node.type === "AssignmentExpression" ? "target" : name;
      for (const child of Array.isArray(value) ? value : [value]) {
        if (child?.type && child !== parameter) visit(child, variables, childRole);
      }
    }
  }

  visit(program, new Map());
  return uses;
}
