import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, preview } from "#core";
import { open } from "../support/core.mjs";
import { firstStep, HOST, run, runText } from "../support/run.mjs";
import { API, branch, code, handler, http, publishing, say, set, shukai, tool } from "../support/tools.mjs";

describe("Talqing", () => {
  test.each([
    ["null", ""],
    ["10.0", "10.0"],
    ["1.50", "1.5"],
    ["1e-7", "1e-07"],
    ["1e21", "1e+21"],
    ["12345678901234567890", "12345678901234567890"],
    ['[null, false, "it\'s", "a\\nb\\u00a0é"]', `[None, False, "it's", 'a\\nb\\xa0é']`],
    ['{"2": {}, "1": []}', "{'2': {}, '1': []}"],
  ])("%s among text is %s", async (json, text) => {
    expect((await run(say("<{{args.a}}>"), `{"given":{"args":{"a":${json}}}}`)).steps[0].config.text).toBe(`<${text}>`);
  });

  test("a body's literals stay as they were written", async () => {
    const body = '{"2":10.0,"1":12345678901234567890,"__proto__":1}';
    expect(await runText(`{"kind":"http","config":{"method":"POST","url":"${API}","body":${body}}}`, {})).toContain(
      `"body":${body}`,
    );
  });

  test("the URL is pasted into, and the query is encoded and replaces its own", async () => {
    const args = { text: "a b/é+*", list: [1, true, "x&y"] };
    const url = async (config) => (await firstStep(http(config), { args })).request.url;
    expect(await url({ url: `${API}/../{{args.text}}?own=1` })).toBe(`${API}/a%20b/%C3%A9+*?own=1`);
    expect(await url({ url: `${API}?own=1#top`, query: { "t t": "~ {{args.text}}", l: "{{args.list}}" } })).toBe(
      `${API}?t+t=~+a+b%2F%C3%A9%2B%2A&l=1&l=true&l=x%26y`,
    );
    expect(await url({ url: `${API}?own=1`, query: { gone: "{{args.gone}}" } })).toBe(`${API}?own=1`);
  });

  test.each(["é", "a\r\nb", "\0"])("a header that holds %j fails", async (a) => {
    expect((await firstStep(http({ headers: { A: "{{args.a}}" } }), { args: { a } })).status).toBe("failed");
  });

  test.each([
    [3, "eq", "3", "then"],
    [true, "eq", 1, "then"],
    [true, "eq", "True", "then"],
    [true, "eq", "true", "else"],
    [[1], "neq", [true], "else"],
    ["10", "gt", " 9.5", "then"],
    [1, "lt", 1, "else"],
    ["ten", "gt", 1, undefined],
    ["", "gt", 1, undefined],
    [0, "exists", null, "then"],
    [false, "exists", null, "then"],
    [{}, "exists", null, "else"],
    [[], "exists", null, "else"],
    [[null], "exists", null, "then"],
    [2, "in", ["1", 2], "then"],
    ["b", "in", "a, b", "then"],
    ["a", "in", "ab", "else"],
  ])("%j %s %j takes %s", async (left, op, right, taken) =>
    expect((await firstStep(branch(left, op, right), {})).branch).toBe(taken),
  );

  test("a failed if under continue ends the run without a branch, and a background failure stops nothing", async () => {
    const tree = [
      http({}, { background_execution: true }),
      { ...branch("x", "gt", 1, { then: [say("a")], else: [say("b")] }), on_error: "continue" },
    ];
    expect(await run(tree, { results: { 0: { error: "down" } } })).toMatchObject({
      ok: true,
      steps: [{ status: "failed" }, { status: "failed" }],
    });
  });

  test("fields published before a missing one stay, and code's scalar is wrapped", async () => {
    const publish_fields = ["result", "absent"].map((path) => ({ path, store: "userdata" }));
    expect(
      await run(code("export default () => 1", { publish_fields }), { results: { 0: { body: 7 } } }),
    ).toMatchObject({
      ok: false,
      userdata: { result: 7 },
    });
  });

  test("a secret that only code's comment names must exist", async () => {
    expect(await run(handler('// secrets["OLD"]'), { given: { secrets: ["NEW"] } })).toMatchObject({
      ok: false,
      steps: [],
    });
  });

  test.each([
    [undefined, "2027-01-05T00:07:09+00:00|Tuesday, 5 January 2027|12:07 AM"],
    ["America/St_Johns", "2027-01-04T20:37:09-03:30|Monday, 4 January 2027|8:37 PM"],
  ])("the clock in %s", async (timezone, text) => {
    expect(
      (
        await firstStep(say("{{system_vars.now}}|{{system_vars.date}}|{{system_vars.time}}"), {
          now: "2027-01-05T00:07:09Z",
          timezone,
        })
      ).config.text,
    ).toBe(text);
  });

  test.each([["{{tooldata.k}}{{tooldata.k}}"], [["{{tooldata.k}}", "{{tooldata.k}}"]]])(
    "doubling a value as %j again and again is stopped",
    async (value) => {
      const tree = [set("tooldata", "k", "{{args.a}}"), ...Array(100).fill(set("tooldata", "k", value))];
      expect((await run(tree)).error).toMatch(/pass 16 MiB/);
    },
  );

  test("a bad timezone or argument is named", async () => {
    expect((await run(say("Hi"), { given: { timezone: "Mars/Base" } })).error).toMatch(
      /`Mars\/Base` is not a timezone/,
    );
    const typed = tool(
      { n: { type: "integer" }, constructor: { type: "string" }, mail: { format: "email" } },
      say("Hi"),
    );
    expect((await run(typed, { given: { args: { n: "x" } } })).error).toMatch(/args\.n: .*integer/);
    expect((await run(typed, { given: { args: { mail: "x" } } })).ok).toBe(true);
  });

  test("without a scenario, samples and stand-ins fill in, and values can be set", async () => {
    const tree = tool(
      { a: { examples: [1], default: 2 }, b: {} },
      publishing("free"),
      set("userdata", "k", "{{tooldata.free}}"),
      branch("{{userdata.k}}", "eq", true, { then: [say("{{args.a}} {{args.b.c}}")] }),
    );
    expect((await run(tree)).steps.slice(2)).toMatchObject([
      { branch: "then", assumed: true },
      { config: { text: "1 <args.b.c>" } },
    ]);
    expect((await run(tree, undefined, { set: { "results.0.body.free": "false" } })).steps.at(-1).branch).toBe("else");
  });
});

