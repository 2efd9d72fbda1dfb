// What a rename must know of Talqing.
import type { Addition } from "../../model/dialect";
import type { Name } from "../../model/document";
import { field, spanOf } from "../../syntax/node";

export const TURN_HOOK = "on_user_turn_completed";
export const HOOK_ARGUMENTS: ReadonlyMap<string, readonly string[]> = new Map([[TURN_HOOK, ["user_message"]]]);

/** The `key` field beside a `path`, which is either not there or `null`. */
export function spellOut({ node: path }: Name): Addition {
  const unset = field(path.parent, "key");
  return unset
    ? { ...spanOf(unset), before: '"', after: '"' }
    : { start: path.end, end: path.end, before: ', "key": "', after: '"' };
}
