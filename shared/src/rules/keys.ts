// Findings on the keys that tokens read, in any dialect.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { ARGUMENTS, type Stage } from "../model/dialect";
import type { Read } from "../model/document";
import type { RuleInfo } from "../model/finding";
import { isCode, nameSpan } from "../model/spans";
import { headOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { isSlip, similarKeys } from "../text/spelling";
import { didYouMean, listOf, sentences, tick } from "../text/words";
import { declaration, isUsersName, keyRespellings } from "./fixes";
import { isSlot } from "./tokens";

/** The sentence that says what happens when a key is not there. The platform does not check reads in code. */
export const whenMissing = (read: Read, { dialect }: Scope, stage: Stage, verdict?: "warn"): string =>
  isCode(read)
    ? `${dialect.name} does not check code, so this is \`undefined\` on a live call.`
    : dialect.consequence(stage, verdict);

export const unknownKey: Rule = {
  code: "unknown-key",
  severity: "error",
  autofix: true,
  textual: true,
  inCode: true,
  explanation: "A root has a closed set of keys, and this is not one of them.",
  concerns: (root) => root?.closed,
  read(read, scope) {
    const root = read.known;
    const [key, below] = read.path;
    if (!root || key === undefined) return undefined;
    const outcome = () => whenMissing(read, scope, "publish");
    if (root.bare)
      return { message: `${tick(root.name)} has no keys. Write ${tick(`{{${root.name}}}`)}. ${outcome()}` };
    if (!scope.missing(read)) {
      if (below === undefined) return undefined;
      return {
        message: `${tick(`${root.name}.${key}`)} is text, so it has no ${tick(below)}, and the token would get no value. End the token there.`,
      };
    }

    const fixed = root.reach === "platform";
    if (!fixed && isBroken(scope.surroundings.document.syntax)) return undefined;
    const withheld = root.withheld?.get(key);
    const meant = withheld ? [] : similarKeys(key, scope.keys(root));
    const source = scope.tool.declared.get(root.name)?.label;
    const known = listOf(scope.keys(root));
    const safe = fixed && meant.every((each) => isSlip(key, each)) && !isUsersName(scope, key);
    return {
      message: sentences(
        `${tick(root.name)} has no key ${tick(key)}${source ? `, going by ${source}` : ""}.`,
        withheld ?? (didYouMean(meant) || (known ? `It has ${known}.` : `Add it to ${source}.`)),
        outcome(),
      ),
      fixes: (text) => [...keyRespellings(read, meant, safe), ...declaration(scope, root.name, key, text)],
    };
  },
};

export const undeclaredArg: Rule = {
  code: "undeclared-arg",
  severity: "error",
  inCode: true,
  roots: [ARGUMENTS],
  explanation: "The tool reads an argument that it does not declare, so the model never supplies it.",
  read(read, scope) {
    const name = read.path[0];
    if (name === undefined) return undefined;
    const missing = scope.missing(read);
    const sentElsewhere = read.form === "slot" && !isSlot(scope, name) ? scope.namesOf(read.root, name)[0] : undefined;
    if (sentElsewhere) {
      const message = `The parameter ${tick(name)} is not filled into the URL. ${scope.dialect.slotAdvice?.url} ${whenMissing(read, scope, "publish")}`;
      return { message, related: [{ ...nameSpan(sentElsewhere), message: "The parameter is declared here." }] };
    }
    if (!missing) return undefined;
    const meant = similarKeys(name, scope.keys(missing.root));
    const source = scope.tool.declared.get(read.root)?.label;
    const { schema } = scope.tool;
    return {
      message: sentences(
        `${source} declares no ${missing.root.noun} ${tick(name)}.`,
        didYouMean(meant) || "Declare it there.",
        whenMissing(read, scope, "publish"),
      ),
      related: schema && [{ ...headOf(schema.root), message: "The arguments are declared here." }],
      fixes: (text) => [...keyRespellings(read, meant), ...declaration(scope, read.root, name, text)],
    };
  },
};

export const unusedArg: Rule = {
  code: "unused-arg",
  severity: "hint",
  faded: true,
  explanation:
    "An argument is declared, and nothing reads it. The model still has to fill it in. Nothing is claimed where code passes all of `args` on.",
  tool({ tool }, report, usage) {
    for (const [name] of tool.declared.get(ARGUMENTS)?.names.values() ?? []) {
      if (name?.role !== "declaration" || !usage.isUnread(name)) continue;
      report({
        span: name.node,
        message: `Nothing reads the argument ${tick(name.key)}, so the model fills it in for nothing. Use it, or remove it.`,
      });
    }
  },
};

/** Each dialect has its own rule with this code. */
export const alwaysEmpty: RuleInfo = {
  code: "always-empty",
  severity: "warning",
  explanation: "A token never has a value here.",
};

/** Each dialect has its own rule with this code. */
export const OPTIONAL_ARG: RuleInfo = {
  code: "optional-arg",
  severity: "warning",
  explanation:
    "The model may leave an argument out, and the call then goes wrong. Require the argument. It is info where the tool says of no argument whether it is required.",
};
