// Code in a file may import other files. Talqing gets them joined into one module.
import { execFileSync } from "node:child_process";
import { transformSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyEdits, changesByFile, followMoves } from "#core";
import { findings, messages, nameOf, open } from "../support/core.mjs";
import { folderWith } from "../support/folder.mjs";
import { run } from "../support/run.mjs";
import { code, file, named } from "../support/tools.mjs";

const TOOL = named("a", code(file("./a.ts")));
const project = (files) => ({ "a.tool.json": TOOL, ...files });
const joined = (files) => open(project(files)).inProject.document.tools[0].steps[0].code.node.value;
const uses = (name, from = "./b") => `import { ${name} } from "${from}";\nexport default () => 1;`;

test("each file stands once, above its importers, under its name", () =>
  expect(
    joined({
      "a.ts":
        '// The price\r\nimport { euros as shown, type Cents } from "./lib/money.js";\r\nimport type { T } from "./types";\r\nimport { pad } from "./lib";\r\n\r\nexport default () => pad(shown(1));\r\n',
      "lib/money.ts":
        'import { pad } from "./pad.ts";\n\nexport type Cents = number;\n/** Euros. */\nexport const euros = (cents: Cents) => pad(cents);\n',
      "lib/pad.ts": "\uFEFFconst pad = (text) => text;\nexport { pad };\n",
      "lib/index.ts": 'export * from "./pad";\n',
    }),
  ).toBe(
    [
      "// lib/pad.ts\nconst pad = (text) => text;\n",
      "// lib/money.ts\ntype Cents = number;\n/** Euros. */\nconst euros = (cents: Cents) => pad(cents);\n",
      "// a.ts\nconst shown = euros;\n// The price\nexport default () => pad(shown(1));",
    ].join("\n"),
  ));

test("imports of types make no circle and no clash", () => {
  const type = 'import type { Z } from "zod";\n';
  const files = {
    "a.ts": `${type}${uses("b")}\nexport type A = 1;`,
    "b.ts": `${type}import { type A } from "./a";\nexport const b: A = 1;`,
  };
  expect(findings(project(files))).toEqual([]);
});

test("an import in a comment or a string is none", () => {
  const source = '// import { a } from "./b";\nexport default () => `\nimport { a } from "./b";\n`;';
  expect(joined({ "a.ts": source })).toBe(source);
});

describe("what cannot be joined is one finding, in the file at fault", () => {
  const B = "export const b = 1;";
  test.each([
    [{ "a.ts": uses("b") }, 'missing-file a.ts: "./b"', /no such file/],
    [{ "a.ts": uses("b", "../b") }, 'missing-file a.ts: "../b"', /outside the project/],
    [{ "a.ts": uses("b", "./b.json") }, 'missing-file a.ts: "./b.json"', /Only a `.ts` file/],
    [{ "a.ts": uses("c"), "b.ts": B }, "code-syntax a.ts: c", /exports no `c`/],
    [{ "a.ts": uses("b"), "b.ts": `import "./a";\n${B}` }, 'code-syntax b.ts: "./a"', /circle/],
    [{ "a.ts": uses("b"), "b.ts": "export const b = ;" }, "code-syntax b.ts: ;", /not valid TypeScript/],
    [{ "a.ts": uses("b"), "b.ts": `${B}\nexport default 1;` }, "code-syntax b.ts: export", /only named exports/],
    [
      { "a.ts": uses("b"), "b.ts": 'import x from "pkg";\nexport const b = x;' },
      'code-syntax b.ts: import x from "pkg";',
      /no modules/,
    ],
    [
      { "a.ts": 'import * as b from "./b";\nexport default () => b;', "b.ts": B },
      "code-syntax a.ts: * as b",
      /Only named/,
    ],
    [
      { "a.ts": 'export { b as handler } from "./b";', "b.ts": B },
      expect.stringMatching(/^code-syntax a.ts: export/),
      /Import the name/,
    ],
    [
      { "a.ts": `${uses("b")}\nconst own = 2;`, "b.ts": `${B}\nconst own = 1;` },
      "code-syntax a.ts: own",
      /`b.ts` also has/,
    ],
    [{ "a.ts": `${uses("b")}\nvar own;`, "b.ts": `${B}\nvar own;` }, "code-syntax a.ts: own", /`b.ts` also has/],
    [{ "a.ts": uses("b as own"), "b.ts": `${B}\nconst own = 1;` }, "code-syntax a.ts: b as own", /`b.ts` also has/],
    [
      { "a.ts": `${uses("b")}\nescape("");`, "b.ts": `${B}\nconst escape = 1;` },
      "code-syntax a.ts: escape",
      /does not import/,
    ],
    [
      { "a.ts": `${uses("b")}\nconst escape = 1;`, "b.ts": "export const b = escape('');" },
      "code-syntax b.ts: escape",
      /does not import/,
    ],
    [{ "a.ts": `${uses("b")}\nb = 2;`, "b.ts": "export let b = 1;" }, "code-syntax a.ts: b", /is imported/],
    [{ "a.ts": uses("b as c"), "b.ts": "export let b = 1;\nb++;" }, "code-syntax a.ts: b as c", /changes/],
  ])("%j", (files, finding, message) => {
    expect(findings(project(files))).toEqual([finding]);
    expect(messages(project(files))[0]).toMatch(message);
  });
});

