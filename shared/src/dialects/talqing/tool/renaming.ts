// What a rename must know of Talqing.
import type { Addition } from "../../../model/dialect";
import type { Name } from "../../../model/document";
import { field, spanOf } from "../../../syntax/node";

/** Where to write a `key` for a publish `path` whose `key` is absent or `null`. */
export function spellOut({ node: path }: Name): Addition {
  const unset = field(path.parent, "key");
  return unset
    ? { ...spanOf(unset), before: '"', after: '"' }
    : { start: path.end, end: path.end, before: ', "key": "', after: '"' };
}