describe("Shukai", () => {
  test("parameters join the query and the body", async () => {
    const parameters = [
      { name: "q", location: "query" },
      { name: "n", location: "body" },
      { name: "gone", location: "query" },
    ];
    const { request } = await firstStep(shukai({ url: `${API}?a=1`, body: { b: "{{screen.id}}" }, parameters }), {
      args: { q: "x y", n: 2 },
      screen: { id: 7 },
    });
    expect(request).toMatchObject({ url: `${API}?a=1&q=x%20y`, body: { b: "7", n: 2 } });
  });

  test("what has no value on this trigger stays as it is", async () => {
    const body = "{{handoff.id}} {{secret.other}} {{ user }} {{screen.route}}";
    expect(
      (await firstStep(shukai({ triggers: ["model_call"], secrets: [], body }), { handoff: { id: 1 } })).request.body,
    ).toBe(body);
  });
});

describe("for any value", () => {
  const SEEDED = { seed: 1, numRuns: 300 };
  const pieces = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("{{secret.a}}", "{{secrets.A}}", "{{args.b}}", "{{user}}", "{", "}}", "$&", "%20", "&#+"),
  );
  const texts = fc.array(pieces).map((parts) => parts.join(""));

  test("what was substituted is never expanded again", async () => {
    await fc.assert(
      fc.asyncProperty(texts, async (a) => {
        const stored = await run([set("tooldata", "k", "<{{args.a}}>"), http({ body: ["{{tooldata.k}}!"] })], {
          given: { args: { a, b: "B" } },
        });
        expect(stored.steps[1].request.body).toEqual([`<${a}>!`]);
        expect(
          (await firstStep(shukai({ body: ["{{screen.a}}"] }), { screen: { a }, user: "U" })).request.body,
        ).toEqual([a]);
      }),
      SEEDED,
    );
  });

  test("a Shukai value in a URL decodes to itself", async () => {
    await fc.assert(
      fc.asyncProperty(texts, async (a) => {
        const { url } = (
          await firstStep(shukai({ url: `${API}/{{screen.a}}?p={a}`, query: { q: "{{screen.a}}" } }), {
            screen: { a },
            args: { a },
          })
        ).request;
        expect(
          url
            .slice(API.length + 1)
            .split(/\?p=|&q=/)
            .map(decodeURIComponent),
        ).toEqual([a, a, a]);
      }),
      SEEDED,
    );
  });

  test("a token that the checker accepts never stays literal", async () => {
    const words = fc.constantFrom(
      "args.a",
      "args",
      "vars.v",
      "secrets.S",
      "secret.s",
      "user",
      "user.a",
      "screen.route",
      "screen.route.a",
      "handoff.id",
      "system_vars.now",
      "recording.notice",
      "nope.a",
    );
    const tokens = fc
      .tuple(fc.constantFrom("{{", "{{ ", "{{{"), words, fc.constantFrom("}}", " }}", "}", "-x}}"))
      .map((parts) => parts.join(""));
    const homes = fc.constantFrom(
      say,
      (text) => http({ url: `${API}/${text}` }),
      (text) => http({ headers: { A: text } }),
      (text) => shukai({ body: text }),
      (text) => shukai({ url: `${API}/${text}` }),
    );
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(homes, fc.array(tokens, { minLength: 1, maxLength: 2 }), async (home, parts) => {
        const content = home(parts.join(" "));
        if (check(open(content).inProject).some(({ severity }) => severity === "error" || severity === "warning"))
          return;
        accepted++;
        expect(await runText(content)).not.toMatch(/\{\{[^{}"]*\}\}/);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
    expect(accepted).toBeGreaterThan(50);
  });
});

test("the preview marks faults on their own operations, and lights the branch taken", async () => {
  const { chart, groups } = await preview(
    open([branch("{{vars.v}}", "eq", 1, { then: [say("a")], else: [say("{{nope}}")] })]).inProject,
    { values: { "vars.v": "2" } },
    HOST,
  );
  expect(chart).toMatchObject([
    { faults: [], branches: [{ taken: false }, { taken: true, nodes: [{ faults: [{ severity: "error" }] }] }] },
  ]);
  expect(groups[0].inputs.map(({ name }) => name)).toEqual(["vars.v"]);
});

test("the preview stars out a credential in a header, and nothing that only looks like one", async () => {
  const body = { cookie: "with chocolate chips and nuts", note: "the cookie's recipe is a secret of the house" };
  const [{ rows }] = (
    await preview(
      open(http({ headers: { Cookie: "session=0123456789" }, body })).inProject,
      {
        values: {},
      },
      HOST,
    )
  ).steps;
  expect(rows.slice(1).map(({ pieces }) => pieces[0].text)).toEqual([
    "Cookie: session=**********",
    JSON.stringify(body, null, 2),
  ]);
});
