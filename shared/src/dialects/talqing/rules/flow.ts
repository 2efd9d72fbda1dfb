// Keys that are read without having been written, and written without being read.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import { readsOf } from "../../../model/document";
import { SETTINGS_FILE } from "../../../model/file-names";
import { nameSpan, rootSpan, standsAlone } from "../../../model/spans";
import { keyRespellings, listing } from "../../../rules/fixes";
import { whenMissing } from "../../../rules/keys";
import { inlineJson } from "../../../syntax/insert";
import { isWithin } from "../../../syntax/node";
import { nearest, similarKeys } from "../../../text/spelling";
import { didYouMean, sentences, tick } from "../../../text/words";
import { API, chain, get, say } from "../examples";
import { isKind } from "../operations";
import { IDENTIFIER } from "../tokens/roots";

const fetching = (more: object = {}) =>
  inlineJson({
    kind: "http",
    config: { method: "GET", url: API },
    publish_fields: [{ path: "eta", store: "tooldata" }],
    ...more,
  });
const TELLING = say("It comes at {{tooldata.eta}}");

const writers = (scope: Scope, root: string, key: string) =>
  scope
    .writesAnywhere(root, key)
    .slice(0, 5)
    .map(({ name, path }) => ({ ...nameSpan(name), message: `Operation ${path} writes ${root}.${key}.` }));

export const unpublishedTooldata: Rule = {
  code: "unpublished-tooldata",
  severity: "error",
  inCode: true,
  roots: ["tooldata"],
  explanation:
    "No operation before this one, in its chain, writes the key. An operation cannot read its own output, and a key that is written in one branch of an `if` can be read only further down that branch.",
  example: () => ({ wrong: chain(TELLING, fetching()), right: chain(fetching(), TELLING) }),
  read(read, scope) {
    const missing = scope.missing(read);
    if (!missing) return undefined;
    const { root, key } = missing;
    const [elsewhere] = scope.writesAnywhere(root.name, key);
    const inUserdata = scope.namesOf("userdata", key).length > 0;
    const meant = similarKeys(key, scope.keys(root));
    const where = scope.step?.writes.some((write) => write.root === root.name && write.key === key)
      ? "This operation does, but it reads before it writes."
      : elsewhere && `Operation ${elsewhere.path} does, but that is later or in another branch.`;
    return {
      message: sentences(
        `Nothing before this writes ${tick(`tooldata.${key}`)}.`,
        inUserdata
          ? `It went to ${tick(`userdata.${key}`)}.`
          : where || didYouMean(meant) || "Publish it first, with `publish_fields` or `set_variable`.",
        whenMissing(read, scope, "publish"),
      ),
      related: writers(scope, inUserdata ? "userdata" : root.name, key),
      fixes: () => [
        ...(inUserdata && read.form === "token" ? respellings(rootSpan(read), ["userdata"]) : []),
        ...keyRespellings(read, meant),
      ],
    };
  },
};

/** Whether the step tests a key with `eq` or `in`, which a missing value simply fails, or stands where that test has held. */
function isMatched(root: string, key: string, { step, enclosing }: Scope): boolean {
  return [step, ...enclosing].some((each) => {
    if (!isKind(each, "if") || (each.config.op?.value !== "eq" && each.config.op?.value !== "in")) return false;
    const holds = each === step || isWithin(step?.node, each.branches.find(({ name }) => name === "then")?.node);
    return holds && readsOf(each).some((read) => read.root === root && read.path[0] === key && standsAlone(read));
  });
}

export const maybeUnpublished: Rule = {
  code: "maybe-unpublished",
  severity: "info",
  roots: ["tooldata"],
  explanation:
    "The key comes only from an operation with `on_error: continue`. When that fails, the run goes on and the token is empty. Test the key first, with an `if` whose `op` is `exists`, `eq` or `in`.",
  example: () => ({ wrong: chain(fetching({ on_error: "continue" }), TELLING), right: chain(fetching(), TELLING) }),
  read({ root, path: [key] }, scope) {
    if (key === undefined) return undefined;
    const writes = scope.namesOf(root, key);
    if (writes.length === 0 || writes.some(({ optional }) => !optional) || scope.isEnsured(root, key)) return undefined;
    if (isMatched(root, key, scope)) return undefined;
    return {
      message: `${tick(key)} comes from an operation with \`on_error: continue\`, so it is empty here when that fails. Test it first with \`exists\`.`,
      related: writers(scope, root, key),
    };
  },
};

