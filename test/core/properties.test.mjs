// What must hold for any text that a person can type. FUZZ=100 runs a hundred times as many cases, from a fresh seed.
import fc from "fast-check";
import { parse as parseJson, parseTree } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import * as core from "#core";
import { nameOf, open } from "../support/core.mjs";
import { FIXTURES } from "../support/fixtures.mjs";
import { HOST } from "../support/run.mjs";
import { API, say, shukai, textOf } from "../support/tools.mjs";

const FUZZ = Number(process.env.FUZZ ?? 0);
const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 7 });

const SCRAPS = [
  ...'{}[]",:.\\/ \n\r\t$-1aé😀\u200b\uFEFF',
  "{{",
  "}}",
  "args.",
  "{{args.a}}",
  "{{userdate.x}}",
  "{{user}}",
  "//",
  "/*",
  "*/",
  "null",
  '"kind"',
  '"a": 1,',
  "\\u00",
  "[0]",
  '{"kind":"end_call"},',
];
const scraps = (maxLength) => fc.array(fc.constantFrom(...SCRAPS), { maxLength }).map((parts) => parts.join(""));
const spot = fc.noBias(fc.nat(100_000));
const change = fc.record({ at: spot, cut: fc.constantFrom(0, 0, 0, 1, 2, 9, 60), text: scraps(2) });
const names = fc.constantFrom(...Object.keys(FIXTURES));

function changed(text, { at, cut, text: typed }) {
  const start = at % (text.length + 1);
  return text.slice(0, start) + typed + text.slice(start + cut);
}

const mutated = fc
  .tuple(names, fc.array(change, { maxLength: 3 }))
  .map(([name, changes]) => [name, changes.reduce(changed, FIXTURES[name])]);
const prefixes = fc.tuple(names, spot).map(([name, at]) => [name, FIXTURES[name].slice(0, at % FIXTURES[name].length)]);
/** Scraps inside a string for the token scanner, and outside one for the recovery of unquoted tokens. */
const scrambled = fc
  .tuple(
    scraps(12),
    fc.constantFrom(
      (text) => say(text),
      (text) => shukai({ url: `${API}/${text}` }),
      (text) => `{"url":"${API}","body":[${text}]}`,
    ),
  )
  .map(([text, home]) => ["a.tool.json", textOf(home(text))]);
const anyFile = fc.oneof(mutated, mutated, prefixes, scrambled);

const withFile = (name, text) => open({ [name]: "", ...FIXTURES, ...{ [name]: text } });
const described = (inProject) =>
  core
    .check(inProject)
    .map(({ rule, span, message, related = [] }) => [
      rule.code,
      span.start,
      span.end,
      message,
      related.map(({ start }) => start),
    ]);

test("every request answers at any offset, and every range lies inside its text", async () => {
  await fc.assert(
    fc.asyncProperty(anyFile, fc.array(spot, { minLength: 6, maxLength: 6 }), async ([name, text], spots) => {
      const { inProject, project } = withFile(name, text);
      const findings = core.check(inProject);
      const flatten = (items) => items.flatMap((item) => [item.span, item.head, ...flatten(item.children)]);
      const inFile = (changes) => changes.flatMap(({ path, edits }) => edits.map((edit) => ({ ...edit, path })));
      const spans = [
        ...findings.flatMap(({ span, related = [] }) => [span, ...related]),
        ...inFile(core.quickFixes(inProject, { start: 0, end: text.length }).map(({ fix }) => fix)),
        ...flatten(core.outline(inProject.document)),
        ...core.foldable(inProject.document.syntax),
        ...core.formatText(inProject.document.syntax, { tabSize: 2, insertSpaces: true }),
        ...[...spots.map((at) => at % (text.length + 1)), text.length].flatMap((offset) => {
          const renamed = core.rename(inProject, offset, "fresh");
          core.openCode(inProject, offset);
          return [
            ...core.complete(inProject, offset).map(({ span }) => span),
            ...[core.hover(inProject, offset)?.span ?? []].flat(),
            ...core.definitions(inProject, offset),
            ...core.references(inProject, offset),
            ...core.selections(inProject.document.syntax, offset),
            ...inFile(core.isRefusal(renamed) ? [] : renamed),
          ];
        }),
      ];
      await core.preview(inProject, { values: {} }, HOST);
      await core.saveScenario(inProject, { values: {} }, "saved", HOST);
      if (name.includes("scenarios")) await core.runScenarios(inProject, HOST);
      const outside = spans.filter(
        ({ path, start, end }) =>
          !(start >= 0 && start <= end && end <= (path ? (project.text(path) ?? "") : text).length),
      );
      expect(outside.map(({ start, end }) => [start, end])).toEqual([]);
    }),
    runs(600),
  );
});

test("the tree has an error just when jsonc-parser finds one, and else the same value", () => {
  const plain = ({ type, value, children }) =>
    type === "object"
      ? new Map(children.map((child) => [child.key.value, plain(child)]))
      : type === "array"
        ? children.map(plain)
        : value;
  const theirs = ({ type, value, children }) =>
    type === "object"
      ? new Map(children.map(({ children: [key, child] }) => [key.value, theirs(child)]))
      : type === "array"
        ? children.map(theirs)
        : value;
  fc.assert(
    fc.property(
      fc.oneof(
        anyFile.map(([, text]) => text),
        fc.json(),
        scraps(8),
      ),
      (text) => {
        const { syntax } = core.lower("/a.tool.json", text);
        if (text.startsWith("\uFEFF") || syntax.irregularities.some(({ kind }) => kind === "unquoted-token")) return;
        const errors = [];
        const tree = parseTree(text, errors, { allowTrailingComma: true });
        expect(core.isBroken(syntax)).toBe(errors.length > 0);
        if (errors.length === 0) expect(plain(syntax.root)).toEqual(theirs(tree));
      },
    ),
    runs(2000),
  );
});

