// `explore --save`: which runs become scenarios, and that those then pass and bite.
import { expect, test } from "vitest";
import { found, testFailures, withSaved } from "../support/explore.mjs";
import { fileOf, get, post, storing } from "../support/scenarios.mjs";
import { branch, handler, named, say, set, shukai, tool } from "../support/tools.mjs";

const ORDERS = {
  "a.tool.json": tool(
    { size: { type: "string", enum: ["S", "L"] }, note: { type: "string" } },
    get("/orders", { silent: true, ...storing("orders") }),
    branch("{{tooldata.orders}}", "exists", undefined, {
      then: [post("/notes", { body: { size: "{{args.size}}", note: "{{args.note}}" } })],
      else: [say("None.")],
    }),
  ),
  "a.scenarios.json": `{
    "given": { "args": { "size": "S", "note": "Hi" }, "userdata": { "unread": 1 } },
    "scenarios": [
      // Written by hand
      { "name": "notes", "replies": { "GET /orders": { "body": { "orders": [1] } }, "POST /notes": {} }, "expect": { "ok": true } }
    ]
  }`,
};

/** Saves, and checks what holds for every save. */
async function saving(files) {
  const saved = await withSaved(files);
  expect(await testFailures(saved.files)).toEqual([]);
  expect((await withSaved(saved.files)).names).toEqual([]);
  expect(await found(saved.files)).toEqual(await found(files));
  return saved;
}

test("each path is saved once under each kind of change, and the file keeps what it had", async () => {
  const { names, files } = await saving(ORDERS);
  expect(names.toSorted()).toEqual([
    "GET /orders fails",
    "GET /orders gives an empty orders",
    "POST /notes fails",
    'size is "L"',
    "the model leaves out size",
  ]);
  expect(files["a.scenarios.json"]).toContain(ORDERS["a.scenarios.json"].slice(0, -12));
  expect(files["a.scenarios.json"]).not.toContain('"unread": "$absent"');
});

test("a scenario that already has a change counts, whatever its name", async () => {
  const { files } = await withSaved(ORDERS);
  let count = 0;
  const renamed = files["a.scenarios.json"].replace(/"name": "(?:[^"\\]|\\.)*",/g, () => `"name": "${count++}",`);
  expect([count, (await withSaved({ ...files, "a.scenarios.json": renamed })).names]).toEqual([6, []]);
});

test("both sides of an hour are saved, also where only code decides", async () => {
  const opening = (test) =>
    named("a", handler(`const hour = Number(input.system_vars.now.slice(11, 13)); return { hour, open: ${test} };`));
  const { names, files } = await saving({ "a.tool.json": opening("hour >= 9 && hour < 17") });
  expect(names).toEqual(["usual values", "it is 08:00", "it is 09:00", "it is 17:00"]);
  for (const moved of ["hour > 9 && hour < 17", "hour >= 9 && hour < 16", "hour >= 9 && hour <= 17"])
    expect(await testFailures({ ...files, "a.tool.json": opening(moved) })).not.toEqual([]);
});

test("an `if` on an unknown value does not make every hour a scenario", async () => {
  const price = handler("return { late: Number(input.system_vars.now.slice(11, 13)) > 20 };");
  const { names } = await saving({
    "a.tool.json": named("a", branch("{{userdata.id}}", "exists", undefined, { then: [price], else: [say("No.")] })),
  });
  expect(names.filter((name) => name.startsWith("it is"))).toEqual(["it is 20:00", "it is 21:00"]);
});

test("a saved failure does not hide the calls in which that request succeeds", async () => {
  const cancel = branch("{{userdata.id}}", "exists", undefined, { then: [get("/bookings/{{userdata.ref}}/cancel")] });
  const tools = [
    named("identify", get("/me", { publish_fields: [{ path: "id", store: "userdata" }] })),
    named("book", set("userdata", "ref", "A7")),
    named("cancel", cancel),
  ];
  const { names, files } = await saving({
    "a.agent.json": { name: "A", tools: tools.map((each) => ({ tool: each })) },
  });
  expect([names.includes("GET /me fails"), await found(files)]).toEqual([true, ["gap-in-text {{userdata.ref}}"]]);
});

test("no run with a finding is saved, and no reply is made up", async () => {
  const gap = tool({ gate: { type: "string" } }, say("Use gate {{args.gate}} today."));
  expect((await saving({ "a.tool.json": gap })).names).toEqual(["usual values"]);
  expect((await saving({ "a.tool.json": named("a", get("/a", storing("id"))) })).names).toEqual(["GET /a fails"]);
});

test("a made-up value that would lead to a finding is not saved", async () => {
  const files = {
    "a.agent.json": { name: "A", vars: [{ name: "limit" }], tools: [{ tool_id: "tell" }, { tool_id: "compare" }] },
    "tell.tool.json": named("tell", say("The limit is {{vars.limit}}.")),
    "compare.tool.json": named("compare", handler("return { n: input.vars.limit.match(/\\d+/)[0] };")),
  };
  expect(await found((await saving(files)).files)).toEqual([]);
});

test("an agent's inline tools are saved beside it, with the state that other tools bring about", async () => {
  const guarded = branch("{{userdata.ref}}", "exists", undefined, { then: [say("Yes.")], else: [say("No.")] });
  const agent = {
    name: "A",
    tools: [named("book", set("userdata", "ref", "A7")), named("ask", guarded)].map((each) => ({ tool: each })),
  };
  const { files } = await saving({ "a.agent.json": agent });
  expect(JSON.parse(files["a.scenarios.json"]).scenarios.map(({ tool, name }) => `${tool}: ${name}`)).toEqual([
    "book: usual values",
    "ask: without userdata.ref",
    "ask: with userdata.ref",
  ]);
});

test("a Shukai tool is saved too, and a broken scenario file is left alone", async () => {
  expect((await saving({ "a.tool.json": shukai() })).names).not.toEqual([]);
  const broken = { "a.tool.json": named("a", say("Hi")), "a.scenarios.json": JSON.stringify(fileOf({})).slice(0, -1) };
  expect((await withSaved(broken)).names).toEqual([]);
});
