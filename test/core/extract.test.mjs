// Text that moves between a string and a file: `extract`, the code actions, and the writing back of a pull.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  applyEdits,
  exportText,
  extractor,
  FileInProject,
  fullText,
  movableStrings,
  preview,
  refactorings,
  runScenarios,
  writeBack,
} from "#core";
import { findings, nameOf, open } from "../support/core.mjs";
import { customerFiles, explore } from "../support/explore.mjs";
import { HOST } from "../support/run.mjs";
import { branch, code, file, named, say, textOf } from "../support/tools.mjs";

const exported = (files) => [...exportText(open(files).inProject.document)].join("");

/** The project's files after each string of the first has been moved out, and the reasons for those that stayed. */
function extracted(files) {
  const { inProject, text, texts } = open(files);
  const plans = movableStrings(inProject.document).map(extractor(inProject, (path) => texts.has(path)));
  const done = plans.filter(({ refusal }) => !refusal);
  const made = Object.fromEntries(done.map(({ path, text }) => [nameOf(path), text]));
  const after = {
    ...files,
    [Object.keys(files)[0]]: applyEdits(
      text,
      done.map(({ edit }) => edit),
    ),
    ...made,
  };
  return { after, made, refusals: plans.flatMap(({ refusal }) => refusal ?? []) };
}

describe("extract", () => {
  test("changes no export", () => {
    const pieces = [
      "\n",
      "\n",
      "\r\n",
      "\r",
      '"',
      "\\",
      "\t",
      "é",
      "😀",
      "\uFEFF",
      "\ud800",
      "\u2028",
      "{{vars.a}}",
      "a",
      'import "./b";',
      "// ",
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(""));
    let moved = 0;
    const property = fc.property(text, text, text, fc.constantFrom("\n", "\r\n"), (prompt, first, second, lineEnd) => {
      const agent = {
        name: "A",
        prompt,
        tools: [{ tool: named("t", code(first), branch(1, "exists", null, { then: [code(second)] })) }],
      };
      const files = { "a.agent.json": JSON.stringify(agent, null, 1).replaceAll("\n", lineEnd), "b.ts": "1;" };
      const { after, made } = extracted(files);
      moved += Object.keys(made).length;
      expect(exported(after)).toBe(exported(files));
    });
    fc.assert(property, { numRuns: 200 * Number(process.env.FUZZ ?? 1), seed: process.env.FUZZ ? undefined : 1 });
    expect(moved).toBeGreaterThan(200);
  });

  test("changes no run, call, coverage, preview or exploring of a whole project", async () => {
    const { project: original } = open(customerFiles("vets"));
    const inline = Object.fromEntries(original.paths().map((path) => [nameOf(path), original.fullText(path)]));
    const names = Object.keys(inline).filter((name) => /\.(?:tool|agent)\./.test(name));
    const moved = Object.assign({}, inline, ...names.map((name) => extracted({ [name]: inline[name] }).after));
    expect(Object.keys(moved).filter((name) => /\.(?:ts|md)$/.test(name)).length).toBeGreaterThan(10);

    async function behaviour(files) {
      const { project } = open(files);
      const answers = [];
      for (const path of project.paths().sort()) {
        const file = new FileInProject(project.document(path), project);
        if (file.document.kind === "scenarios") answers.push(await runScenarios(file, HOST));
        if (file.document.kind === "tool")
          answers.push(await preview(file, { values: {}, now: Date.UTC(2027, 2, 11, 16) }, HOST));
      }
      const { found, reasons, counts } = await explore(files);
      // Only positions and times may differ.
      const isPosition = /^(?:start|end|line|column|duration|milliseconds|ms)$/;
      return JSON.stringify(
        [answers, found, reasons, counts],
        (key, value) => (isPosition.test(key) ? undefined : value),
        1,
      );
    }
    expect(await behaviour(moved)).toBe(await behaviour(inline));
  }, 120_000);

  test("names each file after its JSON, and takes no name that is taken", () => {
    const agent = { name: "A", prompt: "p", tools: [{ tool: named("t", code("1"), code("2")) }] };
    expect(Object.keys(extracted({ "a.agent.json": agent, "a.md": "" }).made)).toEqual([
      "a-2.md",
      "a-t.ts",
      "a-t-2.ts",
    ]);
    expect(Object.keys(extracted({ "b.tool.json": named("t", code("1")) }).made)).toEqual(["b.ts"]);
  });

  test("takes no name that another `$file` is waiting for", () => {
    const files = { "a.agent.json": { name: "A", prompt: "p" }, "b.agent.json": { name: "B", prompt: file("./a.md") } };
    expect(Object.keys(extracted(files).made)).toEqual(["a-2.md"]);
  });

  test("leaves what a file would change", () =>
    expect(extracted({ "a.tool.json": [code("a\r\nb"), code('import type { T } from "./t";\n1')] }).refusals).toEqual([
      expect.stringMatching(/carriage return/),
      expect.stringMatching(/import/),
    ]));
});

