import type { Addition } from "../../../model/dialect";
import type { Name } from "../../../model/document";
import { keysOfPath } from "../../../model/result-path";
import {
  field,
  isAbsent,
  itemsOf,
  type Member,
  membersOf,
  type Node,
  type StringNode,
  spanOf,
  stringField,
  textOf,
} from "../../../syntax/node";
import { code } from "../../../text/markdown";
import { nearest } from "../../../text/spelling";
import { STORES } from "../operations/fields";
import { IDENTIFIER } from "../tokens/roots";
import { PUBLISH_FIELD } from "./operation-shape";

interface Publishing {
  /** The `publish_fields` member. */
  readonly node: Member;
  readonly writes: readonly Name[];
  readonly paths: readonly StringNode[];
  /** A mistake hides a key or its store. */
  readonly hidesKey: boolean;
}

const hasUnknownField = (entry: Node) => membersOf(entry).some(({ key }) => !PUBLISH_FIELD.fields.has(key.value));

/** `optional` says that the run goes on without the keys when the operation fails. */
export function lowerPublishing(operation: Node, kind: string, optional: boolean): Publishing | undefined {
  const node = field(operation, "publish_fields");
  if (!node) return undefined;
  const entries = itemsOf(node);
  const writes = entries.map((entry) => writeOf(entry, kind, optional)).filter((write) => write !== undefined);
  return {
    node,
    writes,
    paths: entries.map((entry) => stringField(entry, "path")).filter((path) => path !== undefined),
    hidesKey: node.type !== "array" || writes.length < entries.length || entries.some(hasUnknownField),
  };
}

/** Whether the operation or its `config` has a `publish_fields`, or a misspelling of it, besides the `valid` one. */
export const hasMisplacedPublishing = (operation: Node, valid: Node | undefined): boolean =>
  [...membersOf(operation), ...membersOf(field(operation, "config"))].some(
    (member) =>
      member !== valid &&
      (member.key.value === "publish_fields" || nearest(member.key.value, ["publish_fields"]).length > 0),
  );

function storeIn(entry: Node): string | undefined {
  const store = textOf(entry, "store");
  return store !== undefined && Object.hasOwn(STORES, store) ? store : undefined;
}

function writeOf(entry: Node, kind: string, optional: boolean): Name | undefined {
  const [root, path] = [storeIn(entry), stringField(entry, "path")];
  const implied = isAbsent(field(entry, "key"));
  const node = implied ? path : stringField(entry, "key");
  const keys = path && keysOfPath(path.value);
  const key = implied ? keys?.at(-1) : node?.value.trim();
  // The end of a path is not held to the pattern of a key.
  if (!root || !node || !key || (implied ? node.value.includes("{{") : !IDENTIFIER.regex.test(key))) return undefined;
  const from = keys?.join(".");
  const about = () => ({ origin: `Published by \`${kind}\`${from ? ` from ${code(from)}` : ""}` });
  return { root, key, role: "write", node, start: node.value.lastIndexOf(key), about, from, implied, optional };
}

/** Where to write a `key` for a publish `path` whose `key` is absent or `null`. */
export function spellOut({ node: path }: Name): Addition {
  const unset = field(path.parent, "key");
  return unset
    ? { ...spanOf(unset), before: '"', after: '"' }
    : { start: path.end, end: path.end, before: ', "key": "', after: '"' };
}
