// The TypeScript declarations that the code editor checks a handler against.

import type { Scope } from "../../../analysis/scope";
import type { Root } from "../../../model/dialect";
import type { Schema } from "../../../model/schema";
import { isContainer, itemsOf, textOf } from "../../../syntax/node";
import { REQUEST_ROOTS, ROOTS } from "../roots";

/** Code has `console`, `fetch` and `Intl`, and none of the rest of a browser or of Node. */
const GLOBALS = `declare const console: Record<"log" | "info" | "warn" | "error" | "debug", (...values: unknown[]) => void>;
declare function fetch(url: string, init?: { method?: string; headers?: Record<string, string>; body?: string; [option: string]: unknown }): Promise<{
  ok: boolean;
  status: number;
  statusText: string;
  headers: { get(name: string): string | null };
  json(): Promise<any>;
  text(): Promise<string>;
}>;
`;

const SCALARS: Record<string, string> = { string: "string", number: "number", integer: "number", boolean: "boolean" };
/** A schema may refer to itself. */
const MAX_DEPTH = 5;
const OPEN = "[key: string]: any;";

const member = (name: string, type: string, doc?: string, optional = false) =>
  `${doc ? `/** ${doc.replaceAll("*/", "*\\/")} */ ` : ""}${JSON.stringify(name)}${optional ? "?" : ""}: ${type};`;

const block = (members: string[]) => `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;

function properties(schema: Schema, depth: number): string[] {
  const required = new Set(itemsOf(schema.get("required")).map(({ value }) => value));
  return [...schema.propertyNames()].map((name) =>
    member(
      name,
      typeOf(schema.child(name), depth + 1),
      textOf(schema.property(name), "description"),
      !required.has(name),
    ),
  );
}

function typeOf(schema: Schema | undefined, depth: number): string {
  if (!schema || depth > MAX_DEPTH) return "any";
  const { choices, types } = schema;
  if (choices?.length && !choices.some(isContainer))
    return choices.map(({ value }) => JSON.stringify(value)).join(" | ");
  const spelt = types.map((type) => {
    if (type === "array") return `Array<${typeOf(schema.child("0"), depth + 1)}>`;
    if (type === "object") return block([...properties(schema, depth), ...(schema.rulesOut("") ? [] : [OPEN])]);
    return Object.hasOwn(SCALARS, type) ? SCALARS[type] : "any";
  });
  return spelt.join(" | ") || "any";
}

function rootType(root: Root, scope: Scope): string {
  const { schema } = scope.tool;
  const isText = root.secret || root.reach === "platform" || root.reach === "agent";
  const keys =
    root.name === "args" && schema
      ? properties(schema, 0)
      : [...new Set(scope.keys(root))].map((key) => member(key, isText ? "string" : "any", root.fixed?.get(key)?.doc));
  // Sessions may start with any `userdata`.
  return block(scope.isComplete(root) && root.name !== "userdata" ? keys : [...keys, OPEN]);
}

export function declareInput(scope: Scope): string {
  const roots = [...ROOTS.values()].filter(({ name }) => REQUEST_ROOTS.includes(name));
  const input = block(roots.map((root) => member(root.name, rootType(root, scope), root.doc)));
  return `declare namespace Tooldef ${block([`interface Input ${input}`])}\n\n${GLOBALS}`;
}
