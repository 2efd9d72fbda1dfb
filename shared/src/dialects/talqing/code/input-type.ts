// The TypeScript declarations that the code editor checks a handler against.

import type { Scope } from "../../../analysis/scope";
import { ARGUMENTS, type Root } from "../../../model/dialect";
import { ANY_OTHER, blockText, memberText, typeScriptOf } from "../../../model/type-text";
import { REQUEST_ROOTS, ROOTS } from "../tokens/roots";
import { GLOBAL_DECLARATIONS } from "./globals";

function rootType(root: Root, scope: Scope): string {
  const whole = root.name === ARGUMENTS ? scope.tool.schema?.type : undefined;
  const members = [...new Set(scope.keys(root))].map((key) => {
    const type = scope.types.ofKey(root.name, key);
    const doc = root.fixed?.get(key)?.doc ?? type.description;
    return memberText(key, typeScriptOf(type, "compiler"), doc, whole?.isOptional?.(key));
  });
  // Sessions may start with any `userdata`.
  return blockText(scope.isComplete(root) && root.name !== "userdata" ? members : [...members, ANY_OTHER]);
}

export function declareInput(scope: Scope): string {
  const roots = [...ROOTS.values()].filter(({ name }) => REQUEST_ROOTS.includes(name));
  const input = blockText(roots.map((root) => memberText(root.name, rootType(root, scope), root.doc)));
  return `declare namespace Tooldef ${blockText([`interface Input ${input}`])}\n\n${GLOBAL_DECLARATIONS}`;
}
