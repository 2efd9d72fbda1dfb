// Code and prompts in files of their own: `{ "$file": … }`.
import { describe, expect, test } from "vitest";
import {
  applyEdits,
  Checks,
  changesByFile,
  check,
  complete,
  definitions,
  exportText,
  FileInProject,
  fixAll,
  fixAllInSource,
  fullText,
  hover,
  quickFixes,
  references,
  rename,
  valueIn,
} from "#core";
import { findings, messages, nameOf, open, shownSpan } from "../support/core.mjs";
import { code, file, named, set, textOf, tool } from "../support/tools.mjs";

const withPrompt = (text, more = {}) => ({
  "a.agent.json": { name: "A", prompt: file("./a.md"), ...more },
  "a.md": text,
});
const withCode = (text, more = {}) => ({
  "a.tool.json": tool({ total: {} }, code(file("./a.ts"))),
  "a.ts": text,
  ...more,
});
const exported = (files) => JSON.parse([...exportText(open(files).inProject.document)].join(""));

/** The new text of each file that some changes edit. */
const after = ({ texts }, changes) =>
  Object.fromEntries(changes.map(({ path, edits }) => [nameOf(path), applyEdits(texts.get(path), edits)]));

describe("the text", () => {
  test.each([
    ["a\nb\n", "a\nb"],
    ["\uFEFFa\r\nb\r\n", "a\nb"],
    ["a\rb\n\n", "a\nb\n"],
    ['"é"\\n\t', '"é"\\n\t'],
    ["", ""],
  ])("of %j is %j", (text, prompt) => expect(exported(withPrompt(text)).config.prompt).toBe(prompt));

  test("is in place in the file's value and in its full text", () => {
    const { syntax } = open(withPrompt("Be brief.\n")).inProject.document;
    expect(valueIn(syntax.root).get("prompt")).toBe("Be brief.");
    expect(fullText(syntax)).toBe('{"name":"A","prompt":"Be brief."}');
  });

  test("may be a task's, and is plain data anywhere else", () => {
    const task = { name: "t", description: "d", task: { prompt: file("./a.md") } };
    expect(findings({ "a.agent.json": { tasks: [task] }, "a.md": "{{userdate.a}}" })).toContain(
      "unknown-root a.md: {{userdate.a}}",
    );
    expect(exported([set("userdata", "a", file("./a.md"))])[0].config.value).toEqual(file("./a.md"));
  });

  test("follows an edit of the JSON, and of the file", () => {
    const { project, inProject, texts, text } = open(withPrompt("Hi", { tools: [] }));
    const { path } = inProject.document;
    const edited = project.lower(path, text.replace("[]", "[ ]"), { previous: inProject.document });
    texts.set("/project/a.md", "{{userdate.a}}");
    expect(project.isOutdated(edited.syntax.sources)).toBe(true);
    const fresh = project.lower(path, edited.syntax.text, { previous: edited });
    expect(check(new FileInProject(fresh, project)).map(({ span }) => shownSpan(fresh.syntax, span))).toEqual([
      "a.md: {{userdate.a}}",
    ]);
    // A snapshot keeps the text that the project had.
    expect(project.snapshot().document(path).agent.prompt.value).toBe("Hi");
  });
});

describe("a `$file` that cannot be used", () => {
  test.each([
    [file("./gone.md"), "missing-file", /no such file/],
    [file("../a.md"), "missing-file", /outside the project/],
    [file("sub/../../project2/a.md"), "missing-file", /outside the project/],
    [file("/project/a.md"), "missing-file", /relative/],
    [file("sub\\a.md"), "missing-file", /written with `\/`/],
    [file("./.env"), "invalid-value", /`.md` or `.txt`/],
    [file(1), "invalid-value", /`.md` or `.txt`/],
    [{ ...file("./a.md"), more: 1 }, "invalid-value", /must stand alone/],
  ])("%j", (prompt, code, message) => {
    const files = withPrompt("Hi", { prompt });
    expect(findings(files)).toEqual([expect.stringMatching(code)]);
    expect(messages(files)[0]).toMatch(message);
    expect(exportText(open(files).inProject.document)).toBeUndefined();
  });

  test("is one finding, though the code would have read an argument", () =>
    expect(findings({ "a.tool.json": tool({ total: {} }, code(file("./a.ts"))) }, { all: true })).toEqual([
      'missing-file "./a.ts"',
    ]));
});

