// Lowers `source_ts`. Each read of the input becomes a `Read`, so that the rules for tokens check code too.

import { limit } from "../../../lowering/limit";
import { emptyTemplate, type Lowering, readOf } from "../../../lowering/lowering";
import { respellings } from "../../../lowering/respellings";
import type { Code, Read, Template } from "../../../model/document";
import { field, headOf, type Span, type StringNode } from "../../../syntax/node";
import { MAX_CODE_LENGTH } from "../../../syntax/parse";
import { replaceInString, sourceSpan } from "../../../syntax/strings";
import { CODE } from "../tokens/places";
import { REQUEST_ROOTS, ROOTS } from "../tokens/roots";
import type { MissingHandler } from "./handler";
import { type Module, moduleOf, parseModule, unread } from "./module";
import { codeNoHandler, codeSyntax, lostWrite, unavailableGlobal, utcInCode } from "./rules";

const OBJECT_KEY = /\b(?<=[{,]\s*["']?)\w+(?=["']?\s*[:,}])/g;
const SIGNATURE = "`export default async function handler(input)`";
const MISSING_HANDLER_MESSAGES: Record<MissingHandler["reason"], string> = {
  missing: `This code has no handler, so the operation fails. Add ${SIGNATURE}.`,
  "no function": `What this code exports is no function, so the operation fails. Write ${SIGNATURE}.`,
  unexported:
    "Talqing does not find a `const` or `let` handler that is not exported, so the operation fails. Put `export` before it.",
};

function reportOn(
  node: StringNode,
  { faults, missingHandler, unavailable, localTimes, lostWrites }: Module,
  lowering: Lowering,
): void {
  for (const [rule, found = []] of [
    [codeSyntax, faults],
    [unavailableGlobal, unavailable],
    [utcInCode, localTimes],
    [lostWrite, lostWrites],
  ] as const) {
    for (const fault of found) {
      const span = sourceSpan(node, fault);
      lowering.report(rule, { span, message: fault.message, fixes: () => respellings(span, fault.meant ?? []) });
    }
  }
  if (!missingHandler || !node.value.trim()) return;
  const message = MISSING_HANDLER_MESSAGES[missingHandler.reason];
  if (missingHandler.reason !== "unexported") {
    lowering.report(codeNoHandler, { span: headOf(node), message });
    return;
  }
  const before = { start: missingHandler.declaration, end: missingHandler.declaration };
  lowering.report(codeNoHandler, {
    span: sourceSpan(node, missingHandler.name),
    message,
    fixes: () => [{ title: "Export the handler", edits: [replaceInString(node, before, "export ")] }],
  });
}

export function lowerCode(
  node: StringNode,
  templates: Template[],
  lowering: Lowering,
): { code: Code; readsAll: readonly string[] } {
  const isTooLong = node.value.length > MAX_CODE_LENGTH;
  if (isTooLong)
    lowering.report(limit, {
      span: headOf(node),
      message: `This code is over ${MAX_CODE_LENGTH} characters, and is not checked. Split it up.`,
    });
  const fileFaults = node.file?.faults ?? [];
  for (const { kind, message, start, end } of fileFaults)
    if (kind === "unjoinable") lowering.report(codeSyntax, { span: { start, end }, message });
  // Code whose files cannot be joined lacks what it imports, and each use of that would be one more finding.
  const isReadable = !isTooLong && fileFaults.length === 0;
  const module = isReadable ? lowering.reuse(node, () => moduleOf(node.value)) : unread(node.value);
  const { uses, parses, parameter, returns, secrets, callsItself } = module;
  reportOn(node, module, lowering);

  const template = templates.find((each) => each.node === node) ?? emptyTemplate(node, CODE);
  if (!templates.includes(template)) templates.push(template);
  // A handler that calls itself may supply a key that Talqing does not.
  const supplied = new Set(callsItself ? node.value.match(OBJECT_KEY) : []);
  const reads: Read[] = [];
  for (const { root, name, start, end, shorthand, assigned } of uses?.accesses ?? []) {
    if (root === undefined) continue;
    const form = shorthand ? "shorthand" : "code";
    const read = { form, root, path: [name], start, end, keyStart: start } as const;
    reads.push(readOf(template, read, ROOTS.get(root), assigned || (supplied.has(name) && !shorthand)));
  }
  template.reads = reads;
  return {
    code: {
      node,
      compiled: field(node.parent, "compiled_js"),
      parses,
      roots: REQUEST_ROOTS,
      parameter,
      parameterIn: (source) => (source.length > MAX_CODE_LENGTH ? undefined : parseModule(source).parameter),
      returns,
      secrets,
      callsItself,
      computed: uses?.computed ?? [],
      fieldReads: uses?.fieldReads ?? [],
      pathBefore: (word) => (isTooLong ? undefined : pathBefore(node.value, word)),
    },
    readsAll: uses?.readsAll ?? REQUEST_ROOTS,
  };
}

const TYPED_SO_FAR = new RegExp(`(?:\\b(${REQUEST_ROOTS.join("|")})|\\binput)(?:\\??\\.|(?:\\?\\.)?\\[["'])$`);

function pathBefore(source: string, word: Span): readonly string[] | undefined {
  // With a name in the gap, half-typed code mostly parses, and then the usual analysis knows.
  const { uses } = parseModule(`${source.slice(0, word.start)}x${source.slice(word.end)}`);
  const access = uses?.accesses.find(({ start }) => start === word.start);
  if (uses) return access && (access.root === undefined ? [] : [access.root]);
  const typed = TYPED_SO_FAR.exec(source.slice(Math.max(0, word.start - 40), word.start));
  return typed ? (typed[1] ? [typed[1]] : []) : undefined;
}
