// Checks a schema against the 2020-12 metaschema. It walks the tree itself, so that each fault gets a place and a message.

import { respellings } from "../../../lowering/respellings";
import { typeFault } from "../../../lowering/values";
import type { Problem } from "../../../model/finding";
import { isPointer, JSON_TYPES, pointee } from "../../../model/schema";
import { isObject, isString, markOf, membersOf, type Node, type StringNode } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import { pythonPattern } from "../python/pattern";
import { KEYWORDS, type Taken } from "./keywords";

/** What other languages call the types. */
const SYNONYMS = new Map(
  Object.entries({ str: "string", int: "integer", float: "number", bool: "boolean", dict: "object", list: "array" }),
);

/** Advice for keywords that are written as in an older draft. */
const HABITS = new Map(
  Object.entries({
    required: {
      holds: "boolean",
      advice: "`required` must be an array of names, beside the `properties` that it is about.",
    },
    items: { holds: "array", advice: "`items` takes one schema. For one at each position, write `prefixItems`." },
    exclusiveMinimum: {
      holds: "boolean",
      advice: "`exclusiveMinimum` takes the number itself, in place of `minimum`.",
    },
    exclusiveMaximum: {
      holds: "boolean",
      advice: "`exclusiveMaximum` takes the number itself, in place of `maximum`.",
    },
  }),
);

export class Metaschema {
  constructor(
    private readonly root: Node,
    private readonly report: (problem: Problem) => void,
    /** Called for each schema that is an object. */
    private readonly visit: (schema: Node) => void,
  ) {}

  schema(node: Node): void {
    if (isObject(node)) this.visit(node);
    else if (node.type !== "boolean") this.fault(node, 'A schema is an object, such as `{ "type": "string" }`.');
    for (const member of membersOf(node)) {
      const taken = KEYWORDS.get(member.key.value);
      const habit = HABITS.get(member.key.value);
      if (habit?.holds === member.type) this.fault(member, habit.advice);
      else if (taken) this.hold(member, taken);
    }
  }

  private hold(node: Node, taken: Taken): unknown {
    const number = node.value as number;
    switch (taken) {
      case "schema":
        return this.schema(node);
      case "schemas":
        if (!this.is(node, "array")) return;
        if (node.children.length === 0) return this.must(node, "have at least one schema");
        return node.children.map((each) => this.schema(each));
      case "schemasByName":
        return this.members(node).map((each) => this.schema(each));
      case "schemasByPattern":
        for (const { key } of membersOf(node)) this.pattern(key);
        return this.hold(node, "schemasByName");
      case "names":
        return this.is(node, "array") && this.distinct(node.children.filter((each) => this.is(each, "string")));
      case "namesByName":
        return this.members(node).map((each) => this.hold(each, "names"));
      case "eitherByName":
        return this.members(node).map((each) => this.hold(each, each.type === "array" ? "names" : "schema"));
      case "flagsByName":
        return this.members(node).map((each) => this.hold(each, "flag"));
      case "types":
        if (node.type !== "array") return this.type(node);
        if (node.children.length === 0) return this.must(node, "name at least one type");
        return this.distinct(node.children.filter((each) => this.type(each)));
      case "pattern":
        return this.isText(node) && this.pattern(node);
      case "reference":
        if (!this.isText(node) || !isPointer(node.value) || pointee(this.root, node.value)) return;
        return this.fault(node, `Nothing in \`json_schema\` is at ${tick(node.value)}.`);
      case "id":
        return this.isText(node) && /#./s.test(node.value) && this.must(node, "have nothing after a `#`");
      case "anchor":
        return this.isText(node) && !/^[A-Za-z_][\w.-]*$/.test(node.value) && this.must(node, "be a plain name");
      case "text":
        return this.isText(node);
      case "flag":
        return this.is(node, "boolean");
      case "number":
        return this.is(node, "number");
      case "count":
        if (!this.is(node, "number") || (Number.isInteger(number) && number >= 0)) return;
        return this.must(node, "be a whole number, from 0 up");
      case "step":
        return this.is(node, "number") && number <= 0 && this.must(node, "be over 0");
      case "list":
        return this.is(node, "array");
    }
  }

  private type(node: Node): boolean {
    if (isString(node) && JSON_TYPES.includes(node.value)) return true;
    if (isString(node)) {
      const synonym = SYNONYMS.get(node.value);
      const meant = synonym ? [synonym] : nearest(node.value, JSON_TYPES);
      const advice = didYouMean(meant) || `Use ${listOf(JSON_TYPES, "or")}.`;
      this.fault(node, `${tick(node.value)} is not a JSON Schema type. ${advice}`, () =>
        respellings(contentOf(node), meant),
      );
    } else this.fault(node, `A type is written as a string: ${listOf(JSON_TYPES, "or")}.`);
    return false;
  }

  private pattern(node: StringNode): void {
    const { refusal } = pythonPattern(node.value);
    if (refusal) this.fault(node, `A pattern is read by Python, which refuses this one: ${refusal}.`);
  }

  private distinct(items: readonly Node[]): void {
    const seen = new Set<unknown>();
    for (const item of items) {
      if (seen.has(item.value)) this.fault(item, `${tick(String(item.value))} is in this list already. Remove one.`);
      seen.add(item.value);
    }
  }

  private members(node: Node): readonly Node[] {
    return this.is(node, "object") ? node.children : [];
  }

  private isText(node: Node): node is StringNode {
    return this.is(node, "string");
  }

  private is(node: Node, type: Node["type"]): boolean {
    if (node.type !== type) this.report(typeFault(node, type));
    return node.type === type;
  }

  private must(node: Node, what: string): void {
    this.fault(node, `${node.key ? tick(node.key.value) : "This"} must ${what}.`);
  }

  private fault(node: Node, message: string, fixes?: Problem["fixes"]): void {
    this.report({ span: markOf(node), message, fixes });
  }
}
