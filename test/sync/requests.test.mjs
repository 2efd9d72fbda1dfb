import { describe, expect, test } from "vitest";
import { accountIn, connectionOf } from "../../server/src/service/sync/api/connection.ts";
import { KEY, refusal } from "../support/talqing.mjs";
import { http, named } from "../support/tools.mjs";
import { checkoutOf, pulled, saying, standIn, WRITES } from "./workspace.mjs";

describe("the address", () => {
  const addressOf = (TALQING_BASE_URL) => connectionOf(accountIn({ TALQING_BASE_URL, TALQING_API_KEY: KEY })).address;

  test.each([
    ["https://api.example.com/", "https://api.example.com"],
    [" https://API.example.com:443/talqing/v1/ ", "https://api.example.com/talqing"],
    ["http://localhost:8000", "http://localhost:8000"],
    ["http://[::1]:8000", "http://[::1]:8000"],
  ])("%s is taken", (given, address) => expect(addressOf(given)).toBe(address));

  test.each([
    "",
    "api.example.com",
    "http://api.example.com",
    "http://127.0.0.1.example.com",
    "http://localhost@example.com",
    "ftp://localhost",
    "https://user:password@example.com",
    "https://example.com/?a=1",
  ])("%j is refused", (given) => expect(() => addressOf(given)).toThrow("TALQING_BASE_URL"));
});

test("the address and the key come from the environment, and never from a file", async () => {
  const talqing = await standIn();
  const { runWith } = checkoutOf(talqing, { ".env": `TALQING_BASE_URL=${talqing.url}\nTALQING_API_KEY=${KEY}` });
  for (const [name, value] of [
    ["TALQING_API_KEY", ""],
    ["TALQING_API_KEY", "two\nlines"],
    ["TALQING_BASE_URL", ""],
  ])
    expect(await runWith({ [name]: value }, ["pull"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(name),
    });
  expect(talqing.requests).toEqual([]);
});

test.each([
  ["a refused key", () => refusal(401, `Bad key ${KEY}`), /refused TALQING_API_KEY.*Bad key \*\*\*/],
  ["a failure", () => ({ status: 500, text: `${"x".repeat(1985)}${KEY}` }), /answered 500: x+\*\*\*/],
  ["a dump", () => ({ status: 500, text: '[{"value_hint": "z9q7"' }), /"value_hint": "\*\*\*"/],
  ["a page", () => ({ text: "<html>" }), /not with a JSON object/],
  ["another API", () => ({ body: {} }), /is no list/],
  ["a list with no end", () => ({ body: { items: [], has_more: true } }), /does not end/],
  ["silence", () => "hang", /timed out after 2 s/],
  ["a closed connection", () => "drop", /no answer/],
])("%s ends the job with status 2, and nothing is written", async (_, fault, message) => {
  const talqing = await standIn(saying("a", "A"));
  talqing.on(/agents/, fault, Infinity);
  const { runWith, everything } = checkoutOf(talqing);
  const { status, output } = await runWith({ TOOLDEF_TIMEOUT: _ === "silence" ? "2" : "" }, ["pull"]);
  expect([status, output, everything()]).toEqual([2, expect.stringMatching(message), ""]);
  expect(output).not.toContain(KEY.slice(0, 10));
});

test("a redirect is not followed", async () => {
  const [talqing, elsewhere] = [await standIn(), await standIn()];
  talqing.on(/./, () => ({ status: 307, headers: { location: `${elsewhere.url}/v1/secrets` } }));
  expect(await checkoutOf(talqing).run("pull")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("redirect"),
  });
  expect([talqing.lines().length, elsewhere.lines().length]).toEqual([1, 0]);
});

