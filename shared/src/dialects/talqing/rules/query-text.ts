// Which of Talqing's values can break the quotes of a filter.
import type { Scope } from "../../../analysis/scope";
import type { Read } from "../../../model/document";
import { unescapedInQuery, WITHOUT_QUOTES } from "../../../rules/query-text";
import { isFreeText } from "./free-text";

/** A stored value that code has made may well be escaped already. */
function mayBeSafe({ root, path }: Read, scope: Scope): boolean {
  if (root === "args") return false;
  const write = scope.namesOf(root, path[0] ?? "").at(-1);
  return WITHOUT_QUOTES.test(path.at(-1) ?? "") || (write !== undefined && scope.writerOf(write)?.code !== undefined);
}

export const unescapedValue = unescapedInQuery({
  mayHold: (read, scope, quote) => !mayBeSafe(read, scope) && isFreeText(read, scope, quote),
  advice: ({ root }) =>
    `Escape it in a \`code\` operation${root === "args" ? ", or give the argument a `pattern` that rules the quote out" : ""}.`,
});
