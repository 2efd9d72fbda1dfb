// Turns the reads in `source_ts` into the same reads that tokens are.

import { limit } from "../../../lowering/limit";
import { emptyTemplate, type Lowering, readOf } from "../../../lowering/lowering";
import type { Code, Template } from "../../../model/document";
import { field, headOf, type Span, type StringNode } from "../../../syntax/node";
import { MAX_CODE_LENGTH } from "../../../syntax/parse";
import { sourceSpan } from "../../../syntax/strings";
import { CODE } from "../places";
import { REQUEST_ROOTS, ROOTS } from "../roots";
import { codeNoHandler, codeSyntax } from "../rules/code";
import { type Module, parseModule, UNREAD } from "./module";

/** The sources that were last used, so that a whole parse of their file does not parse them again. */
const recent = new Map<string, Module>();
const RECENT_CHARACTERS = 2_000_000;
let recentCharacters = 0;

function moduleOf(source: string): Module {
  const module = recent.get(source) ?? parseModule(source);
  if (!recent.delete(source)) recentCharacters += source.length;
  // Joining makes a copy, which does not keep the text of the whole file alive.
  recent.set(` ${source}`.slice(1), module);
  for (const oldest of recent.keys()) {
    if (recentCharacters <= RECENT_CHARACTERS && recent.size <= 500) break;
    recent.delete(oldest);
    recentCharacters -= oldest.length;
  }
  return module;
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
  const { faults, lacksHandler, uses, parses, parameter } = isTooLong ? UNREAD : moduleOf(node.value);
  for (const fault of faults) lowering.report(codeSyntax, { span: sourceSpan(node, fault), message: fault.message });
  if (lacksHandler && node.value.trim()) {
    lowering.report(codeNoHandler, {
      span: headOf(node),
      message: "This code has no handler, so the operation fails. Add `export default async function handler(input)`.",
    });
  }

  const template = templates.find((each) => each.node === node) ?? emptyTemplate(node, CODE);
  if (!templates.includes(template)) templates.push(template);
  for (const {
    path: [root = ""],
    name,
    start,
    end,
    shorthand,
  } of uses?.accesses ?? []) {
    if (!REQUEST_ROOTS.includes(root)) continue;
    const form = shorthand ? "shorthand" : "code";
    template.reads.push(
      readOf(
        template,
        { form, root, path: [name], start, end, keyStart: start },
        ROOTS.get(root),
        uses?.assigned.has(`${root}.${name}`),
      ),
    );
  }
  return {
    code: {
      node,
      compiled: field(node.parent, "compiled_js"),
      parses,
      roots: REQUEST_ROOTS,
      parameter,
      computed: uses?.computed ?? [],
      pathBefore: (word) => (isTooLong ? undefined : pathBefore(node.value, word)),
    },
    readsAll: REQUEST_ROOTS.filter(
      (root) => !uses || uses.escapes.some((path) => path.length === 0 || path[0] === root),
    ),
  };
}

const TYPED_SO_FAR = new RegExp(`(?:\\b(${REQUEST_ROOTS.join("|")})|\\binput)(?:\\??\\.|(?:\\?\\.)?\\[["'])$`);

function pathBefore(source: string, word: Span): readonly string[] | undefined {
  // With a name in the gap, half-typed code mostly parses, and then the usual analysis knows.
  const { uses } = parseModule(`${source.slice(0, word.start)}x${source.slice(word.end)}`);
  if (uses) return uses.accesses.find(({ start }) => start === word.start)?.path;
  const typed = TYPED_SO_FAR.exec(source.slice(Math.max(0, word.start - 40), word.start));
  return typed ? (typed[1] ? [typed[1]] : []) : undefined;
}
