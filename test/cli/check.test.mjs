import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { API, http, named, say, set, textOf } from "../support/tools.mjs";

const TYPO = say("{{userdate.external_user_id}}");
const findingsOf = ({ stdout }) => JSON.parse(stdout).findings.map(({ file, code }) => `${file} ${code}`);

describe("output", () => {
  test("text has the place, the code, the marked line and a summary", () => {
    const { tooldef } = folderWith({
      "a.tool.json": '\uFEFF{ "kind": "say",\r\n\t"config": { "text": "日本 {{nope}}" } }',
    });
    expect(tooldef("check")).toEqual({
      status: 1,
      stderr: "",
      stdout: `a.tool.json:2:26: error unknown-root
  \`nope\` is not a Talqing root. Here a token starts with \`args\`, \`tooldata\`, \`userdata\`, \`system_vars\` or \`vars\`. Talqing will refuse it at save.
   2 |  "config": { "text": "日本 {{nope}}" } }
     |                            ^^^^^^^^

Checked 1 file: 1 error.
`,
    });
  });

  test("a long line is clipped, and control characters are not passed on", () => {
    const { stdout } = folderWith({
      "a.tool.json": say(`${"x".repeat(5000)}{{#\u001b[2J a}}${"y".repeat(5000)}`),
    }).tooldef("check");
    expect(stdout).toMatch(/\| …x{40}\{\{#.*y+…\n/);
    expect(stdout).not.toContain("\u001b");
  });

  test("json", () => {
    expect(JSON.parse(folderWith({ "t/a.tool.json": TYPO }).tooldef("check", "--format", "json").stdout)).toEqual({
      files: 1,
      findings: [
        {
          file: "t/a.tool.json",
          code: "unknown-root",
          severity: "error",
          message: expect.any(String),
          start: { line: 1, column: 33 },
          end: { line: 1, column: 62 },
          fixable: true,
        },
      ],
    });
  });

  test("in a GitHub annotation, a user's text starts no command", () => {
    const { stdout } = folderWith({ "a,b:\n::x.tool.json": say("{{a 100%\n::error::b}}") }).tooldef(
      "check",
      "--format",
      "github",
    );
    expect(stdout.split("\n")).toEqual([
      expect.stringMatching(
        /^::warning file=a%2Cb%3A%0A%3A%3Ax\.tool\.json,line=1,.*title=foreign-template::a,b:%0A::x\.tool\.json:1:33: `\{\{a 100%25 /,
      ),
      "Checked 1 file: 1 warning.",
      "",
    ]);
  });

  test("SARIF has the rule's help, and a URI for the file", () => {
    const [{ tool, results }] = JSON.parse(
      folderWith({ "[a] b.tool.json": TYPO }).tooldef("check", "--format", "sarif").stdout,
    ).runs;
    expect(results).toMatchObject([
      {
        level: "error",
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: "%5Ba%5D%20b.tool.json" },
              region: { startLine: 1, startColumn: 33 },
            },
          },
        ],
      },
    ]);
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: "unknown-root",
      help: { markdown: expect.stringContaining("Wrong:") },
    });
  });

  test.each([
    [
      "beside another finding",
      http({ url: `${API}/{{nope}}`, headers: { Authorization: "Bearer example-0123456789abcdef" } }),
    ],
    ["in a file that does not parse", '{ "url": "{{nope}}" "headers": { "X-Api-Key": "example-0123456789abcdef" } }'],
    ["in a misspelt field", http({ header: { cookie: "id=example-0123456789abcdef" } })],
    ["after a short value in single quotes", `{ cookie: '', api-key: "example-0123456789abcdef" }`],
    ...[9000, 40_000, 5_000_000].map((length) => [
      `past its first ${length} characters`,
      JSON.stringify({ headers: { Cookie: `${'a"\\'.repeat(length / 3)}0123456789` }, url: "{{nope}}" }),
    ]),
  ])("a credential is not repeated %s", (_, content) => {
    const { stdout } = folderWith({ "a.tool.json": content }).tooldef("check");
    expect(stdout).toContain("*****");
    expect(stdout).not.toContain("0123456789");
  });

  test("a closed pipe ends quietly", () => {
    const { root } = folderWith({ "a.tool.json": Array(5000).fill(TYPO) });
    const { stdout, stderr } = spawnSync("sh", ["-c", '"$0" "$1" check | head -n 1', process.execPath, BIN], {
      cwd: root,
      encoding: "utf8",
    });
    expect([stdout, stderr]).toEqual(["a.tool.json:1:34: error unknown-root\n", ""]);
  });
});

describe("what is checked", () => {
  test("the rest of the project is context, but its settings are reported on", () => {
    const { tooldef } = folderWith({
      "a.tool.json": say("{{userdata.k}}"),
      "b.tool.json": [set("userdata", "k"), TYPO],
      "tooldef.json": { secret: [] },
    });
    expect(findingsOf(tooldef("check", "a.tool.json", "./a.tool.json", "--format", "json"))).toEqual([
      "tooldef.json unknown-field",
    ]);
  });

  test("a file that is read later still bears on an earlier one", () => {
    const { tooldef } = folderWith({
      "a.tool.json": say("{{userdata.k}}"),
      "b.tool.json": named("same", say("Hi")),
      "c.tool.json": { id: "t", ...named("c", say("{{vars.v}}")) },
      "y.tool.json": named("same", set("userdata", "k")),
      "z.json": { name: "Desk", tools: [{ tool_id: "t" }] },
      "tooldef.json": { include: ["z.json"] },
    });
    expect(findingsOf(tooldef("check", "--format", "json"))).toEqual([
      "b.tool.json duplicate-name",
      "c.tool.json undeclared-var",
      "y.tool.json duplicate-name",
    ]);
  });

  test("a named file is checked whatever it is called, and a link is no second tool", () => {
    const { tooldef, path } = folderWith({
      "[x] (1)/*.txt": TYPO,
      "a.tool.json": named("a", say("Hi")),
      ".hidden/b.tool.json": TYPO,
    });
    symlinkSync("a.tool.json", path("link.tool.json"));
    expect(findingsOf(tooldef("check", "[x] (1)/*.txt", "link.tool.json", ".", "--format", "json"))).toEqual([
      "[x] (1)/*.txt unknown-root",
    ]);
  });

  test("a plainly named tool is pointed out, with a line that includes it", () => {
    const { tooldef, write } = folderWith({ "a.tool.json": say("Hi"), "[t]/book.json": named("book", TYPO) });
    const { status, stderr } = tooldef("check");
    expect(status).toBe(0);
    write("tooldef.json", `{ ${/"include": \[.*\]/.exec(stderr)[0]} }`);
    expect(tooldef("check")).toMatchObject({ status: 1, stderr: "" });
  });

  test("a file over 16 MiB or 200 levels gets one finding, and the others are checked", () => {
    const { tooldef } = folderWith({
      "a.tool.json": " ".repeat(2 ** 24 + 1),
      "b.tool.json": '{"a":'.repeat(2 ** 21),
      "c.tool.json": TYPO,
    });
    expect(findingsOf(tooldef("check", "--format", "json"))).toEqual([
      "a.tool.json limit",
      "b.tool.json limit",
      "c.tool.json unknown-root",
    ]);
  });
});

describe("it cannot do the job", () => {
  test.each([
    [["check", "--fromat", "json"], /no option --fromat\. Did you mean `--format`/],
    [["check", "--format", "xml"], /--format takes `text`/],
    [["check", "--max-warnings", "many"], /whole number/],
    [["check", "--fix=no"], /takes no value/],
    [["check", "gone.tool.json"], /cannot read gone\.tool\.json: no such file/],
    [["check", "latin.tool.json"], /latin\.tool\.json: it is not UTF-8/],
    [["check", "empty"], /nothing to check in empty/],
    [["check", "p/drafts"], /nothing to check in p\/drafts: tooldef\.json excludes the files there/],
    [["chek"], /Did you mean `check`/],
    [["export"], /takes one FILE/],
    [["explain", "unknown-rot"], /Did you mean `unknown-root`/],
  ])("%j", (args, message) => {
    const { tooldef } = folderWith({
      "latin.tool.json": Buffer.from('"é"', "latin1"),
      "empty/tooldef.json": {},
      "p/tooldef.json": { exclude: ["drafts"] },
      "p/drafts/a.tool.json": {},
    });
    expect(tooldef(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

test("warnings fail it only past --max-warnings", () => {
  const { tooldef } = folderWith({ "a.tool.json": say("{{userdata.a}}") });
  expect([[], ["--max-warnings", "1"], ["--max-warnings=0"]].map((flags) => tooldef("check", ...flags).status)).toEqual(
    [0, 0, 1],
  );
});

describe("--fix", () => {
  test("changes nothing but the fault, keeps the mode, and writes through a link", () => {
    const text = `\uFEFF// note\r\n\t${textOf(TYPO)}\r\n`;
    const { tooldef, path, read } = folderWith({ "real/a.txt": text });
    chmodSync(path("real/a.txt"), 0o664);
    symlinkSync("real/a.txt", path("a.tool.jsonc"));
    expect(tooldef("check", "--fix")).toMatchObject({ status: 0, stdout: "Checked 1 file: no findings. Fixed 1.\n" });
    expect(read("real/a.txt")).toBe(text.replace("userdate", "userdata"));
    expect([lstatSync(path("a.tool.jsonc")).isSymbolicLink(), statSync(path("real/a.txt")).mode & 0o777]).toEqual([
      true,
      0o664,
    ]);
  });

  test("reports on the files as they are after it", () => {
    const { tooldef } = folderWith({
      "a.tool.json": say("{{userdata.k}}"),
      "b.tool.json": { ...set("userdata", "k"), kind: "set_varaible" },
    });
    expect(tooldef("check", "--fix").stdout).toBe("Checked 2 files: no findings. Fixed 1.\n");
  });

  test("leaves the file whole when the write fails, and says why", () => {
    const text = textOf(TYPO) + " ".repeat(10_000);
    const { root, read } = folderWith({ "a.tool.json": text });
    const { status, stderr } = spawnSync(
      "sh",
      ["-c", 'trap "" XFSZ; ulimit -f 2; exec "$0" "$1" check --fix', process.execPath, BIN],
      { cwd: root, encoding: "utf8" },
    );
    expect([status, stderr]).toEqual([2, "tooldef: cannot fix a.tool.json: file too large.\n"]);
    expect([read("a.tool.json"), readdirSync(root)]).toEqual([text, ["a.tool.json"]]);
  });
});

test("every command is in the manual, and has help with an example", () => {
  const { tooldef } = folderWith();
  const commands = tooldef("--help").stdout.match(/(?<=^ {2})[a-z]+/gm);
  const [table] = readFileSync("docs/command-line.md", "utf8").match(/^\| Command .*?\n\n/ms);
  const documented = table.match(/(?<=^\| `)[a-z]+(?=[ `].*\|.*\|.*\|$)/gm);
  expect(commands.toSorted()).toEqual(documented.sort());
  for (const command of commands)
    expect(tooldef(command, "--help")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Example: tooldef ${command}`),
    });
});

test("export takes out only what is not strict JSON", () => {
  const schema = '{"$schema":"kept","properties":{"\\u00e9":{"default":1.0}}}';
  const { tooldef } = folderWith({
    "a.tool.jsonc": `// a\r\n{"name":"a",/* b */"json_schema":${schema},"operations":[${textOf(say("//x"))},],"$schema":"s",}`,
  });
  const { status, stdout } = tooldef("export", "a.tool.jsonc");
  expect([status, stdout.replace(/\s/g, "")]).toEqual([
    0,
    `{"name":"a","json_schema":${schema},"operations":[${textOf(say("//x"))}]}`,
  ]);
});

test("--fix is not promised for settings that were not asked for", () => {
  const { tooldef } = folderWith({ "tooldef.json": { secrest: [] }, "a.tool.json": say("Hi") });
  expect(tooldef("check", "--fix", "a.tool.json").stdout).toMatch(/1 error\.\n$/);
  expect(tooldef("check", "--fix").stdout).toContain("Fixed 1");
});

test("an option whose value is forgotten does not take the next one for it", () => {
  const { tooldef, root } = folderWith({ "a.txt": `GET ${API}/tea` });
  expect(tooldef("import", "a.txt", "--out", "--list")).toMatchObject({
    status: 2,
    stderr: "tooldef: --out takes FOLDER.\n",
  });
  expect(readdirSync(root)).toEqual(["a.txt"]);
});

test("export does not warn of a credential in a comment, which it leaves out", () => {
  const { tooldef } = folderWith({ "a.tool.jsonc": `// api_key: "madeUp1111aaaa2222"\n${textOf(say("Hi"))}` });
  expect(tooldef("export", "a.tool.jsonc")).toMatchObject({ status: 0, stderr: "" });
});

test("no scenario passes under settings that do not parse, which may include more of them", () => {
  const scenarios = [{ name: "runs", expect: { ok: true } }];
  const { tooldef } = folderWith({
    "tooldef.json": '{ "include": [',
    "a.tool.json": say("Hi"),
    "a.scenarios.json": { scenarios },
  });
  expect(tooldef("test")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("does not parse") });
});