export const unpublishedUserdata: Rule = {
  code: "unpublished-userdata",
  severity: "warning",
  roots: ["userdata"],
  explanation:
    "Nothing in the project is known to write this `userdata` key before it is read. If sessions start with it, list it under `userdata` in `tooldef.json`. In an agent's own texts, only a misspelling of a known key is reported. A tool may test a key with `exists`, `eq` or `in` and write it further on, to guard against running twice.",
  example: () => ({
    wrong: say("You are on {{userdata.teir}}"),
    right: say("You are on {{userdata.tier}}"),
    beside: { [SETTINGS_FILE]: inlineJson({ userdata: ["tier"] }) },
  }),
  read(read, scope) {
    const missing = scope.missing(read);
    if (!missing) return undefined;
    const { root, key } = missing;
    // A tool that tests for a key, and writes it further on, guards against running twice.
    const isTested = scope.isEnsured(root.name, key) || isMatched(root.name, key, scope);
    if (isTested && scope.writesAnywhere(root.name, key).length > 0) return undefined;
    const meant = nearest(key, scope.keys(root));
    if (scope.tool.role === "prose" && meant.length === 0) return undefined;
    const inTooldata = scope.namesOf("tooldata", key).length > 0;
    return {
      message: sentences(
        `No earlier operation and no other tool writes ${tick(`userdata.${key}`)}, so it may be empty.`,
        inTooldata
          ? `It went to ${tick(`tooldata.${key}`)}.`
          : didYouMean(meant) || `If sessions start with it, list it in ${SETTINGS_FILE}.`,
        scope.tool.role !== "prose" && whenMissing(read, scope, "publish", "warn"),
      ),
      related: writers(scope, inTooldata ? "tooldata" : root.name, key),
      fixes: () => [
        ...respellings(rootSpan(read), inTooldata ? ["tooldata"] : []),
        ...keyRespellings(read, meant),
        ...listing(scope, root.name, key),
      ],
    };
  },
};

export const unknownSecret: Rule = {
  code: "unknown-secret",
  severity: "warning",
  inCode: true,
  roots: ["secrets"],
  explanation:
    '`tooldef.json` lists the workspace\'s `secrets`, and this is not among them. Every session would have to bring it, or the tool fails before its first operation. In code, even a comment that ends a sentence with "secrets" demands one: the next word.',
  example: () => ({
    wrong: get(API, { headers: { "X-Api-Key": "{{secrets.CRM_TOKN}}" } }),
    right: get(API, { headers: { "X-Api-Key": "{{secrets.CRM_TOKEN}}" } }),
    beside: { [SETTINGS_FILE]: inlineJson({ secrets: ["CRM_TOKEN"] }) },
  }),
  read(read, scope) {
    const missing = scope.missing(read);
    if (!missing) return undefined;
    const { root, key } = missing;
    const meant = nearest(key, scope.keys(root));
    return {
      message: sentences(
        `${SETTINGS_FILE} lists no secret ${tick(key)}, so the tool fails unless every session brings it.`,
        didYouMean(meant) || "If the workspace has it, list it.",
        scope.dialect.consequence("publish", "warn"),
      ),
      fixes: () => [...keyRespellings(read, meant), ...listing(scope, root.name, key)],
    };
  },
};

export const unusedTooldata: Rule = {
  code: "unused-tooldata",
  severity: "hint",
  faded: true,
  explanation:
    "A `tooldata` key is written, and nothing after it reads it. It is gone when the run ends. Nothing is claimed in a lone operation, or where code passes all of `tooldata` on.",
  example: () => ({ wrong: chain(fetching(), say("It is on its way")), right: chain(fetching(), TELLING) }),
  tool({ tool }, report, usage) {
    if (tool.role === "operation") return;
    for (const write of usage.unreached()) {
      // A key that no token can name has a finding of its own.
      const isNameless = write.implied && !IDENTIFIER.regex.test(write.key);
      if (write.root !== "tooldata" || isNameless || !usage.isUnread(write)) continue;
      report({
        span: write.node,
        message: `Nothing after this reads ${tick(`tooldata.${write.key}`)}, and it is gone when the run ends. Use it, or remove it.`,
      });
    }
  },
};
