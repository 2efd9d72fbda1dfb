// Names that code expects from Node or a browser, and the sandbox lacks.
import type { Node } from "estree";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import {
  CONSOLE_MEMBERS,
  GLOBALS,
  INSTEAD_OF_CONSOLE_MEMBER,
  INSTEAD_OF_GLOBAL,
  INSTEAD_OF_REPLY_MEMBER,
  REPLY_MEMBERS,
} from "./globals";
import type { CodeFault } from "./module";
import { isFunction, parentOf, spanIn } from "./tree";
import { callOf, isAssigned, isTested, type Lookup, type Uses, usesBelow, usesOf } from "./uses";
import type { Variables } from "./variables";

function isUnderTypeof(node: Node): boolean {
  const parent = parentOf(node);
  return parent?.type === "UnaryExpression" && parent.operator === "typeof";
}

function undeclaredNames(variables: Variables, onGlobal: Uses): CodeFault[] {
  const undeclared = [...variables.globals].filter(([name]) => !GLOBALS.has(name));
  if (undeclared.length === 0) return [];
  // Code that asks whether a name is there may well cope without it. An assignment makes a global.
  const handled = new Set([
    ...variables.blockFunctions(),
    ...onGlobal.lookups.filter(({ node }) => isAssigned(node) || isTested(node)).map(({ name }) => name),
  ]);
  return undeclared.flatMap(([name, uses]) => {
    if (handled.has(name) || uses.some((use) => use.isWriteOnly() || isUnderTypeof(use.identifier as Node))) return [];
    const advice = INSTEAD_OF_GLOBAL.get(name);
    return uses.map(({ identifier }) => {
      const meant = advice ? [] : nearest(name, variables.namesAt(identifier as Node));
      return {
        ...spanIn(identifier as Node),
        message: advice
          ? `Talqing's sandbox has no ${tick(name)}, so this throws, and fails the operation. ${advice}`
          : `${tick(name)} is neither declared nor in Talqing's sandbox, so this throws, and fails the operation. ${didYouMean(meant) || "Declare it."}`,
        meant,
      };
    });
  });
}

/** The missing members that the code uses without testing for them first. */
function unguardedUses({ lookups }: Uses, isMissing: (name: string) => boolean): Lookup[] {
  const isGuard = ({ node }: Lookup) => {
    const call = callOf(node);
    return isTested(node) || isAssigned(node) || (call?.type === "CallExpression" && call.optional);
  };
  const missing = lookups.filter(({ name }) => !(name in Object.prototype) && isMissing(name));
  const guarded = new Set(missing.filter(isGuard).map(({ name }) => name));
  return missing.filter(({ name }) => !guarded.has(name));
}

function throwsOnUndefined(node: Node): boolean {
  const parent = parentOf(node);
  return (
    callOf(node) !== undefined || (parent?.type === "MemberExpression" && parent.object === node && !parent.optional)
  );
}

const lacking = (owner: string, { name, start, end, node }: Lookup, advice: string): CodeFault => ({
  start,
  end,
  message: `On Talqing ${owner} has no ${tick(name)}, so this ${throwsOnUndefined(node) ? "throws, and fails the operation" : "is `undefined`"}. ${advice}`,
});

/** The uses of what `await fetch(…)` gives, and of the parameter in `fetch(…).then(…)`. */
function usesOfReplies(variables: Variables): Uses {
  const promises = usesOf(
    variables,
    variables.usesOfGlobal("fetch").flatMap((name) => callOf(name) ?? []),
  );
  const awaited = promises.escapes.map(parentOf).filter((node) => node?.type === "AwaitExpression");
  const parameters = promises.lookups.flatMap(({ name, node }) => {
    const [callback] = (name === "then" && callOf(node)?.arguments) || [];
    return isFunction(callback) ? callback.params.slice(0, 1) : [];
  });
  return usesOf(variables, awaited, parameters);
}

export function unavailableIn(variables: Variables): CodeFault[] {
  if (variables.isDynamic) return [];
  const console = usesOf(variables, variables.usesOfGlobal("console"));
  const replies = usesOfReplies(variables);
  const onGlobal = usesOf(variables, variables.usesOfGlobal("globalThis"));
  // A name that is also used without `globalThis` is reported there instead.
  const isNoGlobal = (name: string) => INSTEAD_OF_GLOBAL.has(name) && !variables.globals.has(name);
  const forHeaders = (name: string) => INSTEAD_OF_REPLY_MEMBER.get(`headers.${name}`);
  return [
    ...undeclaredNames(variables, onGlobal),
    ...unguardedUses(onGlobal, isNoGlobal)
      .filter(({ node }) => throwsOnUndefined(node))
      .map((lookup) => lacking("`globalThis`", lookup, INSTEAD_OF_GLOBAL.get(lookup.name) as string)),
    ...unguardedUses(console, (name) => !CONSOLE_MEMBERS.some((member) => member === name)).map((lookup) => ({
      ...lacking("`console`", lookup, INSTEAD_OF_CONSOLE_MEMBER),
      meant: lookup.shorthand ? [] : ["log"],
    })),
    ...unguardedUses(replies, (name) => !REPLY_MEMBERS.includes(name)).map((lookup) =>
      lacking(
        "the reply to `fetch`",
        lookup,
        INSTEAD_OF_REPLY_MEMBER.get(lookup.name) ?? `It has ${listOf(REPLY_MEMBERS)}.`,
      ),
    ),
    ...unguardedUses(usesBelow(variables, replies, "headers"), (name) => forHeaders(name) !== undefined).map((lookup) =>
      lacking("a reply's `headers`", lookup, forHeaders(lookup.name) as string),
    ),
  ];
}
