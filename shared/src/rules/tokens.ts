// Findings on how a token is written, in any dialect.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { respellings } from "../lowering/respellings";
import type { Place } from "../model/dialect";
import type { Read } from "../model/document";
import { readSpan, readText } from "../model/spans";
import { isWithin } from "../syntax/node";
import { sourceSpan } from "../syntax/strings";
import type { NearMiss } from "../syntax/tokens";
import { listOf, sentences, tick } from "../text/words";

/** The roots that have a value at a read's place. */
export function readableRoots({ dialect, tool }: Scope, place: Read["template"]["place"]): string[] {
  const unavailable = dialect.unavailableRoots?.(tool) ?? [];
  return place.roots.filter((root) => !unavailable.includes(root));
}

export const whatStartsOne = (scope: Scope, place: Place) =>
  `Here a token starts with ${listOf(readableRoots(scope, place), "or")}.`;

/** Whether a name is a parameter that `{name}` fills in. */
export const isSlot = ({ dialect, tool }: Scope, name: string | undefined): boolean =>
  tool.declared
    .get(dialect.grammar.slotRoot ?? "")
    ?.names.get(name ?? "")
    ?.some(({ sent }) => !sent) === true;

const MOST_KEYS_OFFERED = 5;

export const missingKey: Rule = {
  code: "missing-key",
  severity: "error",
  textual: true,
  explanation: "A token names a root, and no key of it. A whole root cannot be substituted.",
  read(read, scope) {
    const root = read.path.length === 0 ? read.known : undefined;
    if (!root || root.bare) return undefined;
    const keys = new Set<string>();
    for (const key of scope.keys(root)) if (keys.add(key).size === MOST_KEYS_OFFERED) break;
    const tokens = [...keys].map((key) => `{{${root.name}.${key}}}`);
    return {
      message: `${tick(root.name)} needs a key, as in ${tick(tokens[0] ?? `{{${root.name}.name}}`)}. ${scope.dialect.consequence("save")}`,
      fixes: () => respellings(readSpan(read), tokens),
    };
  },
};

/** The texts that may have been meant. A token that is never closed may end after any of its keys. */
function readingsOf({ reading, open }: NearMiss): string[] {
  if (!reading) return [];
  const ends = open ? [...reading.matchAll(/[.-]/g)].slice(1, 5).map(({ index }) => index) : [];
  return [...ends, reading.length].map((end) => `{{${reading.slice(0, end)}}}${reading.slice(end)}`);
}

/** Whether an unclosed token ends in a key that does not exist. Its last word is then most likely plain text. */
function runsIntoText({ reading, open }: NearMiss, scope: Scope): boolean {
  const [name, key] = open && reading ? reading.split(".") : [];
  const root = name === undefined ? undefined : scope.dialect.roots.get(name);
  return root !== undefined && key !== undefined && !scope.has(root, key) && scope.isComplete(root);
}

export const malformedToken: Rule = {
  code: "malformed-token",
  severity: "error",
  autofix: true,
  textual: true,
  explanation:
    "Text starts like a token, but is not one, so it goes out with its braces. Tokens have no filters, no `[0]` and no `$` in front, and have two braces on each side.",
  stray({ node, misses }, scope, report) {
    const { dialect } = scope;
    for (const miss of misses) {
      if (miss.form !== "malformed") continue;
      const span = sourceSpan(node, miss);
      const written = node.value.slice(miss.start, miss.end);
      const meant = readingsOf(miss);
      const safe = miss.certain && !runsIntoText(miss, scope);
      const hidden = /[\p{Cf}\u00a0\u2000-\u200a\u202f\u3000]/u.test(written) && "It holds an invisible character.";
      const spaced = !dialect.grammar.spaces && /\{ | \}/.test(written) && "We assume that it takes no spaces there.";
      const advice =
        meant.length > 0
          ? `Write ${listOf(meant, "or")}.`
          : `A token is \`{{root.key}}\` and nothing more, where a key is ${dialect.keyPattern.wanted}.`;
      report({
        span,
        message: sentences(
          `${tick(written)} is not a token, so ${dialect.name} would send it as it stands.`,
          hidden || spaced,
          advice,
        ),
        fixes: () => respellings(span, meant, safe),
      });
    }
  },
};

export const foreignTemplate: Rule = {
  code: "foreign-template",
  severity: "warning",
  textual: true,
  explanation:
    "Double braces hold the syntax of some other template language, which goes out as it stands. If the receiver is meant to get the braces, silence this finding. Numbered slots such as `{{1}}` are left alone.",
  stray({ node, misses, place }, scope, report) {
    for (const miss of misses) {
      if (miss.form !== "foreign" || miss.root !== undefined) continue;
      const { name } = scope.dialect;
      report({
        span: sourceSpan(node, miss),
        message: `${tick(node.value.slice(miss.start, miss.end))} is not a ${name} token, so it would be sent as it stands. ${whatStartsOne(scope, place)}`,
      });
    }
  },
};

export const tokenNotResolved: Rule = {
  code: "token-not-resolved",
  severity: "error",
  explanation: "A token stands where nothing is substituted.",
  stray({ node, inert, place }, scope, report) {
    if (place.part === "code") return;
    for (const read of inert) {
      const isSlotted = read.form !== "slot" || isSlot(scope, read.path[0]);
      const isSent = !isSlotted && read.path.some((name) => scope.namesOf(read.root, name).length > 0);
      if (!isSlotted && !(isSent && isWithin(node, scope.step?.request?.body))) continue;
      const advice = isSent
        ? scope.dialect.slotAdvice?.body
        : read.form === "slot"
          ? "A path parameter is filled in only in the URL."
          : "Write the value itself.";
      report({
        span: readSpan(read),
        message: `${scope.dialect.name} does not substitute ${tick(readText(read))} in ${place.label}, so the braces would stay. ${advice}`,
      });
    }
  },
};
