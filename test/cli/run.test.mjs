import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { text as textFrom } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { branch, handler, http, named, say, set, shukai, tool } from "../support/tools.mjs";

const scenarios = (...list) => ({ scenarios: list });

describe("preview", () => {
  const files = {
    "a.tool.json": [named("one", say("{{userdata.a}} {{vars.v}}")), named("two", say("Second {{vars.v}}"))],
    "a.scenarios.json": scenarios({ name: "mine", tool: "two", given: { vars: { v: "given" } } }),
  };

  test("takes a tool, a scenario and values, and runs a tool with faults", () => {
    const { tooldef } = folderWith(files);
    expect(
      tooldef("preview", "a.tool.json", "--tool", "one", "--set", "userdata.a=[1]", "--set", "vars.v=x=y"),
    ).toMatchObject({
      status: 0,
      stdout:
        "The run succeeds.\n\n0 say\n  text  [1] x=y\n\nThe person hears:\n  said  [1] x=y\nThe model is told nothing.\n",
    });
    expect(tooldef("preview", "a.tool.json", "--scenario", "mine").stdout).toContain("Second given");
  });

  test("opens with the outcome and its guesses, and ends with what is heard and told", () => {
    const { tooldef } = folderWith({
      "a.tool.json": [http(), branch("{{vars.v}}", "exists", null, { then: [say("Yes")] })],
    });
    const { stdout } = tooldef("preview", "a.tool.json");
    expect(stdout).toMatch(/^The run succeeds. It is assumed that step 0 succeeds and step 1 takes `then`.\n/);
    expect(stdout).toMatch(/hears:\n {2}said {2}Yes\nThe model is told:\n {2}\[\n {4}"<result of step 0>"\n {2}\]\n$/);
    expect(
      tooldef("preview", "a.tool.json", "--set", "vars.v=1", "--set", "results.0.status=200").stdout,
    ).not.toContain("assumed");
  });

  test("shows code's lines, and where it threw, on a machine of any zone and language", () => {
    const source = handler(
      "console.log(new Date(0).getHours(), (1.5).toLocaleString());\nthrow new Error('no slots');",
    );
    const { root } = folderWith({ "a.tool.json": JSON.stringify(source, null, 2) });
    const env = { TZ: "Pacific/Auckland", LC_ALL: "de_DE.UTF-8" };
    expect(
      spawnSync(process.execPath, [BIN, "preview", "a.tool.json"], { cwd: root, env, encoding: "utf8" }).stdout,
    ).toBe(`The run fails: no slots

0 code
  log  0 1.5
  failed: no slots
  thrown on line 3 of the code: a.tool.json:4:129

The person hears nothing.
The model is told that the tool failed.
`);
  });

  test("of an agent has its greeting and prompt, unless a tool is named", () => {
    const config = {
      timezone: "Asia/Tokyo",
      vars: [{ name: "shop", default: "Kyoto" }],
      greeting: "Welcome to {{vars.shop}}.",
      prompt: "It is {{system_vars.time}}.\nHelp {{userdata.name}}.",
      tools: [{ tool: named("one", say("In {{vars.shop}}")) }],
    };
    const { tooldef } = folderWith({ "a.agent.json": { config }, "b.agent.json": { ...config, channel: "text" } });
    expect(tooldef("preview", "a.agent.json", "--set", "now=2027-01-01T00:00:00Z").stdout).toBe(
      "greeting\n  Welcome to Kyoto.\n\nprompt\n  It is 9:00 AM.\n  Help <userdata.name>.\n",
    );
    expect(tooldef("preview", "b.agent.json").stdout).toMatch(/^prompt\n/);
    expect(tooldef("preview", "a.agent.json", "--tool", "one").stdout).toContain("said  In Kyoto");
  });

  test.each([
    [["--tool", "one", "--set", "args.a=1"], /no argument `a`/],
    [[], /several tools, so name one: `one` and `two`/],
    [["--scenario", "mien"], /Did you mean `mine`/],
    [["--tool", "one", "--set", "arg.a=1"], /cannot set `arg.a`: it takes `args`/],
    [["--tool", "one", "--set", "args.a"], /NAME=VALUE/],
  ])("refuses %j", (args, message) => {
    expect(folderWith(files).tooldef("preview", "a.tool.json", ...args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

test.each([0, 40_000])("no preview or test report repeats a credential, after %i characters of it", (length) => {
  const { tooldef } = folderWith({
    "a.tool.json": http({ headers: { Authorization: `Bearer ${"x".repeat(length)}it's-"0123456789abcdef"` } }),
    "a.scenarios.json": scenarios({
      name: "s",
      expect: { steps: { 0: { request: { headers: { Authorization: "Bearer other-0123456789abcdef" } } } } },
    }),
  });
  const runs = [
    ...["text", "json", "curl"].map((format) => ["preview", "a.tool.json", "--format", format]),
    ...["text", "json", "junit"].map((format) => ["test", "--format", format]),
  ];
  for (const args of runs) {
    const { stdout } = tooldef(...args);
    expect(stdout).toMatch(/Bearer (?:\*{4}|'"\$\{CREDENTIAL_AUTHORIZATION)/);
    expect(stdout).not.toContain("0123456789");
  }
});

test("a credential that is also pasted into another field is not repeated, whole or cut short", () => {
  const credential = "example-0123456789".repeat(5);
  const { tooldef } = folderWith({ "a.tool.json": http({ method: credential, headers: { Cookie: credential } }) });
  for (const args of [["check"], ...["text", "json", "curl"].map((format) => ["preview", "--format", format])]) {
    const { stdout, stderr } = tooldef(...args, "a.tool.json");
    expect(stdout).toMatch(/\*{5}|CREDENTIAL_/);
    expect(stdout + stderr).not.toContain("0123456789");
  }
});

test("curl leaves out a credential that is all capitals, as a method is", () => {
  const credential = "EXAMPLE".repeat(3);
  const { tooldef } = folderWith({ "a.tool.json": http({ method: credential, headers: { Cookie: credential } }) });
  expect(tooldef("preview", "a.tool.json", "--format", "curl").stdout).toContain('-X "${CREDENTIAL_COOKIE:?}"');
});

describe("test", () => {
  const files = {
    "a.tool.json": [
      set("userdata", "n", "{{args.n}}"),
      branch("{{args.n}}", "gt", 1, { then: [say("Big")], else: [say("Small")] }),
    ],
    "a.scenarios.json": JSON.stringify(
      scenarios(
        { name: "good", given: { args: { n: 2 } }, expect: { ok: true } },
        { name: "<bad>", given: { args: { n: 2 } }, expect: { userdata: { n: "2" } } },
      ),
    ),
  };

  test("a failure shows its path and both values, and what was not reached is listed", () => {
    expect(folderWith(files).tooldef("test", "a.tool.json")).toMatchObject({
      status: 1,
      stdout: `a.scenarios.json
  ok   good
  FAIL <bad>
       a.scenarios.json:1:140: userdata.n
         expected: "2"
         actual:   2
  No scenario reached these operations of the tool: 1.else.0 (say)

1 passed, 1 failed
`,
    });
  });

  test("json and junit", () => {
    const { tooldef } = folderWith(files);
    expect(JSON.parse(tooldef("test", "--format", "json").stdout)).toMatchObject({
      passed: 1,
      failed: 1,
      scenarios: [{ passed: true }, { failures: [{ path: "userdata.n", expected: '"2"', actual: "2" }] }],
      unreached: [{ path: "1.else.0" }],
    });
    expect(tooldef("test", "--format", "junit").stdout).toMatch(
      /tests="2" failures="1".*name="&#60;bad&#62;"><failure /s,
    );
  });

  test("no scenarios is no pass, and neither is a file that does not parse", () => {
    expect(folderWith({ "a.tool.json": say("Hi") }).tooldef("test").status).toBe(2);
    expect(folderWith({ ...files, "a.scenarios.json": "{" }).tooldef("test").status).toBe(1);
  });
});

const hasCurl = spawnSync("curl", ["--version"]).status === 0;

describe.runIf(hasCurl || process.env.CI)("curl output, run in a shell against a server of our own", () => {
  const NASTY = [
    'it\'s "quoted" \\ !!',
    "$(touch made) `touch made` ${HOME} <secret:KEY>",
    "[1-3]{a,b}/../x",
    "@a.tool.json",
    "two\nlines\r\n\u001b[0m é",
  ];

  async function send(toolFor, given, secrets = { SECRET_KEY: "s3cret" }) {
    const arrived = [];
    const server = createServer(async (request, response) => {
      arrived.push({
        method: request.method,
        url: request.url,
        headers: request.headers,
        body: await textFrom(request),
      });
      response.end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const origin = `http://127.0.0.1:${server.address().port}`;

    const { tooldef, root } = folderWith({
      "a.tool.json": toolFor(origin),
      "a.scenarios.json": scenarios({ name: "s", given }),
    });
    const preview = (format) => tooldef("preview", "a.tool.json", "--scenario", "s", "--format", format).stdout;
    const failure = await promisify(execFile)("sh", ["-c", preview("curl")], {
      cwd: root,
      env: { PATH: process.env.PATH, ...secrets },
    }).then(
      () => undefined,
      (error) => error,
    );
    expect(readdirSync(root)).toHaveLength(2);
    return { origin, arrived, failure, request: JSON.parse(preview("json")).steps[0].request };
  }

  test.each(NASTY)("a JSON body, a header and a URL with %j arrive as previewed", async (text) => {
    const headers = { "X-Text": "{{args.line}}", "X-Empty": "", "X-Api-Key": "'{{secrets.KEY}}'" };
    const toolFor = (origin) =>
      http({
        method: "PUT",
        url: `${origin}/{{args.line}}`,
        query: { q: "{{args.text}}" },
        headers,
        body: { text: "{{args.text}}" },
      });
    const { origin, arrived, request } = await send(toolFor, { args: { text, line: text.split("\n")[0] } });
    expect(arrived).toMatchObject([
      {
        method: "PUT",
        url: request.url.slice(origin.length),
        headers: {
          "x-text": request.headers["X-Text"],
          "x-empty": "",
          "x-api-key": "'s3cret'",
          "content-type": "application/json",
        },
        body: JSON.stringify(request.body),
      },
    ]);
    expect(request.body).toEqual({ text });
  });

  test.each(NASTY)("the text body %j arrives as it is, with no content type", async (text) => {
    const { arrived } = await send((url) => shukai({ method: "POST", url, body: "{{screen.text}}" }), {
      screen: { text },
    });
    expect(arrived.map(({ body, headers }) => [body, headers["content-type"]])).toEqual([[text, undefined]]);
  });

  test("the file's own content type stands", async () => {
    const { arrived } = await send((url) => http({ url, headers: { "content-type": "text/x-mine" }, body: {} }), {});
    expect(arrived).toMatchObject([{ method: "GET", headers: { "content-type": "text/x-mine" }, body: "{}" }]);
  });

  const AWKWARD = `a b&c=d+é/"\\'%~!\t`;

  test("a secret arrives encoded in a query, and escaped in JSON", async () => {
    const toolFor = (url) => http({ url, query: { k: "{{secrets.KEY}}" }, body: { k: "<{{secrets.KEY}}>" } });
    const { arrived } = await send(toolFor, {}, { SECRET_KEY: AWKWARD });
    expect(arrived).toMatchObject([
      { url: "/?k=a+b%26c%3Dd%2B%C3%A9%2F%22%5C%27%25~%21%09", body: JSON.stringify({ k: `<${AWKWARD}>` }) },
    ]);
  });

  test("Shukai encodes a secret under `query`, and not in its URL", async () => {
    const toolFor = (origin) => shukai({ url: `${origin}/?a={{secret.KEY}}`, query: { b: "{{secret.KEY}}" } });
    const { arrived } = await send(toolFor, {}, { SECRET_KEY: "x+y' /" });
    expect(arrived).toMatchObject([{ url: "/?a=x+y'%20/&b=x%2By'%20%2F" }]);
  });

  test("what code fetches keeps its secrets, and gets no content type", async () => {
    const init = '{ method: "PUT", headers: { A: input.secrets.KEY }, body: { a: 1 } }';
    const toolFor = (origin) =>
      handler(`await fetch("${origin}/?k=" + encodeURIComponent(input.secrets.KEY), ${init})`);
    const [{ url, headers, body }] = (await send(toolFor, {}, { SECRET_KEY: "a b&" })).arrived;
    expect([url, headers.a, headers["content-type"], body]).toEqual(["/?k=a%20b%26", "a b&", undefined, '{"a":1}']);
  });

  test("a credential that is spelt out comes from one variable, wherever it stands", async () => {
    const key = "made-up-0123456789+ab/cd";
    const toolFor = (url) => http({ url, headers: { Authorization: `Bearer ${key}`, B: "**" }, query: { again: key } });
    const { arrived } = await send(toolFor, {}, { CREDENTIAL_AUTHORIZATION: "new+key" });
    expect(arrived).toMatchObject([
      { url: "/?again=new%2Bkey", headers: { authorization: "Bearer new+key", b: "**" } },
    ]);
  });

  test("an unset secret in a query stops the command", async () => {
    const { arrived, failure } = await send((url) => http({ url, query: { k: "{{secrets.KEY}}" } }), {}, {});
    expect([arrived, failure.stderr]).toEqual([[], expect.stringContaining("SECRET_KEY")]);
  });

  test("an unset secret stops the command", async () => {
    const { arrived, failure } = await send((url) => shukai({ url, headers: { A: "{{secret.my-key}}" } }), {}, {});
    expect([arrived, failure.stderr]).toEqual([[], expect.stringContaining("SECRET_my_key")]);
  });

  test("a header's name never names a file", async () => {
    expect((await send((url) => http({ url, headers: { "@a.tool.json": "" } }), {})).arrived).toEqual([]);
  });
});

test("the examples are correct but for their file of mistakes, and their scenarios pass", () => {
  const { tooldef } = folderWith();
  const examples = `${process.cwd()}/examples`;
  const { findings } = JSON.parse(tooldef("check", examples, "--format", "json").stdout);
  expect(new Set(findings.map(({ file }) => file.split("/").at(-1)))).toEqual(new Set(["mistakes.tool.json"]));
  expect(tooldef("test", examples)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\n22 passed, 0 failed\n$/),
  });
});

test("a status that is no number is refused, and not taken for a success", () => {
  const { tooldef } = folderWith({
    "a.tool.json": { kind: "http", config: { method: "GET", url: "https://api.example.com" } },
  });
  expect(tooldef("preview", "a.tool.json", "--set", "results.0.status=abc")).toMatchObject({ status: 2, stdout: "" });
});

// Judged on the main thread, each of these would hang the command for longer than anyone waits.
const BACKTRACKING = "^(a+)+$";
const ALMOST = `${"a".repeat(60)}!`;
test.each([
  ["pattern", { type: "string", pattern: BACKTRACKING }, ALMOST],
  ["patternProperties", { patternProperties: { [BACKTRACKING]: {} } }, { [ALMOST]: 1 }],
])("arguments are given up on if their `%s` takes too long", (_, schema, a) => {
  const { root } = folderWith({
    "a.tool.json": tool({ a: schema }, say("{{args.a}}")),
    "a.scenarios.json": scenarios({ name: "slow", given: { args: { a } } }),
  });
  const options = { cwd: root, encoding: "utf8", timeout: 25_000, killSignal: "SIGKILL" };
  const { stdout } = spawnSync(process.execPath, [BIN, "preview", "a.tool.json", "--scenario", "slow"], options);
  expect(stdout).toContain("not judged within");
});
