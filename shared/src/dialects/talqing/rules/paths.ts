// Paths that lead nowhere: into an operation's result, or below a stored key.

import type { ReadProblem, Report, Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import { invalidValue } from "../../../lowering/structure";
import type { Code, Read, Step } from "../../../model/document";
import { keysOfPath, segmentsOf } from "../../../model/result-path";
import { keySpan } from "../../../model/spans";
import { follow, isIndex, isOneOf, UNKNOWN } from "../../../model/type";
import { addAt, inlineJson } from "../../../syntax/insert";
import { field, type StringNode } from "../../../syntax/node";
import { contentOf, sourceSpan } from "../../../syntax/strings";
import { sentences, tick } from "../../../text/words";
import { API, chain, say } from "../examples";
import { forKind, kindsWhere } from "../operations";
import { IDENTIFIER } from "../tokens/roots";
import { type DeadEnd, deadEnd, kindsOf, wayOut } from "./dead-end";

const publishing = (path: string, operation: object = { kind: "http", config: { method: "GET", url: API } }) =>
  inlineJson({ ...operation, publish_fields: [{ path, store: "userdata" }] });

/** Says that a path below a key leads to nothing, and what its value therefore is. */
function strayMessage(root: string, path: readonly string[], end: DeadEnd, inCode = false): string {
  const fact = `${tick([root, ...path.slice(0, end.depth)].join("."))} is ${kindsOf(end.type)} with no ${tick(end.key)}`;
  const outcome = inCode ? "`undefined`" : "empty";
  return sentences(
    end.type.basis === "sample"
      ? `As far as the project shows, ${fact}, so this is ${outcome}.`
      : `${fact}, so this is always ${outcome}.`,
    wayOut(end, "token"),
  );
}

/** A token whose path goes on below its key, to where there is nothing. */
export function strayRead(read: Read, scope: Scope): ReadProblem | undefined {
  const { root, path } = read;
  const end = path.length > 1 ? deadEnd(scope.types.ofKey(root, path[0] as string), path, 1) : undefined;
  return (
    end && { message: strayMessage(root, path, end), fixes: () => respellings(keySpan(read, end.depth), end.meant) }
  );
}

/** Reports each field that code reads of a stored object, and that the object lacks. */
function checkFieldReads({ node, fieldReads }: Code, scope: Scope, report: Report): void {
  for (const read of fieldReads) {
    const { root, path } = read;
    const end = deadEnd(scope.types.ofKey(root, path[0] as string), path, 1);
    // In code, text and arrays have fields of their own, such as `length`, and so has every object.
    if (end?.depth !== path.length - 1 || !isOneOf(end.type, "object") || end.key in Object.prototype) continue;
    const span = sourceSpan(node, read);
    const meant = read.shorthand ? end.meant.map((name) => `${name}: ${end.key}`) : end.meant;
    report({ span, message: strayMessage(root, path, end, true), fixes: () => respellings(span, meant) });
  }
}

const WITH_RESULT = kindsWhere(({ hasResult }) => hasResult);

const JSON_PATH = /^\s*\$[.[]|\[\d+\]/;

/** Reports publish paths that the result lacks. `literals` chooses results of code that returns object literals, or all others. */
function checkResultPaths(step: Step, scope: Scope, report: Report, literals: boolean): void {
  if (!step.resultPaths || scope.types.ofResult(step) === UNKNOWN) return;
  for (const node of step.resultPaths) {
    if (JSON_PATH.test(node.value) || node.value.includes("{{")) continue;
    const keys = keysOfPath(node.value);
    const end = deadEnd(scope.types.ofResult(step), keys);
    const isSeen = end?.type.basis === "sample";
    if (!end || (step.code?.returns?.literals === true && !isSeen) !== literals) continue;
    const owner = end.depth === 0 ? "the result" : tick(keys.slice(0, end.depth).join("."));
    const source = isSeen ? "In the tool's scenarios" : "Wherever the code returns";
    const segment = segmentsOf(node.value)[end.depth];
    report({
      span: node,
      message: sentences(
        `${source}, ${owner} is ${kindsOf(end.type)} with no ${tick(end.key)}. A path that is not there fails the operation.`,
        wayOut(end, "path"),
      ),
      fixes: () => (segment ? respellings(sourceSpan(node, segment), end.meant) : []),
    });
  }
}

const RETURNING = { kind: "code", config: { source_ts: "export default () => ({ total: 12 });" } };

export const unreturnedPath: Rule = {
  code: "unreturned-path",
  severity: "warning",
  explanation:
    "Every `return` of the handler is an object literal, and none has this publish `path`. The operation fails on every call.",
  example: () => ({ wrong: publishing("totl", RETURNING), right: publishing("total", RETURNING) }),
  ...forKind("code", (step, scope, report) => {
    if (step.code?.returns?.literals) checkResultPaths(step, scope, report, true);
  }),
};

export const unknownPath: Rule = {
  code: "unknown-path",
  severity: "warning",
  roots: ["tooldata", "userdata"],
  explanation:
    "A path names a field that the value does not have. A publish `path` then fails the operation, and a token or code that reads below a `tooldata` or `userdata` key gets nothing. The fields are known from every tool that writes the key. A reply in a scenario is only a sample, so a field that it lacks is reported only if it has one that is spelt nearly the same.",
  example: () => ({
    wrong: chain(publishing("order"), say("It is {{userdata.order.staus}}")),
    right: chain(publishing("order"), say("It is {{userdata.order.status}}")),
    beside: {
      "a.scenarios.json": inlineJson({
        scenarios: [{ name: "sent", results: { 0: { body: { order: { status: "sent" } } } }, expect: { ok: true } }],
      }),
    },
  }),
  read: strayRead,
  kinds: WITH_RESULT,
  step(step, scope, report) {
    checkResultPaths(step, scope, report, false);
    if (step.code) checkFieldReads(step.code, scope, report);
  },
};

const dotted = ({ value }: StringNode) =>
  keysOfPath(value.replace(/^\s*\$(?=[.[])/, "").replace(/\[(\d+)\]|\[(["'])([^.\]]*)\2\]/g, ".$1$3.")).join(".");

export const invalidPath: Rule = {
  code: "invalid-path",
  severity: "warning",
  explanation:
    "A publish `path` is written as in JSONPath, with `[0]` or a leading `$.`. Talqing takes those for parts of a name, finds nothing there, and fails the operation. Use dots alone.",
  example: () => ({ wrong: publishing("$.items[0].name"), right: publishing("items.0.name") }),
  kinds: WITH_RESULT,
  local: true,
  looksFurther: ({ resultPaths = [] }) => resultPaths.some(({ value }) => JSON_PATH.test(value)),
  step(step, scope, report) {
    for (const node of step.resultPaths ?? []) {
      if (!JSON_PATH.test(node.value)) continue;
      // A reply may really have a field of such a name.
      const keys = keysOfPath(node.value);
      const odd = keys.findIndex((key) => JSON_PATH.test(`${key}.`));
      const { type } = follow(scope.types.ofResult(step), keys.slice(0, odd));
      if ([...type.fields()].includes(keys[odd] as string)) continue;
      const meant = dotted(node);
      const isPlain = meant !== "" && !meant.includes("[");
      report({
        span: node,
        message: `In a path, \`$\` and \`[0]\` are only parts of a name, so this finds nothing and fails the operation. ${isPlain ? `Write ${tick(meant)}.` : "Use dots alone, as in `items.0.name`."}`,
        fixes: () => respellings(contentOf(node), isPlain ? [meant] : []),
      });
    }
  },
};

/** Reports a key that is taken from the end of a path and that no token can name. Talqing accepts it. */
export const unreadableKey: Rule = {
  ...invalidValue,
  tool(_scope, report, usage) {
    for (const { implied, key, node } of usage.unreached()) {
      if (!implied || IDENTIFIER.regex.test(key) || JSON_PATH.test(node.value)) continue;
      const { parent } = node;
      const stem = keysOfPath(node.value).findLast((each) => !isIndex(each)) ?? "item";
      const name = stem.replace(/\W+/g, "_").replace(/^(?=\d)/, "_");
      report({
        span: node,
        severity: "warning",
        message: `The key would be ${tick(key)}, the end of this path, and no token can read it by a name. Add a \`key\`, ${IDENTIFIER.wanted}.`,
        fixes: (text) =>
          parent && !field(parent, "key") && /[a-z]/i.test(name)
            ? [{ title: `Store it as ${tick(name)}`, edits: addAt(text, parent, [], new Map([["key", name]])) }]
            : [],
      });
    }
  },
};
