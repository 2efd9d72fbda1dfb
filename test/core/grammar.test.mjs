import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { TOOL_FORMATS } from "#core";
import { mayBeTool } from "#hints";
import { KINDS } from "../../shared/src/dialects/talqing/operations";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const source = JSON.parse(readFileSync("syntaxes/tool-definition.tmLanguage.json", "utf8"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => source,
}).loadGrammar(source.scopeName);

const tokensOf = (line, state) =>
  grammar
    .tokenizeLine(line, state)
    .tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
const coloured = (line, state) =>
  tokensOf(line, state)
    .filter(({ scopes }) => scopes.length > 1)
    .map(({ text, scopes }) => `${text} ${scopes.at(-1).split(".").slice(0, 2).join(".")}`);

test("it colours JSON, comments, and a token's braces, root and keys", () => {
  expect(coloured('{"{{a.b}}": ["\\n{{ args.x.0 }}", -1.5, null]} // {{a.b}}')).toEqual([
    '"{{a.b}}" support.type',
    ": punctuation.separator",
    '" string.quoted',
    "\\n constant.character",
    "{{ punctuation.definition",
    "  meta.token",
    "args support.class",
    ".x.0 variable.other",
    "  meta.token",
    "}} punctuation.definition",
    '" string.quoted',
    ", punctuation.separator",
    "-1.5 constant.numeric",
    ", punctuation.separator",
    "null constant.language",
    "// {{a.b}} comment.line",
  ]);
});

test("a string that is left open does not colour the next line", () => {
  expect(coloured("true", grammar.tokenizeLine('"open {{args.', null).ruleStack)).toEqual(["true constant.language"]);
});

test("it colours what a dialect's scanner takes for a token of a known root, and nothing that no scanner takes", () => {
  const dialects = [...new Set(TOOL_FORMATS.map(({ dialect }) => dialect))];
  const pad = fc.constantFrom("", "", "{", "}", "x");
  const texts = fc.tuple(
    pad,
    fc.constantFrom("{{", "{{ ", "{"),
    fc.constantFrom("args", "secret", "user", "x", "1"),
    fc.constantFrom("", ".a", ".a.0", ".a-b", ".", "..a", ".é"),
    fc.constantFrom("}}", " }}", "}"),
    pad,
  );
  fc.assert(
    fc.property(
      texts.map((parts) => parts.join("")),
      (text) => {
        const painted = tokensOf(`"${text}"`)
          .filter(({ scopes }) => scopes.includes("meta.token.tooldef"))
          .map((token) => token.text)
          .join("");
        const scanned = dialects.flatMap(({ scan, grammar }) =>
          scan(text)
            .filter(({ form }) => form === "token")
            .map(({ start, end, root }) => ({ text: text.slice(start, end), known: grammar.roots.has(root) })),
        );
        for (const token of scanned.filter(({ known }) => known)) expect(painted).toBe(token.text);
        // The grammar cannot tell the dialect, so it allows Talqing's spaces around Shukai's hyphens.
        if (painted && !/ /.test(painted)) expect(scanned.map((token) => token.text)).toContain(painted);
      },
    ),
    { seed: 3, numRuns: 2000 },
  );
});

test("the client's quick test for a tool knows every kind", () => {
  expect(
    [...KINDS.keys()].filter((kind) => !mayBeTool(JSON.stringify({ operations: [{ kind, config: {} }] }))),
  ).toEqual([]);
  expect(mayBeTool(JSON.stringify({ operations: [{ kind: "end_call" }] }))).toBe(true);
  expect(mayBeTool(JSON.stringify({ operations: [{ kind: "resize" }] }))).toBe(false);
  expect(mayBeTool(JSON.stringify({ kind: "Pod", operations: [{}] }))).toBe(false);
  expect(mayBeTool(JSON.stringify({ kind: "webhook", operations: ["CREATE"] }))).toBe(false);
});