test("a helper's secrets are judged in the joined text, where a file's name demands none", () => {
  const files = (helper) => ({
    ...project({
      "a.ts": 'import { key } from "./secrets.ts";\nexport default (input) => key(input);',
      "secrets.ts": helper,
    }),
    "tooldef.json": { secrets: ["KEY"] },
  });
  expect(findings(files("export const key = (input) => input.secrets.KEY;"))).toEqual([]);
  expect(findings(files("export const key = (input) => input.secrets.OLD;"))).toEqual([
    "unknown-secret secrets.ts: OLD",
  ]);
  expect(findings(files("// No secrets. Just a sum\nexport const key = () => 1;"))).toEqual([
    "unknown-secret secrets.ts: Just",
  ]);
});

test("a throw names the file and its line", async () => {
  const beside = {
    "a.ts": 'import { b } from "./lib/b";\nexport default () => b();',
    "lib/b.ts": "\r\n\r\nexport function b() {\r\n  throw new Error('no');\r\n}",
  };
  expect((await run(TOOL, undefined, { beside })).steps[0]).toMatchObject({ file: "./lib/b.ts", line: 4, column: 3 });
});

test.each([
  ["lib/b.ts", "c.ts", { "a.ts": uses("b", "./c") }],
  ["lib", "shared", { "a.ts": uses("b", "./shared/b") }],
  ["a.ts", "lib/a.ts", { "a.ts": uses("b", "./b"), "a.tool.json": expect.stringContaining('"./lib/a.ts"') }],
  ["a.tool.json", "tools/a.tool.json", { "a.tool.json": expect.stringContaining('"../a.ts"') }],
])("paths follow when %s moves to %s", (from, to, expected) => {
  const {
    inProject,
    texts,
    project: loaded,
  } = open(project({ "a.ts": uses("b", "./lib/b"), "lib/b.ts": "export const b = 1;" }));
  const { changes } = followMoves(loaded, [{ from: `/project/${from}`, to: `/project/${to}` }], () => false);
  const after = changesByFile(inProject, changes).map(({ path, edits }) => [
    nameOf(path),
    applyEdits(texts.get(path), edits),
  ]);
  expect(Object.fromEntries(after)).toEqual(expected);
});

test.each([
  ["a quote in its path", { "a.ts": "import './b';", "b.ts": "" }, "b.ts", "Al's.ts", "import './Al\\'s';"],
  ["an escaped quote", { "a.ts": "import './Al\\'s';", "Al's.ts": "" }, "Al's.ts", "b.ts", "import './b';"],
  [
    "only types",
    { "a.ts": "import type { T } from './b';", "b.ts": "" },
    "b.ts",
    "c.ts",
    "import type { T } from './c';",
  ],
  [
    "only a folder's types",
    { "a.ts": "import type { T } from './b';", "b/index.ts": "" },
    "b",
    "c",
    "import type { T } from './c';",
  ],
  [
    "a syntax error below it",
    { "a.ts": "import './h';", "h.ts": "import './b';\nlet =", "b.ts": "" },
    "b.ts",
    "c.ts",
    "import './c';\nlet =",
  ],
])("an import with %s follows a move", (_, files, from, to, expected) => {
  const { inProject, texts, project: loaded } = open(project(files));
  const { changes } = followMoves(loaded, [{ from: `/project/${from}`, to: `/project/${to}` }], () => false);
  const after = changesByFile(inProject, changes).map(({ path, edits }) => applyEdits(texts.get(path), edits));
  expect(after).toEqual([expected]);
});