describe("an inline tool", () => {
  const AGENT = `{
  "name": "A",
  "tools": [
    {
      "tool": {
        // Why
        "name": "▮greet",
        "operations": [${textOf(say("Hi"))}]
      }
    }
  ]
}`;
  function moved(files) {
    const { inProject, cursor, texts } = open(files);
    const [action] = refactorings(inProject, cursor, false, (path) => texts.has(path));
    const after = action?.changes.map(({ path = inProject.document.path, edits }) => [
      nameOf(path),
      applyEdits(texts.get(path) ?? "", edits),
    ]);
    return after && Object.fromEntries(after);
  }

  test("moves into a file with its comments and its scenarios, and the agent names it", () => {
    const [own, call] = [{ name: "own" }, { name: "call", call: [{ tool: "greet" }] }];
    const after = moved({ "a.agent.jsonc": AGENT, "a.scenarios.json": { given: {}, scenarios: [own, call] } });
    expect(after["greet.tool.jsonc"]).toBe(
      `{\n  // Why\n  "name": "greet",\n  "operations": [${textOf(say("Hi"))}]\n}\n`,
    );
    expect(JSON.parse(after["a.agent.jsonc"]).tools).toEqual([{ tool_id: "greet" }]);
    expect(JSON.parse(after["greet.scenarios.json"])).toEqual({ given: {}, scenarios: [own] });
    expect(JSON.parse(after["a.scenarios.json"]).scenarios).toEqual([call]);
    for (const name of Object.keys(after)) expect(findings({ [name]: after[name], ...after })).toEqual([]);
  });

  test.each(["TC", "CT", "TTCC", "CCTT", "TCTCT", "TT"])(
    "takes just its own scenarios (T) from among the calls (C): %s",
    (order) => {
      const all = [...order].map((kind, index) => ({ name: kind + index, ...(kind === "C" && { call: [] }) }));
      const after = moved({ "a.agent.jsonc": AGENT, "a.scenarios.json": { scenarios: all } });
      expect(JSON.parse(after["greet.scenarios.json"]).scenarios).toEqual(all.filter(({ call }) => !call));
      expect(JSON.parse(after["a.scenarios.json"]).scenarios).toEqual(all.filter(({ call }) => call));
    },
  );

  test("stays where its scenarios may be meant for a task's tool of the same name", () => {
    const tasks = [{ name: "k", task: { name: "K", tools: [{ tool: named("greet") }] } }];
    const agent = { name: "A", tools: [{ tool: named("▮greet") }], tasks };
    const scenarios = [{ name: "own", tool: "greet" }];
    expect(moved({ "a.agent.json": agent })).toBeDefined();
    expect(moved({ "a.agent.json": agent, "a.scenarios.json": { scenarios } })).toBeUndefined();
  });

  test("stays where a file that is not saved yet has its path", () => {
    const { inProject, cursor } = open({ "a.agent.jsonc": AGENT, "greet.tool.json": named("other") });
    expect(refactorings(inProject, cursor, false, () => false)).toEqual([]);
  });

  test("stays where its name or its file is taken", () => {
    expect(moved({ "a.agent.jsonc": AGENT, "b.tool.json": named("greet") })).toBeUndefined();
    expect(moved({ "a.agent.jsonc": AGENT, "greet.tool.json": named("other") })).toBeUndefined();
  });
});

describe("a changed text is written back", () => {
  const FILES = {
    "a.tool.json": named("a", code(file("./a.ts")), code("export default () => 0;")),
    "a.ts": 'import { b, c } from "./lib";\r\n\r\nexport default () => b + c + 1;\r\n',
    "lib.ts": "export const b = 2;\n\nexport const c = 3;",
  };
  function pulled(change, more = {}) {
    const { project, inProject } = open({ ...FILES, ...more });
    const { refusal, text, sources } = writeBack(
      project,
      inProject.document,
      change(fullText(inProject.document.syntax)),
    );
    return refusal ?? { text, ...Object.fromEntries(sources.map(({ path, after }) => [nameOf(path), after])) };
  }
  const text = textOf(FILES["a.tool.json"]);

  test("into each file that it came from, in that file's line ends", () =>
    expect(
      pulled((old) => old.replace("b = 2", "b = 20").replace("c = 3", "c = 30").replace("+ 1;", "+\\n  4;")),
    ).toEqual({
      text,
      "a.ts": FILES["a.ts"].replace("+ 1;", "+\r\n  4;"),
      "lib.ts": "export const b = 20;\n\nexport const c = 30;",
    }));

  test("and the `$file` follows an operation that has moved", () => {
    const reversed = (old) => textOf({ ...JSON.parse(old), operations: JSON.parse(old).operations.reverse() });
    expect(pulled(reversed)).toEqual({ text: reversed(text) });
  });

  test("but not into a shared helper, nor into what joining added", () => {
    const other = {
      "b.tool.json": named("b", code(file("./b.ts"))),
      "b.ts": 'import { b } from "./lib";\nexport default () => b;',
    };
    expect(pulled((old) => old.replace("b = 2", "b = 5"), other)).toMatch(
      /lib\.ts, which is shared with b\.tool\.json/,
    );
    expect(Object.keys(pulled((old) => old.replace("+ 1", "+ 5"), other))).toEqual(["text", "a.ts"]);
    expect(pulled((old) => old.replace("// lib.ts", "// mine"))).toMatch(/cannot be written/);
  });

  test("so that a prompt's file gives exactly the new text", () => {
    const prose = fc
      .array(fc.constantFrom("a", "b c", "\n", "\n", "😀"), { maxLength: 8 })
      .map((parts) => parts.join(""));
    const property = fc.property(prose, prose, fc.constantFrom("\n", "\r\n"), (before, prompt, lineEnd) => {
      const files = { "a.agent.json": { prompt: file("./a.md") }, "a.md": before.replaceAll("\n", lineEnd) };
      const { project, inProject } = open(files);
      const { sources } = writeBack(project, inProject.document, textOf({ prompt }));
      expect(JSON.parse(exported({ ...files, "a.md": sources[0]?.after ?? files["a.md"] })).config.prompt).toBe(prompt);
    });
    fc.assert(property, { numRuns: 200 * Number(process.env.FUZZ ?? 1), seed: process.env.FUZZ ? undefined : 1 });
  });
});
