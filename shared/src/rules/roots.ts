// Tokens that start with a word that is no root.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { respellings } from "../lowering/respellings";
import type { Read } from "../model/document";
import type { Problem } from "../model/finding";
import { readSpan, rootSpan } from "../model/spans";
import { isBroken } from "../syntax/parse";
import { sourceSpan } from "../syntax/strings";
import { isSlip, nearest } from "../text/spelling";
import { didYouMean, sentences, tick } from "../text/words";
import { isUsersName } from "./fixes";
import { isSlot, readableRoots, whatStartsOne } from "./tokens";

/** Advice and fixes for a token whose root is unknown. */
function meaning(read: Read, scope: Scope): Omit<Problem, "span"> {
  const { dialect, surroundings, tool } = scope;
  const { root, path, template } = read;
  const sure = path.length === 0 && !isBroken(surroundings.document.syntax);
  const instead = (roots: readonly string[], safe: boolean) => ({
    message: didYouMean(roots.map((start) => `{{${[start, ...path].join(".")}}}`)),
    fixes: () => respellings(rootSpan(read), roots, safe),
  });

  const slot = [root, path.at(-1)].find((name) => isSlot(scope, name));
  if (slot && template.place.slots) {
    const fixes = () => respellings(readSpan(read), [`{${slot}}`], sure);
    return { message: `A path parameter takes single braces: write ${tick(`{${slot}}`)}.`, fixes };
  }

  const owners = readableRoots(scope, template.place).filter((name) => {
    const owner = dialect.roots.get(name);
    return owner && scope.has(owner, root) && !(owner.closed && path.length > 0);
  });
  const keys = owners.map((name) => `${name}.${root}`);
  const renamed = dialect.formerRoots?.get(root);
  const near = renamed ? [renamed] : nearest(root, dialect.grammar.roots);
  // In a tool with `{name}` parameters, a bare name may be meant as a parameter, so the fix is not safe there.
  const takesSlots = template.place.slots || tool.declared.get(dialect.grammar.slotRoot ?? "")?.names.size;
  if (keys.length > 0) return instead(path.length > 0 ? [...keys, ...near] : keys, sure && !takesSlots);

  const isOurs = !isUsersName(scope, root);
  if (renamed) return { ...instead(near, isOurs), message: `It is now called ${tick(renamed)}.` };
  if (near.length > 0) return instead(near, isOurs && near.every((name) => isSlip(root, name)));

  const equivalent = dialect.foreignTokens?.get([root, ...path].join("."));
  if (equivalent) {
    const token = `{{${equivalent}}}`;
    return { message: `Its name for that is ${tick(token)}.`, fixes: () => respellings(readSpan(read), [token]) };
  }
  const withheld = [...dialect.roots.values()].map((each) => each.withheld?.get(path[0] ?? root)).find(Boolean);
  return { message: withheld ?? whatStartsOne(scope, template.place) };
}

export const unknownRoot: Rule = {
  code: "unknown-root",
  severity: "error",
  autofix: true,
  textual: true,
  explanation: "A token starts with a word that is none of the platform's roots.",
  concerns: (root) => !root,
  read(read, scope) {
    const { message, fixes } = meaning(read, scope);
    const { dialect } = scope;
    return {
      message: sentences(`${tick(read.root)} is not a ${dialect.name} root.`, message, dialect.consequence("save")),
      fixes,
    };
  },
  stray({ node, misses, place }, scope, report) {
    for (const miss of misses) {
      if (miss.root === undefined) continue;
      const { name, keyPattern } = scope.dialect;
      report({
        span: sourceSpan(node, miss),
        message: `${tick(miss.root)} is not a ${name} root, so this would be sent as it stands. ${whatStartsOne(scope, place)} Its keys are ${keyPattern.wanted}.`,
      });
    }
  },
};