test("an edit that reuses the last version gives what a fresh analysis gives", () => {
  const shapeOf = (node) =>
    node && [
      node.type,
      node.start,
      node.end,
      node.value,
      node.raw,
      shapeOf(node.key),
      node.children.map((child) => [child.parent === node, shapeOf(child)]),
    ];
  const state = (document, project) => ({
    tree: shapeOf(document.syntax.root),
    irregularities: document.syntax.irregularities.toSorted((a, b) => a.start - b.start),
    findings: described(new core.FileInProject(document, project)),
  });
  let reused = 0;
  fc.assert(
    fc.property(names, fc.array(change, { minLength: 1, maxLength: 8 }), (name, changes) => {
      const { project, inProject } = withFile(name, FIXTURES[name]);
      let document = core.lower(inProject.document.path, FIXTURES[name]);
      for (const each of changes) {
        const { text: before, root } = document.syntax;
        document = core.lower(document.path, changed(before, each), document);
        if (document.syntax.root === root && document.syntax.text !== before) reused++;
        expect(state(document, project)).toEqual(state(core.lower(document.path, document.syntax.text), project));
        // Left broken, the file would be parsed whole from here on, and nothing would be put to the test.
        if (core.isBroken(document.syntax)) document = core.lower(document.path, before, document);
      }
    }),
    runs(400),
  );
  expect(reused).toBeGreaterThan(100);
});

test("a safe fix removes its finding, adds no syntax error, and is stable", () => {
  fc.assert(
    fc.property(anyFile, ([name, text]) => {
      const { inProject } = withFile(name, text);
      const findings = core.check(inProject);
      for (const finding of findings) {
        const fix = core.safeFixOf(finding, text);
        if (!fix) continue;
        const after = withFile(name, core.applyEdits(text, fix.edits)).inProject;
        expect(after.document.syntax.errors.length).toBeLessThanOrEqual(inProject.document.syntax.errors.length);
        const remains = core
          .check(after)
          .some(
            ({ rule, span, message }) =>
              rule === finding.rule && span.start === finding.span.start && message === finding.message,
          );
        expect(remains).toBe(false);
      }
      const once = core.fixAll(inProject).text;
      expect(core.fixAll(withFile(name, once).inProject).text).toBe(once);
    }),
    runs(400),
  );
});

describe.each(Object.entries(FIXTURES))("%s", (name, text) => {
  const meaning = (inProject) =>
    core
      .check(inProject)
      .map(({ rule, message }) => `${rule.code} ${message}`)
      .sort();

  test("has the same findings however it is saved", () => {
    const { inProject } = withFile(name, text);
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const value = inProject.document.syntax.irregularities.some(({ kind }) => kind === "unquoted-token")
      ? undefined
      : parseJson(text);
    const variants = [
      `\uFEFF${text}`,
      text.replaceAll("\n", "\r\n"),
      text.replaceAll("\n", "\r"),
      core.applyEdits(text, core.formatText(inProject.document.syntax, { tabSize: 1, insertSpaces: false })),
      ...(value
        ? [
            JSON.stringify(value, reversed),
            JSON.stringify(value).replace(
              /[^\0-~]|(?<=\{)\{/g,
              (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
            ),
          ]
        : []),
    ];
    for (const variant of variants) expect(meaning(withFile(name, variant).inProject)).toEqual(meaning(inProject));
  });
});

test("renaming there and back restores the meaning", async () => {
  const behaviour = (files) =>
    Promise.all(
      Object.keys(files)
        .sort()
        .map(async (name) => {
          const { inProject } = open({ [name]: "", ...files });
          const { steps = [] } = await core.preview(inProject, { values: { now: "2027-01-01T00:00:00Z" } }, HOST);
          return [
            core.check(inProject).map(({ rule }) => rule.code),
            steps,
            name.includes("scenarios") && (await core.runScenarios(inProject, HOST)).results,
          ];
        }),
    );
  function renamed(files, name, offset, to) {
    const { inProject } = open({ [name]: "", ...files });
    const changes = core.rename(inProject, offset, to);
    return core.isRefusal(changes)
      ? undefined
      : {
          ...files,
          ...Object.fromEntries(
            changes.map(({ path, edits }) => [nameOf(path), core.applyEdits(files[nameOf(path)], edits)]),
          ),
        };
  }

  const before = await behaviour(FIXTURES);
  let renames = 0;
  for (const [name, text] of Object.entries(FIXTURES)) {
    for (const { 1: key, index, 0: token } of text.matchAll(/\{\{ ?\w+\.(\w+)/g)) {
      const there = renamed(FIXTURES, name, index + token.length, "zz_fresh");
      if (!there) continue;
      renames++;
      const back = renamed(there, name, there[name].indexOf(".zz_fresh") + 2, key);
      expect(await behaviour(back)).toEqual(before);
    }
  }
  expect(renames).toBeGreaterThan(20);
});
