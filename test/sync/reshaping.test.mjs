// Deploys of a project whose files are moved, renamed or removed, and of workspaces that are easy to mix up.
import { renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/talqing.mjs";
import { deployed, LIVE, liveIn, PROJECT, project } from "./project.mjs";
import { checkoutOf, saying, standIn, textIn, WRITES } from "./workspace.mjs";

describe("a file with no id", () => {
  test.each(["here", "in a fresh checkout"])("that is moved and renamed in one step stays one, %s", async (where) => {
    const { deploy, job, commit, forget, path, write, edit, json, talqing } = await deployed();
    const [tool, task] = [talqing.tool("note"), talqing.task("Collect")];
    const isFresh = where !== "here";
    if (isFresh) commit();
    rmSync(path("note.tool.json"));
    // Another layout, so that git sees no move.
    write("tools/jot.tool.json", `\uFEFF// Moved.\r\n${JSON.stringify(saying("jot", "Noted"), null, "\t")}`);
    edit("collect.task.json", '"note"', '"jot"');
    if (isFresh) {
      commit();
      forget();
    }
    expect((await job("pull", { env: "staging" })).output).not.toContain("created");
    expect((await deploy()).status).toBe("ok");
    expect([talqing.tool("jot"), talqing.tools.length]).toEqual([tool, 3]);
    expect(json("tooldef.lock.json").environments.staging).not.toHaveProperty(["note.tool.json"]);

    renameSync(path("collect.task.json"), path("gather.task.json"));
    for (const name of ["gather.task.json", "billing.agent.json"]) edit(name, '"Collect"', '"Gather"');
    expect((await deploy()).status).toBe("ok");
    expect([talqing.tasks, liveIn(talqing).Billing]).toEqual([[task], ["Bill.", "jot: Noted", "Front"]]);
  });

  test("that is also edited is named in the plan, and stays one once the lock has its new path", async () => {
    const { deploy, commit, forget, path, write, edit, talqing } = await deployed();
    const { id } = talqing.tool("note");
    commit();
    rmSync(path("note.tool.json"));
    write("tools/jot.tool.json", saying("jot", "Written down", { description: "Git sees no likeness in this." }));
    edit("collect.task.json", '"note"', '"jot"');
    expect((await deploy({ approved: undefined })).output).toContain("the tool note is no longer in note.tool.json");
    edit("tooldef.lock.json", "note.tool.json", "tools/jot.tool.json");
    commit();
    forget();
    expect([(await deploy()).status, talqing.tool("jot").id, talqing.tools.length]).toEqual(["ok", id, 3]);
  });

  test("that is renamed inside a list stays one tool", async () => {
    const { deploy, write, edit, talqing } = await deployed();
    write("more.tool.json", [saying("x", "X"), saying("y", "Y")]);
    await deploy();
    const { id } = talqing.tool("x");
    edit("more.tool.json", '"x"', '"z"');
    await deploy();
    expect([talqing.tool("z").id, talqing.tools.length]).toEqual([id, 5]);
  });

  test("keeps its draft when it swaps paths with another", async () => {
    const { deploy, write, json, talqing } = await deployed();
    write("book.tool.json", PROJECT["note.tool.json"]);
    write("note.tool.json", PROJECT["book.tool.json"]);
    expect([(await deploy()).status, talqing.lines(WRITES)]).toEqual(["ok", []]);
    expect(json("tooldef.lock.json").environments.staging["note.tool.json"]).toBe(talqing.tool("book").id);
  });

  test("keeps its draft when a new file takes its old path", async () => {
    const { deploy, write, talqing } = await deployed();
    const { id } = talqing.tool("book");
    write("old.tool.json", PROJECT["book.tool.json"]);
    write("book.tool.json", saying("book_group", "All booked"));
    expect([(await deploy()).status, talqing.tool("book").id, talqing.tools.length]).toEqual(["ok", id, 4]);
  });

  test.each([
    ["differs in more than its name", { y: "Other" }],
    ["has a twin", { y: "X", z: "X" }],
  ])("does not take the draft of a removed file if it %s", async (_, added) => {
    const { deploy, write, path, talqing } = await deployed();
    write("x.tool.json", saying("x", "X"));
    await deploy();
    rmSync(path("x.tool.json"));
    for (const [name, text] of Object.entries(added)) write(`${name}.tool.json`, saying(name, text));
    expect([(await deploy()).status, textIn(talqing.tool("x"))]).toEqual(["ok", "X"]);
  });
});

describe("a fresh checkout finds the draft in git", () => {
  test("after the prompt's file was edited, and later moved", async () => {
    const { deploy, commit, forget, write, edit, path, talqing } = await project();
    write("front.agent.json", { ...PROJECT["front.agent.json"], prompt: { $file: "./old.md" } });
    for (const prompt of ["One.", "Two."]) {
      write("old.md", prompt);
      commit();
    }
    await deploy();
    rmSync(path("old.md"));
    write("new.md", "Three.");
    edit("front.agent.json", "old.md", "new.md");
    commit();
    forget();
    expect([(await deploy()).status, liveIn(talqing).Front[0]]).toEqual(["ok", "Three."]);
  });

  test("after a tool was removed that the agent knew by another workspace's id", async () => {
    const { job, deploy, commit, forget, write, json, path } = await project();
    await job("deploy", { approved: true });
    const useTools = (...tools) => write("front.agent.json", { ...json("front.agent.json"), tools });
    useTools({ tool_id: json("book.tool.json").id });
    const staging = await standIn();
    await deploy({}, staging);
    commit();
    useTools();
    rmSync(path("book.tool.json"));
    commit();
    forget();
    expect([(await deploy({}, staging)).status, liveIn(staging).Front]).toEqual(["ok", ["Greet.", "Billing"]]);
  });
});

describe("an environment is stopped by a key that leads to", () => {
  test("the workspace of the files' own ids", async () => {
    const { job, deploy, read, talqing } = await project();
    await job("deploy", { approved: true });
    await deploy({}, await standIn());
    const lock = read("tooldef.lock.json");
    talqing.requests.length = 0;
    for (const name of ["pull", "deploy"])
      expect((await job(name, { env: "staging", approved: true })).stop).toMatchObject({ cause: "key" });
    expect([talqing.lines(WRITES), read("tooldef.lock.json")]).toEqual([[], lock]);
  });

  test("an unknown workspace at an address that another environment has used", async () => {
    const { deploy, forget, talqing } = await project();
    await deploy({ env: "production" }, await standIn());
    forget();
    await deploy();
    Object.assign(talqing, { tools: [], tasks: [], agents: [] });
    expect([(await deploy({ env: "production" })).status, talqing.tools]).toEqual(["unable", []]);
  });
});

describe("an agent is not published", () => {
  test("for the first of two passes, once the other agent's task has failed", async () => {
    const { deploy, write, talqing } = await project();
    talqing.on(/POST \/v1\/tasks$/, () => refusal(400, "No"));
    write("billing.agent.json", { config: { ...PROJECT["billing.agent.json"].config, tasks: [] } });
    const { tasks } = PROJECT["billing.agent.json"].config;
    write("front.agent.json", { ...PROJECT["front.agent.json"], tasks });
    expect([(await deploy()).status, liveIn(talqing)]).toEqual(["failed", {}]);
  });

  test("with a tool's old version, where the new version closes a circle", async () => {
    const { job, json, write, talqing } = checkoutOf(await standIn(), {
      "t.tool.json": saying("t", "Old"),
      "a.agent.json": { name: "A", tools: [{ tool_id: "t" }] },
    });
    await job("push", { publish: true });
    write("t.tool.json", {
      ...json("t.tool.json"),
      operations: [{ kind: "handoff", config: { target_agent_id: "A" } }],
    });
    expect((await job("deploy", { approved: true })).status).toBe("ok");
    expect([1, 2].map((number) => talqing.running(talqing.agent("A"), number).tools)).toMatchObject([
      [],
      [{ version: 2 }],
    ]);
  });

  test("if a tool outside the paths is in conflict, and a tool that only changed here is named", async () => {
    const { deploy, job, edit, talqing } = await deployed();
    edit("billing.agent.json", "Bill.", "Charge.");
    edit("note.tool.json", "Noted", "Mine");
    const paths = ["billing.agent.json"];
    await job("push", { env: "staging", paths: ["note.tool.json"] });
    expect((await deploy({ paths, approved: undefined })).output).toContain("the paths leave out `note`");
    edit("note.tool.json", "Mine", "Mine again");
    talqing.save(saying("note", "Theirs"));
    expect([(await deploy({ paths })).status, liveIn(talqing)]).toEqual(["failed", LIVE]);
  });

  test("if the file of a tool that it knows by id is broken beyond recognition", async () => {
    const { job, write, read, json, talqing } = await project();
    await job("deploy", { approved: true });
    const tools = [{ tool_id: json("book.tool.json").id }];
    write("front.agent.json", { ...json("front.agent.json"), prompt: "New.", tools });
    write("book.tool.json", read("book.tool.json").slice(1));
    expect([(await job("deploy", { approved: true })).status, liveIn(talqing)]).toEqual(["failed", LIVE]);
  });
});

describe("a pull from an environment", () => {
  test("with a path writes no id of a tool that has no file", async () => {
    const { job, json, talqing } = await deployed();
    const extra = talqing.save(saying("extra", "Hi"));
    talqing.publish(extra);
    talqing.saveAgent({ name: "Front", on_enter: { tool_id: extra.id } });
    const { status, output } = await job("pull", { env: "staging", paths: ["front.agent.json"] });
    expect([status, json("front.agent.json")]).toEqual(["failed", PROJECT["front.agent.json"]]);
    expect(output).toContain("the tool extra, which has no file here");
  });

  test("leaves the environment's default out of a new file", async () => {
    const { job, json, talqing } = await deployed();
    const vars = [
      { name: "host", default: "staging.example.com" },
      { name: "city", default: "Oslo" },
    ];
    talqing.saveAgent({ name: "Extra", vars });
    await job("pull", { env: "staging" });
    expect(json("agents/Extra.agent.json").config.vars).toEqual([{ name: "host" }, vars[1]]);
    expect((await job("diff", { env: "staging" })).differences).toEqual([]);
  });

  test("with --force says that it has not taken a default which the environment sets", async () => {
    const { job, talqing } = await deployed();
    talqing.saveAgent({ name: "Front", vars: [{ name: "host", default: "other.example.com" }] });
    expect((await job("pull", { env: "staging", force: true })).output).toContain("the next push replaces Talqing's");
  });
});