describe("a finding", () => {
  const WRONG = "export default (input) => {\n  const a = 'é';\n  return [input.args.totl, btoa(a)];\n};\n";

  test.each([WRONG, `\uFEFF${WRONG.replaceAll("\n", "\r\n")}`])("stands in the file: %j", (text) =>
    expect(findings(withCode(text))).toEqual(["undeclared-arg a.ts: totl", "unavailable-global a.ts: btoa"]),
  );

  test("has fixes for the file, which are not escaped, and for the JSON", () => {
    const opened = open(withCode("export default (input) => ['{{args.1a}}', input.args.totl];"));
    const { inProject } = opened;
    const results = check(inProject)
      .flatMap(({ span }) => quickFixes(inProject, span))
      .flatMap(({ fix }) => (fix.path ? [] : Object.entries(after(opened, changesByFile(inProject, [fix])))));
    expect(results).toContainEqual(["a.ts", expect.stringContaining('[input.args["1a"], ')]);
    expect(results).toContainEqual(["a.ts", expect.stringContaining("input.args.total]")]);
    expect(results).toContainEqual(["a.tool.json", expect.stringContaining('"totl"')]);
  });

  test("is silenced by a comment in the code, or above the `$file`", () => {
    const ignore = "// tooldef-ignore undeclared-arg\n";
    const read = "export default (input) => input.args.totl;";
    expect(findings(withCode(`${ignore}${read}\n`))).toEqual([]);
    expect(findings(withCode(`${ignore}\n${read}\n`))).toHaveLength(1);
    expect(findings({ "a.tool.jsonc": ignore + textOf(tool({}, code(file("./a.ts")))), "a.ts": read })).toEqual([]);
  });

  test("in a file that two tools share is there once, and is fixed only where both agree", () => {
    const text = "Hi {{userdate.name}}, {{vars.shops}} {{vars.shop}}.\n";
    const agent = (name, ...vars) => ({ name, vars: vars.map((each) => ({ name: each })), prompt: file("./a.md") });
    const { project, inProject } = open({
      "a.agent.json": agent("A", "shop"),
      "b.agent.json": agent("B", "shop", "shops"),
      "a.md": text,
    });
    const found = new Checks(project, check).findingsInSource("/project/a.md");
    expect(found.map(({ span }) => text.slice(span.start, span.end))).toEqual(["{{userdate.name}}", "{{vars.shops}}"]);
    expect(fixAllInSource(project, "/project/a.md", text)).toEqual({
      text: text.replace("userdate", "userdata"),
      count: 1,
    });
    expect(fixAll(inProject).count).toBe(0);
  });
});

describe("in the file", () => {
  const labels = (files) => {
    const { inProject, cursor } = open(files);
    return complete(inProject, cursor).map(({ label }) => label);
  };
  const vars = [{ name: "shop", description: "The shop's name" }];

  test("tokens and the input complete", () => {
    expect(labels(withPrompt("a\r\nb {{vars.▮}}\r\n", { vars }))).toEqual(["shop"]);
    expect(labels(withPrompt("{{vars.▮", { vars }))).toEqual(["shop"]);
    expect(labels(withPrompt("{{vars.\n▮", { vars }))).toEqual([]);
    expect(labels(withPrompt("▮Hi", { vars }))).toEqual([]);
    expect(
      labels(
        withCode('import { a } from "./b";\nexport default (input) => input.args.▮', { "b.ts": "export const a = 1;" }),
      ),
    ).toEqual(["total"]);
  });

  test("a key has its hover, definition and references", () => {
    const { inProject, cursor } = open(withPrompt("{{vars.shop}}\r\n{{vars.sh▮op}}", { vars }));
    const shown = (span) => shownSpan(inProject.document.syntax, span);
    expect(hover(inProject, cursor).markdown).toContain("s name");
    expect(shown(hover(inProject, cursor).span)).toBe("a.md: {{vars.shop}}");
    expect(definitions(inProject, cursor).map(shown)).toEqual(["shop"]);
    expect(references(inProject, cursor).map(shown)).toEqual(["shop", "a.md: shop", "a.md: shop"]);
  });

  test("the path leads to the file", () => {
    const { inProject, cursor } = open({ ...withPrompt("Hi"), "a.agent.json": { prompt: file("./a▮.md") } });
    expect(definitions(inProject, cursor).map((span) => shownSpan(inProject.document.syntax, span))).toEqual([
      "a.md: ",
    ]);
  });
});

