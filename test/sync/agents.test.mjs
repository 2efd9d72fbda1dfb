// `pull`, `diff` and `push` for agents and stored tasks.
import { expect, test } from "vitest";
import { checkoutOf, saying, standIn, WRITES } from "./workspace.mjs";

const HOST = "host.agent.json";
const OUTPUT = [{ name: "email", type: "string", description: "Their address.", required: true }];

/** A checkout whose agent, with the tools `a` and `b`, is deployed. */
async function deployed(config = {}, files = {}) {
  const checkout = checkoutOf(await standIn(), {
    "a.tool.json": saying("a", "A"),
    "b.tool.json": saying("b", "B"),
    [HOST]: { name: "Host", prompt: "One", tools: [{ tool_id: "a" }], ...config },
    ...files,
  });
  expect((await checkout.job("deploy", { approved: true })).status).toBe("ok");
  checkout.talqing.requests.length = 0;
  const change = (fields) => checkout.write(HOST, { ...checkout.json(HOST), ...fields });
  return { ...checkout, change, config: () => checkout.talqing.agent("Host").config };
}

test("an edit of a prompt is a difference, and a push saves it and changes no live call", async () => {
  const { job, run, change, config, talqing } = await deployed();
  change({ prompt: "Two" });
  expect(JSON.parse((await run("diff", "--format=json")).stdout)).toMatchObject({
    tools: [],
    agents: [{ file: HOST, state: "local", changes: [{ path: "prompt" }] }],
  });
  expect((await job("push", { publish: true })).status).toBe("ok");
  expect(config()).toMatchObject({ prompt: "Two", tools: [{ tool_id: talqing.tool("a").id }] });
  expect(talqing.running(talqing.agent("Host")).prompt).toBe("One");
});

test("a setting that the file leaves out is no difference, and stays as Talqing has it", async () => {
  const { job, change, config, read, talqing } = await deployed({ llm: { temperature: 1 }, vars: [{ name: "city" }] });
  const before = read(HOST);
  talqing.saveAgent({ name: "Host", language: "de", llm: { model: "brain-2" } });
  expect((await job("diff")).differences).toEqual([]);
  await job("pull");
  expect(read(HOST)).toBe(before);
  talqing.saveAgent({ name: "Host", language: "fr" });
  change({ prompt: "Two" });
  expect((await job("push")).status).toBe("ok");
  expect(config()).toMatchObject({ prompt: "Two", language: "fr", llm: { model: "brain-2" } });
});

test("a setting that both sides have newly set is a conflict, though a commit has the rest of the draft", async () => {
  const { job, change, commit, config, talqing } = await deployed();
  commit();
  talqing.saveAgent({ name: "Host", language: "de" });
  change({ language: "fr" });
  expect([(await job("push")).status, config().language]).toEqual(["failed", "de"]);
});

test.each(["with", "without"])("a deleted setting is named %s a memory, since Talqing keeps it", async (memory) => {
  const { job, change, commit, forget, config } = await deployed({
    language: "de",
    llm: { model: "big", temperature: 0.2 },
  });
  commit();
  change({ language: undefined, llm: { model: "big" } });
  commit();
  if (memory === "without") forget();
  for (const name of ["diff", "push"])
    expect(await job(name)).toMatchObject({
      status: "ok",
      output: expect.stringMatching(/`llm.temperature` and `language`, but/),
    });
  expect(config().language).toBe("de");
  expect((await job("push")).output).not.toContain("language");
});

test("a list, a hook and a timezone that are left out are emptied", async () => {
  const { job, change, config } = await deployed({ on_enter: { tool_id: "b" }, timezone: "Europe/London" });
  change({ tools: undefined, on_enter: undefined, timezone: undefined });
  expect((await job("push")).status).toBe("ok");
  expect(config()).toMatchObject({ tools: [], on_enter: null, timezone: null });
});

test("the greeting that Talqing drops from a text agent is no difference", async () => {
  const { job } = await deployed({ channel: "text", greeting: "Hi" });
  expect((await job("diff")).differences).toEqual([]);
});

test("a pull keeps names, writes a new reference as a name, and follows a rename on Talqing", async () => {
  const { job, json, talqing } = await deployed();
  const [a, b] = [talqing.tool("a"), talqing.tool("b")];
  talqing.saveAgent({ name: "Hostess", tools: [{ tool_id: b.id }, { tool_id: a.id }] }, talqing.agent("Host"));
  talqing.save({ name: "renamed" }, a);
  expect((await job("pull")).status).toBe("ok");
  expect(json(HOST)).toEqual({
    id: talqing.agent("Hostess").id,
    name: "Hostess",
    prompt: "One",
    tools: [{ tool_id: "b" }, { tool_id: "renamed" }],
  });
  expect((await job("diff")).differences).toEqual([]);
});

test("a pull merges a teammate's change of an agent with mine", async () => {
  const { job, change, json, talqing } = await deployed({ greeting: "Hi" });
  change({ prompt: "Mine" });
  talqing.saveAgent({ name: "Host", greeting: "Theirs" });
  expect([(await job("push")).status, (await job("pull")).status]).toEqual(["failed", "ok"]);
  expect(json(HOST)).toMatchObject({ prompt: "Mine", greeting: "Theirs" });
});

test("a stored task is pulled into a file of its own, and pushed from it", async () => {
  const talqing = await standIn();
  talqing.saveTask({ name: "Collect", prompt: "Old", output: OUTPUT });
  const { job, edit } = checkoutOf(talqing);
  await job("pull");
  edit("tasks/Collect.task.json", "Old", "New");
  expect((await job("push")).summary).toBe("1 task: 1 saved.");
  expect(talqing.task("Collect").config).toMatchObject({ prompt: "New", output: OUTPUT });
});

test.each([
  [{ tools: [{ tool: saying("inline", "Hi") }] }, "NAME.tool.json"],
  [{ tasks: [{ name: "ask", description: "Asks.", task: { prompt: "Ask.", output: OUTPUT } }] }, "NAME.task.json"],
])("an agent with %j is not pushed, and the message says how to move that out", async (inline, advice) => {
  const { job, talqing } = checkoutOf(await standIn(), { [HOST]: { name: "Host", ...inline } });
  expect(await job("push", { force: true })).toMatchObject({
    status: "failed",
    output: expect.stringContaining(advice),
  });
  expect(talqing.lines(WRITES)).toEqual([]);
});

test("an agent that needs something unpublished is skipped, and goes once a push has published that", async () => {
  const { job, talqing } = checkoutOf(await standIn(), {
    "a.tool.json": saying("a", "A"),
    [HOST]: { name: "Host", tools: [{ tool_id: "a" }] },
  });
  expect(await job("push")).toMatchObject({ status: "failed", output: expect.stringContaining("`tooldef deploy`") });
  expect(talqing.lines(/POST \/v1\/agents/)).toEqual([]);
  expect((await job("push", { publish: true })).status).toBe("ok");
  expect(talqing.agent("Host").published_version).toBe(null);
});

test("`export` gives ids for names, and refuses a name whose file has none", async () => {
  const { tooldef, json, write } = await deployed();
  expect(JSON.parse(tooldef("export", HOST).stdout).config.tools).toEqual([{ tool_id: json("a.tool.json").id }]);
  write("a.tool.json", saying("a", "A"));
  expect(tooldef("export", HOST)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("a.tool.json has no `id`"),
  });
});
