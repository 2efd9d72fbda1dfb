// What an operation stores, by `publish_fields` or as a `set_variable`.
import type { Lowering } from "../../lowering/lowering";
import { invalidValue, unknownField } from "../../lowering/structure";
import type { Name } from "../../model/document";
import type { Finding } from "../../model/finding";
import { field, isAbsent, itemsOf, membersOf, type Node, stringField, textOf } from "../../syntax/node";
import { code } from "../../text/markdown";
import { nearest } from "../../text/spelling";
import { tick } from "../../text/words";
import { KINDS } from "./kinds";
import { PUBLISH_FIELD } from "./operations";
import { IDENTIFIER } from "./roots";
import { checkWrites } from "./rules/structure";

export interface Writes {
  readonly writes: readonly Name[];
  /** A mistake hides a key or its store. */
  readonly unsure: boolean;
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
    ? itemsOf(published).map((entry) => publishing(entry, kind, optional, lowering))
    : [setting(config, optional)];
  const writes = entries.filter((write) => write !== undefined);
  checkWrites(operation, writes, lowering);
  const strange = itemsOf(published).some((entry) =>
    membersOf(entry).some(({ key }) => !PUBLISH_FIELD.fields.has(key.value)),
  );
  return {
    writes,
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
  if (!root || !node?.value.trim() || node.value.includes("{{")) return undefined;
  const value = field(config, "value");
  const about = () => ({
    origin: `Set by \`set_variable\`${value?.value === undefined ? "" : ` to ${code(String(value.value))}`}`,
    type: value?.type === "string" && String(value.value).includes("{{") ? undefined : value?.type,
  });
  return { root, key: node.value, role: "write", node, start: 0, about, optional };
}

function publishing(entry: Node, kind: string, optional: boolean, lowering: Lowering): Name | undefined {
  const [root, path] = [storeIn(entry), stringField(entry, "path")];
  const implied = isAbsent(field(entry, "key"));
  const node = implied ? path : stringField(entry, "key");
  if (!root || !node) return undefined;
  const start = implied ? node.value.lastIndexOf(".") + 1 : 0;
  const key = node.value.slice(start);
  if (!IDENTIFIER.regex.test(key)) {
    if (implied && node.value.trim() && !node.value.includes("{{")) {
      lowering.refuse(invalidValue, {
        span: node,
        message: `The key would be ${tick(key)}, the end of this path, but a key is ${IDENTIFIER.wanted}. Add a \`key\`.`,
      });
    }
    return undefined;
  }
  const about = () => ({ origin: `Published by \`${kind}\` from ${code(path?.value ?? "")}` });
  return { root, key, role: "write", node, start, about, from: path?.value, implied, optional };
}