describe("a rename", () => {
  const renamed = (files, name = "fresh") => {
    const opened = open(files);
    const changes = rename(opened.inProject, opened.cursor, name);
    return changes.refusal ?? after(opened, changes);
  };
  const READS = "export default (input) => input.userdata.tier;\r\n";
  const user = (name) => named(name, code(file("./r.ts")));

  test("reaches closed files' sources, and edits a shared one once", () =>
    expect(
      renamed({
        "w.tool.json": set("userdata", "▮tier"),
        "r.tool.json": user("r"),
        "s.tool.json": user("s"),
        "r.ts": READS,
        ...withPrompt("\uFEFFa\r\n{{userdata.tier}}"),
      }),
    ).toEqual({
      "w.tool.json": textOf(set("userdata", "fresh")),
      "r.ts": READS.replace("tier", "fresh"),
      "a.md": "\uFEFFa\r\n{{userdata.fresh}}",
    }));

  test("of a tool starts in a prompt's file, and leaves the path alone", () => {
    const agent = { name: "A", tools: [{ tool_id: "t" }], prompt: file("./book_slot.md") };
    const files = {
      "a.agent.json": agent,
      "book_slot.md": "Call book_▮slot.",
      "t.tool.json": { id: "t", ...named("book_slot") },
    };
    expect(renamed(files)).toEqual({
      "book_slot.md": "Call fresh.",
      "t.tool.json": textOf({ id: "t", ...named("fresh") }),
    });
  });

  test("is refused where another tool shares the file, and has an argument of that name too", () => {
    const other = { ...tool({ total: {} }, code(file("./a.ts"))), name: "b" };
    const source = "\nexport default (input) => input.args.▮total;";
    expect(renamed(withCode(source, { "b.tool.json": other }))).toMatch(/^a\.ts:2 is shared with b\.tool\.json/);
    expect(Object.keys(renamed(withCode(source)))).toEqual(["a.tool.json", "a.ts"]);
  });

  test.each([
    ["a key", set("userdata", "▮tier")],
    ["a tool", named("▮book_slot")],
  ])("of %s is refused where a `$file` has given no text", (_, first) => {
    const beside = (other) => renamed({ "w.tool.json": first, "o.tool.json": other, "r.ts": READS });
    expect(beside(named("o", code(file("./gone.ts"))))).toMatch(/^o\.tool\.json:\d+ names `\.\/gone\.ts`/);
    expect(beside(named("o", code(file(".\\r.ts"))))).toMatch(/could not be read/);
    expect(beside(named("o", { kind: "cod", config: { source_ts: file("./r.ts") } }))).toMatch(/could not be read/);
    expect(beside(named("o", { kind: "http", config: { body: file("./r.ts") } }))).toHaveProperty(["w.tool.json"]);
  });

  test("is refused at the import that keeps code from being joined", () =>
    expect(
      renamed(
        withCode('\nimport { a } from "./gone";\nexport default (i) => i.args.total;', {
          "a.tool.json": tool({ "▮total": {} }, code(file("./a.ts"))),
        }),
      ),
    ).toMatch(/^a\.ts:2 has an error/));

  test("is refused where a source may hide a use", () =>
    expect(renamed({ "w.tool.json": set("userdata", "▮tier"), ...withPrompt("\n\n{{userdata.tier}") })).toMatch(
      /^a\.md:3 may use/,
    ));
});