test("a read is tried again on 429, 502 and 503, but not for ever", async () => {
  const { run, talqing } = await pulled(saying("a", "A"));
  for (const status of [429, 502, 503]) talqing.on(/./, () => ({ status }));
  expect((await run("diff")).status).toBe(0);
  talqing.on(/./, () => ({ status: 503 }), Infinity);
  expect((await run("diff")).status).toBe(2);
  expect(talqing.lines(/tools/)).toHaveLength(4 + 5);
});

test.each([/POST \/v1\/tools$/, /publish/])("%s is never tried again", async (pattern) => {
  const { run, talqing } = checkoutOf(await standIn(), { "a.tool.json": saying("a", "A") });
  talqing.on(pattern, () => ({ status: 503 }));
  expect((await run("push", "--publish")).status).toBe(2);
  expect(talqing.lines(pattern)).toHaveLength(1);
});

test("a key that may only read stops a push at once", async () => {
  const { run, talqing } = checkoutOf(await standIn(), {
    "a.tool.json": saying("a", "A"),
    "b.tool.json": saying("b", "B"),
  });
  talqing.on(WRITES, () => refusal(403, "Viewers cannot write"), Infinity);
  expect(await run("push")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a\.tool\.json.*Viewers cannot write/),
  });
  expect(talqing.lines(WRITES)).toHaveLength(1);
});

test.each([
  ["a write", (talqing) => talqing.save({ name: "a" }), "abcde"],
  ["a deletion", (talqing) => talqing.tools.shift(), "abcd"],
  ["a deletion and a write", (talqing) => [talqing.tools.shift(), talqing.save({ name: "a" })], "abcd"],
])("%s between two pages neither doubles a tool nor hides one", async (_, change, left) => {
  const talqing = await standIn(...[..."abcde"].map((name) => saying(name, name)));
  talqing.pageSize = 2;
  talqing.on(/tools/, (real) => [real(), change(talqing)][0]);
  const { run, files } = checkoutOf(talqing);
  await run("pull");
  expect(files()).toEqual(["tooldef.json", ...[...left].map((name) => `tools/${name}.tool.json`)]);
});

test("a tool that spells out the key is neither stored nor shown", async () => {
  const spelt = (name) => named(name, http({ url: `https://api.example.com/${KEY}` }));
  const { run, talqing, everything } = await pulled(saying("old", "Hi"));
  for (const name of ["old", "new"]) talqing.save(spelt(name));
  for (const args of [["pull", "--force"], ["diff"], ["diff", "--format=json"], ["push", "--force"]]) {
    const { status, output } = await run(...args);
    expect([status, output]).toEqual([1, expect.stringContaining("spells out the API key")]);
    expect(output + everything()).not.toContain(KEY);
  }
});

test.each([
  ["pull", /tools/],
  ["diff", /tools/],
  ["push", /POST/],
])("a secret's hint is hidden where the server repeats it to %s", async (command, request) => {
  const talqing = await standIn();
  talqing.secrets.push({ id: "1", name: "CRM", value_hint: "…z9q7" });
  talqing.on(request, () => refusal(400, "The secret ending in z9q7 has expired"));
  const { run } = checkoutOf(talqing, { "a.tool.json": saying("a", "A") });
  expect((await run(command)).stderr).toContain("ending in *** has expired");
});

test("the hints are read once, and warnings are shown even where they cannot be", async () => {
  const talqing = await standIn();
  talqing.secrets.push({ id: "1", name: "CRM", value_hint: "z9q7" });
  talqing.verdict.warnings.push("z9q7 is old", "It is slow");
  const { run, edit } = checkoutOf(talqing, { "a.tool.json": saying("a", "Old") });
  expect((await run("push", "--publish")).stderr.match(/warns: \S+ is old/g)).toEqual(
    Array(2).fill("warns: *** is old"),
  );
  expect(talqing.lines(/secrets/)).toHaveLength(1);
  edit("a.tool.json", "Old", "New");
  talqing.on(/secrets/, () => refusal(403, "No"));
  expect(await run("push")).toMatchObject({ status: 0, stderr: expect.stringContaining("It is slow") });
});
