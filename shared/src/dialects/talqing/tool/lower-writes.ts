// What an operation stores, by `publish_fields` or as a `set_variable`.
import type { Lowering } from "../../../lowering/lowering";
import { unknownField } from "../../../lowering/structure";
import type { Name } from "../../../model/document";
import type { Finding } from "../../../model/finding";
import { keysOfPath } from "../../../model/result-path";
import {
  field,
  isAbsent,
  itemsOf,
  membersOf,
  type Node,
  type StringNode,
  stringField,
  textOf,
} from "../../../syntax/node";
import { code } from "../../../text/markdown";
import { nearest } from "../../../text/spelling";
import { KINDS } from "../operations";
import { IDENTIFIER } from "../tokens/roots";
import { PUBLISH_FIELD } from "./operation-shape";
import { checkWrites } from "./rules";

export interface Writes {
  readonly writes: readonly Name[];
  /** A mistake hides a key or its store. */
  readonly unsure: boolean;
  readonly paths?: readonly StringNode[];
}

const NOTHING: Writes = { writes: [], unsure: false };

export function lowerWrites(operation: Node, kind: string, faults: readonly Finding[], lowering: Lowering): Writes {
  const config = field(operation, "config");
  const published = KINDS.get(kind)?.result ? field(operation, "publish_fields") : undefined;
  const misplaced =
    faults.some(({ rule }) => rule === unknownField) &&
    [...membersOf(operation), ...membersOf(config)].some(
      (member) =>
        member !== published &&
        (member.key.value === "publish_fields" || nearest(member.key.value, ["publish_fields"]).length > 0),
    );
  if (kind !== "set_variable" && !published) return misplaced ? { writes: [], unsure: true } : NOTHING;

  const optional = textOf(operation, "on_error") === "continue";
  const entries = published
    ? itemsOf(published).map((entry) => publishing(entry, kind, optional))
    : [setting(config, optional)];
  const writes = entries.filter((write) => write !== undefined);
  checkWrites(operation, writes, lowering);
  const strange = itemsOf(published).some((entry) =>
    membersOf(entry).some(({ key }) => !PUBLISH_FIELD.fields.has(key.value)),
  );
  return {
    writes,
    paths:
      published &&
      itemsOf(published)
        .map((entry) => stringField(entry, "path"))
        .filter((path) => path !== undefined),
    unsure:
      misplaced || strange || writes.length < entries.length || (published !== undefined && published.type !== "array"),
  };
}

function storeIn(node: Node | undefined): string | undefined {
  const store = textOf(node, "store");
  return store === "tooldata" || store === "userdata" ? store : undefined;
}

function setting(config: Node | undefined, optional: boolean): Name | undefined {
  const [root, node] = [storeIn(config), stringField(config, "key")];
  const key = node?.value.trim();
  if (!root || !node || !key || key.includes("{{")) return undefined;
  const value = field(config, "value");
  const about = () => ({
    origin: `Set by \`set_variable\`${value?.value === undefined ? "" : ` to ${code(String(value.value))}`}`,
  });
  return { root, key, role: "write", node, start: node.value.indexOf(key), about, value, optional };
}

function publishing(entry: Node, kind: string, optional: boolean): Name | undefined {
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
