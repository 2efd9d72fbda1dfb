// Findings on how a token is written, in any dialect.

import type { ReadComplaint, Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import { respellings } from "../lowering/respellings";
import type { Read } from "../model/document";
import { readSpan, readText, rootSpan } from "../model/spans";
import { isBroken } from "../syntax/parse";
import { sourceSpan } from "../syntax/strings";
import { nearest } from "../text/spelling";
import { didYouMean, listOf, sentences, tick } from "../text/words";

/** The roots that have a value at a read's place. */
export function readableRoots({ dialect, tool }: Scope, place: Read["template"]["place"]): string[] {
  const unavailable = dialect.unavailableRoots?.(tool) ?? [];
  return place.roots.filter((root) => !unavailable.includes(root));
}

/** Whether a name is one that single braces fill in. */
export const isSlot = ({ dialect, tool }: Scope, name: string | undefined): boolean =>
  tool.declared
    .get(dialect.grammar.slotRoot ?? "")
    ?.names.get(name ?? "")
    ?.some(({ sent }) => !sent) === true;

/** What was meant by a token whose root is unknown. */
function meaning(read: Read, scope: Scope): ReadComplaint {
  const { dialect, surroundings } = scope;
  const { root, path, template } = read;
  const instead = (roots: string[], safe: boolean) => ({ fixes: () => respellings(rootSpan(read), roots, safe) });
  const sure = path.length === 0 && !isBroken(surroundings.document.syntax);

  const renamed = dialect.formerRoots?.get(root);
  if (renamed) return { message: `It is now called ${tick(renamed)}.`, ...instead([renamed], true) };

  const slot = [root, path.at(-1)].find((name) => isSlot(scope, name));
  if (slot && template.place.slots) {
    const fixes = () => respellings(readSpan(read), [`{${slot}}`], sure);
    return { message: `A path parameter takes single braces: write ${tick(`{${slot}}`)}.`, fixes };
  }

  const readable = readableRoots(scope, template.place);
  const owners = readable.filter((name) => {
    const owner = dialect.roots.get(name);
    return owner && scope.has(owner, root) && !(owner.closed && path.length > 0);
  });
  const near = nearest(root, dialect.grammar.roots);
  const meant =
    owners.length > 0 && (path.length === 0 || near.length === 0) ? owners.map((name) => `${name}.${root}`) : near;
  if (meant.length > 0) {
    const tokens = meant.map((start) => `{{${[start, ...path].join(".")}}}`);
    return { message: didYouMean(tokens), ...instead(meant, meant === near || sure) };
  }

  const withheld = [...dialect.roots.values()].map((each) => each.withheld?.get(path[0] ?? root)).find(Boolean);
  return { message: withheld ?? `Here a token starts with ${listOf(readable, "or")}.` };
}

export const unknownRoot: Rule = {
  code: "unknown-root",
  severity: "error",
  autofix: true,
  textual: true,
  explanation: "A token starts with a word that is none of the platform's roots.",
  read(read, scope) {
    if (read.known) return undefined;
    const { message, fixes } = meaning(read, scope);
    const { dialect } = scope;
    return {
      message: sentences(`${tick(read.root)} is not a ${dialect.name} root.`, message, dialect.consequence("save")),
      fixes,
    };
  },
};

export const missingKey: Rule = {
  code: "missing-key",
  severity: "error",
  textual: true,
  explanation: "A token names a root, and no key of it. A whole root cannot be substituted.",
  read(read, scope) {
    const root = read.path.length === 0 ? read.known : undefined;
    if (!root || root.bare) return undefined;
    const [key = "name"] = scope.keys(root);
    return {
      message: `${tick(root.name)} needs a key, as in ${tick(`{{${root.name}.${key}}}`)}. ${scope.dialect.consequence("save")}`,
    };
  },
};

export const malformedToken: Rule = {
  code: "malformed-token",
  severity: "error",
  autofix: true,
  textual: true,
  explanation:
    "Text starts like a token, but is not one, so it goes out with its braces. Neither platform complains. Tokens have no filters, no `[0]` and no `$` in front, and have two braces on each side.",
  stray({ node, misses }, { dialect }, report) {
    for (const miss of misses) {
      if (miss.form !== "malformed") continue;
      const span = sourceSpan(node, miss);
      const written = node.value.slice(miss.start, miss.end);
      const meant = miss.reading && `{{${miss.reading}}}`;
      const hidden = /[\p{Cf}\u00a0\u2000-\u200a\u202f\u3000]/u.test(written) && "It holds an invisible character.";
      const advice = meant
        ? `Write ${tick(meant)}.`
        : `A token is \`{{root.key}}\` and nothing more, where a key is ${dialect.keyPattern.wanted}.`;
      report({
        span,
        message: sentences(
          `${tick(written)} is not a token, so ${dialect.name} would send it as it stands.`,
          hidden,
          advice,
        ),
        fixes: () => respellings(span, meant ? [meant] : [], miss.certain),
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
      if (miss.form !== "foreign") continue;
      const { name } = scope.dialect;
      report({
        span: sourceSpan(node, miss),
        message: `${tick(node.value.slice(miss.start, miss.end))} is not a ${name} token, so it would be sent as it stands. Here a token starts with ${listOf(readableRoots(scope, place), "or")}.`,
      });
    }
  },
};

export const tokenNotResolved: Rule = {
  code: "token-not-resolved",
  severity: "error",
  explanation: "A token stands where nothing is substituted.",
  stray({ inert, place }, scope, report) {
    if (place.part === "code") return;
    for (const read of inert) {
      if (read.form === "slot" && !isSlot(scope, read.path[0])) continue;
      const advice =
        read.form === "slot" ? "A path parameter is filled in only in the URL." : "Write the value itself.";
      report({
        span: readSpan(read),
        message: `${scope.dialect.name} does not substitute ${tick(readText(read))} in ${place.label}, so the braces would stay. ${advice}`,
      });
    }
  },
};
