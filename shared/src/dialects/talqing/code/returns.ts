// What a handler returns, as far as its literals show.
import type { Function as AnyFunction, Node, ObjectExpression } from "estree";
import { entry } from "../../../collections";
import type { Code } from "../../../model/document";
import {
  arrayType,
  isOneOf,
  NOTHING,
  objectType,
  scalarType,
  TEXT,
  type Type,
  UNKNOWN,
  union,
} from "../../../model/type";
import { isFunction, walk } from "./tree";
import { literalKey } from "./uses";
import type { Variables } from "./variables";

/** An object or an array is the result itself, and anything else is put under `result`. */
export function asResult(returned: Type): Type {
  if (isOneOf(returned, "object", "array")) return returned;
  const isScalar = returned === NOTHING || isOneOf(returned, "string", "number", "boolean");
  return isScalar ? objectType(new Map([["result", returned]]), "literal") : UNKNOWN;
}

const BOOLEAN = scalarType("boolean");
const NUMBER = scalarType("number");

const byName = (...rows: [names: string, type: Type][]) =>
  new Map(rows.flatMap(([names, type]) => names.split(" ").map((name) => [name, type])));

const OPERATORS = byName(["! == != === !== < <= > >= in instanceof", BOOLEAN], ["- * / % **", NUMBER]);

const FUNCTIONS = byName(
  ["String", TEXT],
  ["Number parseInt parseFloat", NUMBER],
  ["Boolean", BOOLEAN],
  ["encodeURIComponent", scalarType("string", { pattern: "^[A-Za-z0-9_.!~*'()%-]*$" })],
);

/** The language's methods whose names say what they give. */
const METHODS = byName(
  ["map filter flatMap sort toSorted split", arrayType(() => UNKNOWN)],
  ["includes some every startsWith endsWith isArray", BOOLEAN],
  ["round floor ceil getTime indexOf", NUMBER],
);

class Literals {
  /** The types of constants and of calls, by the value or the function. Each is unknown while it is worked out. */
  private readonly constants = new Map<Node, Type>();
  private readonly results = new Map<Node, Type>();

  constructor(private readonly variables: Variables) {}

  typeOf(node: Node): Type {
    switch (node.type) {
      case "Literal":
        if (node.value === null) return NOTHING;
        return scalarType(typeof node.value, {
          basis: "literal",
          choices: typeof node.value === "string" || typeof node.value === "boolean" ? [node.value] : undefined,
        });
      case "TemplateLiteral":
        return TEXT;
      case "UnaryExpression":
      case "BinaryExpression":
        return OPERATORS.get(node.operator) ?? UNKNOWN;
      case "ConditionalExpression":
        return union([this.typeOf(node.consequent), this.typeOf(node.alternate)]);
      case "LogicalExpression":
        return union([this.typeOf(node.left), this.typeOf(node.right)]);
      case "ArrayExpression": {
        const item = union(node.elements.map((element) => (element ? this.typeOf(element) : NOTHING)));
        return arrayType(() => item, "literal");
      }
      case "ObjectExpression":
        return this.ofObject(node);
      case "CallExpression":
        return this.ofHelper(node, false) ?? this.ofCall(node.callee) ?? UNKNOWN;
      case "AwaitExpression":
        return this.awaited(node.argument);
      case "Identifier":
        return this.ofConstant(this.variables.resolve(node));
      default:
        return UNKNOWN;
    }
  }

  /** The type of a value that is awaited, or returned where a promise is waited for. */
  awaited(node: Node): Type {
    return this.ofHelper(node, true) ?? this.typeOf(node);
  }

  /** What a call of one of the code's own functions gives. Undefined for any other expression. */
  private ofHelper(call: Node, isAwaited: boolean): Type | undefined {
    const helper = call.type === "CallExpression" ? this.variables.resolve(call.callee) : undefined;
    if (!isFunction(helper)) return undefined;
    if (helper.generator || (helper.async && !isAwaited)) return UNKNOWN;
    return entry(this.results, helper, () => {
      this.results.set(helper, UNKNOWN);
      const returned = returnedBy(helper);
      const typeOf = (node: Node) => (helper.async ? this.awaited(node) : this.typeOf(node));
      return returned.length > 0 ? union(returned.map((node) => (node ? typeOf(node) : NOTHING))) : UNKNOWN;
    });
  }

  private ofCall(callee: Node): Type | undefined {
    if (callee.type === "Identifier")
      return this.variables.named(callee.name, callee) ? undefined : FUNCTIONS.get(callee.name);
    if (callee.type !== "MemberExpression") return undefined;
    const name = literalKey(callee.property, callee.computed)?.name;
    // An object that the code makes itself may mean anything by these names.
    const isOwn = ["ObjectExpression", "NewExpression"].includes(this.variables.resolve(callee.object).type);
    return name === undefined || isOwn ? undefined : METHODS.get(name);
  }

  private ofObject({ properties }: ObjectExpression): Type {
    const fields = new Map<string, Type>();
    let open = false;
    for (const property of properties) {
      const name = property.type === "Property" ? literalKey(property.key, property.computed)?.name : undefined;
      if (name === "toJSON") return UNKNOWN;
      if (property.type === "Property" && name !== undefined) fields.set(name, this.typeOf(property.value));
      else {
        // A spread or a computed key may bring any field, and replace those before it.
        open = true;
        for (const earlier of fields.keys()) fields.set(earlier, UNKNOWN);
      }
    }
    return objectType(fields, "literal", open);
  }

  /**
   * The type of a constant. An object or an array may have been changed since, so the types of its contents are
   * dropped.
   */
  private ofConstant(value: Node): Type {
    if (value.type === "Identifier") return UNKNOWN;
    let type = this.constants.get(value);
    if (!type) {
      this.constants.set(value, UNKNOWN);
      const first = this.typeOf(value);
      const isFixed = first === NOTHING || isOneOf(first, "string", "number", "boolean");
      type = isFixed ? first : { kinds: first.kinds, fields: first.fields, at: () => UNKNOWN };
      this.constants.set(value, type);
    }
    return type;
  }
}

const alternativesOf = (node: Node | undefined): (Node | undefined)[] =>
  node?.type === "ConditionalExpression" ? [node.consequent, node.alternate].flatMap(alternativesOf) : [node];

const HOLDS_STATEMENTS = new Set([
  ...["Block", "If", "Switch", "Try", "Labeled", "For", "ForIn", "ForOf", "While", "DoWhile"].map(
    (kind) => `${kind}Statement`,
  ),
  ...["SwitchCase", "CatchClause"],
]);

/** The expression of each `return`, or undefined for a bare `return`. */
function returnedBy({ body }: AnyFunction): (Node | undefined)[] {
  if (body.type !== "BlockStatement") return [body];
  const returned: (Node | undefined)[] = [];
  walk(body, (node) => {
    if (node.type === "ReturnStatement") returned.push(node.argument ?? undefined);
    return HOLDS_STATEMENTS.has(node.type);
  });
  return returned.length > 0 || body.body.at(-1)?.type === "ThrowStatement" ? returned : [undefined];
}

export function returnsOf(handler: AnyFunction, variables: Variables): Code["returns"] {
  if (handler.generator || variables.isDynamic) return undefined;
  const literals = new Literals(variables);
  const returned = returnedBy(handler).flatMap(alternativesOf);
  const types = returned.map((node) => asResult(node ? literals.awaited(node) : NOTHING));
  return returned.length > 0
    ? { type: union(types), literals: returned.every((node) => node?.type === "ObjectExpression") }
    : undefined;
}