/** Each way to write module number `n`, which logs that it ran and exports the function `f<n>`. */
const FORMS = [
  (n, body) => `export function f${n}(x: number): number { return ${body} }`,
  (n, body) => `export const f${n} = (x: number) => ${body}`,
  (n, body) =>
    `let calls${n} = 0\nfunction own${n}(x: number) { return ++calls${n} + ${body} }\nexport { own${n} as f${n} }`,
  (n, body) => `export class C${n} { static f(x: number) { return ${body} } }\nexport const { f: f${n} } = C${n}`,
  (n, body) =>
    `export enum E${n} { A = 2 }\nexport interface I${n} { a: 1 }\nexport var f${n} = (x) => E${n}.A * ${body}`,
];

const aModule = fc.record({
  form: fc.constantFrom(...FORMS),
  imports: fc.array(fc.record({ target: fc.nat(), isAliased: fc.boolean(), isLast: fc.boolean() }), { maxLength: 3 }),
  lineEnd: fc.constantFrom("\n", "\r\n"),
});

/** Module 0 is `a.ts`, and each imports only later ones. No statement has a semicolon that it could do without. */
function filesOf(modules) {
  return modules.map(({ form, imports, lineEnd }, n) => {
    const later = modules.length - n - 1;
    const wanted = new Map(later > 0 ? imports.map((each) => [n + 1 + (each.target % later), each]) : []);
    const local = (target) => (wanted.get(target).isAliased ? `g${target}` : `f${target}`);
    const lines = (isLast) =>
      [...wanted].flatMap(([target, each]) =>
        each.isLast === isLast ? `import { f${target} as ${local(target)} } from "./m${target}.js";` : [],
      );
    const body = `(x + ${[n, ...[...wanted.keys()].map((target) => `${local(target)}(x * 2)`)].join(" + ")})`;
    const handler = n === 0 ? ["export default () => ({ values: [f0(1), f0(2)], order: globalThis.order })"] : [];
    const own = n === 0 ? `const f0 = (x: number) => ${body}` : form(n, body);
    const text = [...lines(false), `(globalThis.order ??= []).push(${n})`, own, ...handler, ...lines(true)].join("\n");
    return [n === 0 ? "a.ts" : `m${n}.ts`, text.replaceAll("\n", lineEnd)];
  });
}

test("joined code gives what Node gives for the separate modules", async () => {
  const seed = process.env.FUZZ ? Date.now() : 1;
  const samples = fc
    .sample(fc.array(aModule, { minLength: 2, maxLength: 6 }), { seed, numRuns: 40 * Number(process.env.FUZZ ?? 1) })
    .map(filesOf);
  const folder = folderWith({ "package.json": { type: "module" } });
  const options = { loader: "ts", tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } } };
  samples.forEach((files, index) => {
    for (const [name, text] of files)
      folder.write(`${index}/${name.replace(/ts$/, "js")}`, transformSync(text, options).code);
  });
  const script = `const all = [];
    for (let at = 0; at < ${samples.length}; at++) { globalThis.order = undefined; all.push((await import("./" + at + "/a.js")).default()); }
    console.log(JSON.stringify(all));`;
  const expected = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: folder.root }),
  );

  for (const [index, files] of samples.entries()) {
    const beside = Object.fromEntries(files);
    expect(findings(project(beside)), JSON.stringify(beside)).toEqual([]);
    expect((await run(TOOL, undefined, { beside })).model, JSON.stringify(beside)).toEqual([expected[index]]);
  }
}, 120_000);
