import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/talqing.mjs";
import { http, named, set } from "../support/tools.mjs";
import { deployed, LIVE, liveIn, PROJECT, project } from "./project.mjs";
import { saying, standIn, WRITES } from "./workspace.mjs";

test("takes a project with no ids to two empty workspaces, and a renamed tool stays one tool", async () => {
  const { runWith, edit, read, json, forget, commit, talqing: staging } = await project();
  const production = await standIn();
  production.key = "another_key_0123456789";
  const variables = {
    TALQING_BASE_URL_STAGING: staging.url,
    TALQING_API_KEY_STAGING: staging.key,
    TALQING_BASE_URL_PRODUCTION: production.url,
    TALQING_API_KEY_PRODUCTION: production.key,
  };
  async function deployBoth() {
    for (const env of ["staging", "production"])
      expect(await runWith(variables, ["deploy", "--env", env, "--yes"])).toMatchObject({ status: 0 });
  }
  const texts = () => Object.keys(PROJECT).map(read);
  const before = texts();
  await deployBoth();
  expect([liveIn(staging), liveIn(production), texts()]).toEqual([LIVE, LIVE, before]);
  const hosts = [staging, production].map((each) => each.running(each.agent("Front")).vars[0].default);
  expect(hosts).toEqual(["staging.example.com", "api.example.com"]);
  const lock = json("tooldef.lock.json");
  expect(lock.environments.production["book.tool.json"]).toBe(production.tool("book").id);

  commit();
  for (const name of ["book.tool.json", "front.agent.json"]) edit(name, '"book"', '"reserve"');
  edit("front.agent.json", "Greet.", "Welcome.");
  commit();
  forget();
  await deployBoth();
  for (const talqing of [staging, production]) {
    expect(liveIn(talqing).Front).toEqual(["Welcome.", "reserve: Booked", ...LIVE.Front.slice(2)]);
    expect(talqing.tools).toHaveLength(3);
    talqing.requests.length = 0;
  }
  await deployBoth();
  expect([...staging.lines(/^(?!GET)/), ...production.lines(/^(?!GET)/), json("tooldef.lock.json")]).toEqual([lock]);
});

describe.each([
  ["a first deploy", false],
  ["a later deploy", true],
])("%s that is cut off at each request in turn", (_, isLater) => {
  const NEXT = {
    Front: ["Welcome.", "book: Done", "escalate: hands off", "Billing"],
    Billing: ["Bill.", "note: Got it", "Front"],
  };
  async function prepared(inGit) {
    const checkout = await (isLater ? deployed() : project());
    if (inGit) checkout.commit();
    if (isLater) {
      checkout.edit("book.tool.json", "Booked", "Done");
      checkout.edit("note.tool.json", "Noted", "Got it");
      checkout.edit("front.agent.json", "Greet.", "Welcome.");
      if (inGit) checkout.commit();
    }
    return checkout;
  }
  const versionsIn = ({ tools, tasks, agents }) =>
    [...tools, ...tasks, ...agents].map((each) => `${each.name ?? each.config.name} ${each.published_version}`).sort();

  test.each(["here", "in a fresh checkout"])(
    "is finished by the next run, %s",
    async (where) => {
      const whole = await prepared();
      await whole.deploy();
      // A fresh checkout knows only what Talqing has, which only a write changes.
      const isFresh = where !== "here";
      const cuts = whole.talqing.lines().flatMap((line, index) => (!isFresh || WRITES.test(line) ? index : []));
      expect(cuts.length).toBeGreaterThan(7);
      for (const cut of cuts) {
        const { deploy, talqing, git, forget } = await prepared(isFresh);
        talqing.cutAfter(cut);
        expect((await deploy()).status).toBe("unable");
        for (const [name, live] of Object.entries(liveIn(talqing))) {
          // Between the two passes, an agent lacks only the handoff that closes the circle.
          const allowed = isLater ? [LIVE[name], NEXT[name]] : [LIVE[name], LIVE[name].slice(0, -1)];
          expect(allowed).toContainEqual(live);
        }
        talqing.clearFaults();
        if (isFresh) {
          git("clean", "--force");
          forget();
        }
        expect(await deploy()).toMatchObject({ status: "ok" });
        expect([liveIn(talqing), versionsIn(talqing)]).toEqual([isLater ? NEXT : LIVE, versionsIn(whole.talqing)]);
      }
    },
    600_000,
  );
});

describe("the plan", () => {
  test("has a line for each step and each agent, and with no terminal nothing is written", async () => {
    const { runWith, edit, write, talqing } = await deployed();
    edit("note.tool.json", "Noted", "Got it");
    edit("front.agent.json", "Greet.", "Welcome.");
    write("new.tool.json", saying("fresh", "Hi"));
    talqing.saveAgent({ name: "Front", language: "de" });
    const variables = { TALQING_BASE_URL_STAGING: talqing.url, TALQING_API_KEY_STAGING: talqing.key };
    const { status, stdout, stderr } = await runWith(variables, ["deploy", "--env", "staging"]);
    expect([status, stderr, talqing.lines(/^(?!GET)/)]).toEqual([2, expect.stringContaining("--yes"), []]);
    expect(stdout).toContain(`In this order, on staging (${talqing.url}):
  save    tool  note: \`operations.0.config.text\`
  publish tool  note: changes \`operations.0.config.text\`
  create  tool  fresh
  publish tool  fresh: goes live for the first time
  publish task  Collect: runs the latest version of \`note\`
  publish agent Billing
  save    agent Front: \`prompt\`
  publish agent Front

The calls of these agents change:
  Billing: runs the latest version of \`Collect\`
  Front: changes \`prompt\` and \`language\`
`);
  });

  test.each([
    ["a file", ({ edit }) => edit("book.tool.json", "Done", "Unseen")],
    ["a draft", ({ talqing }) => talqing.saveAgent({ name: "Front", language: "de" })],
    ["a tool's live version", ({ talqing }) => talqing.publish(talqing.tool("escalate"))],
  ])("is not carried out if %s has changed since it was shown", async (_, change) => {
    const checkout = await deployed();
    const { deploy, edit, talqing } = checkout;
    edit("book.tool.json", "Booked", "Done");
    const { plan } = await deploy({ approved: undefined });
    change(checkout);
    const second = await deploy({ approved: plan.digest });
    expect([second.status, talqing.lines(WRITES)]).toEqual(["failed", []]);
    expect((await deploy({ approved: second.plan.digest })).status).toBe("ok");
  });

  test("has what `explore` finds", async () => {
    const { deploy, write } = await deployed();
    write("note.tool.json", named("note", set("userdata", "order", "A7")));
    write("book.tool.json", named("book", http({ url: "https://api.example.com/orders/{{userdata.order}}" })));
    const { plan } = await deploy({ approved: undefined });
    expect(plan.findings).toEqual([expect.stringMatching(/^book.tool.json:1: .*userdata.order/)]);
  });

  test("stops where a teammate publishes one of the agent's tools on the way", async () => {
    const { deploy, edit, talqing } = await deployed();
    edit("front.agent.json", "Greet.", "Welcome.");
    talqing.on(/PATCH/, (real) => talqing.publish(talqing.save(saying("book", "Unreviewed"))) && real());
    expect(await deploy()).toMatchObject({
      status: "failed",
      output: expect.stringContaining("the tool book has changed"),
    });
    expect(liveIn(talqing)).toEqual(LIVE);
  });
});

test.each([
  ["fails its check", ({ edit }) => edit("note.tool.json", "Noted", "{{userdate.a}}")],
  [
    "fails a scenario",
    ({ write }) => write("note.scenarios.json", { scenarios: [{ name: "a", expect: { ok: false } }] }),
  ],
  [
    "is in conflict",
    ({ edit, talqing }) => [edit("note.tool.json", "Noted", "Mine"), talqing.save(saying("note", "Theirs"))],
  ],
  [
    "is refused",
    ({ edit, talqing }) => [
      edit("note.tool.json", "Noted", "New"),
      talqing.on(/tools.*publish/, () => refusal(400, "No")),
    ],
  ],
])("an agent whose task's tool %s is not published, and the other agent is", async (_, spoil) => {
  const checkout = await deployed();
  checkout.edit("billing.agent.json", "Bill.", "Charge.");
  checkout.edit("front.agent.json", "Greet.", "Welcome.");
  spoil(checkout);
  expect((await checkout.deploy()).status).toBe("failed");
  expect(liveIn(checkout.talqing)).toEqual({ ...LIVE, Front: ["Welcome.", ...LIVE.Front.slice(1)] });
});

test("takes no teammate's draft live", async () => {
  const { deploy, edit, talqing } = await deployed();
  talqing.saveAgent({ name: "Front", prompt: "Half done" });
  expect((await deploy()).status).toBe("ok");
  edit("book.tool.json", "Booked", "Done");
  expect((await deploy()).status).toBe("failed");
  expect([liveIn(talqing), talqing.agent("Front").config.prompt]).toEqual([LIVE, "Half done"]);
});

test("with a tool's path, publishes its agents again, and names those that it may not", async () => {
  const { deploy, edit, talqing } = await deployed();
  edit("note.tool.json", "Noted", "Got it");
  edit("book.tool.json", "Booked", "Done");
  edit("front.agent.json", "Greet.", "Not chosen.");
  const { output } = await deploy({ paths: ["note.tool.json", "book.tool.json"] });
  expect(liveIn(talqing)).toMatchObject({ Front: LIVE.Front, Billing: ["Bill.", "note: Got it", "Front"] });
  expect(output).toContain("The agent Front still runs version 1 of book");
});

describe("an agent with no file", () => {
  /** It runs `book`, and `note` through a task that has no file either. */
  async function withForeignAgent() {
    const checkout = await deployed();
    const { talqing, edit } = checkout;
    const uses = (name) => [{ tool_id: talqing.tool(name).id }];
    const task = talqing.saveTask({ ...PROJECT["collect.task.json"], name: "Ask", tools: uses("note") });
    talqing.publish(task);
    const tasks = [{ name: "ask", description: "Asks.", task_id: task.id }];
    talqing.publish(talqing.saveAgent({ name: "Foreign", prompt: "Help.", tools: uses("book"), tasks }));
    edit("book.tool.json", "Booked", "Done");
    edit("note.tool.json", "Noted", "Got it");
    return checkout;
  }
  const BEFORE = ["Help.", "book: Booked", "note: Noted"];

  test("is in the plan, and is published again after its task, with no save", async () => {
    const { deploy, talqing } = await withForeignAgent();
    const { plan } = await deploy({ approved: undefined });
    expect(plan.lines.filter(({ name }) => name === "Foreign").map(({ action, detail }) => [action, detail])).toEqual([
      ["publish", "has no file here"],
      ["calls", "runs the latest version of `Ask` and `book`"],
    ]);
    expect((await deploy({ approved: plan.digest })).status).toBe("ok");
    expect(liveIn(talqing).Foreign).toEqual(["Help.", "book: Done", "note: Got it"]);
    expect(talqing.lines(/PATCH .*(agents|tasks)/)).toEqual([]);
    expect((await deploy()).summary).toContain("Nothing to deploy");
  });

  test.each([
    ["its draft has other changes", ({ talqing }) => talqing.saveAgent({ name: "Foreign", language: "de" }), "ok"],
    ["one of its tools fails its check", ({ edit }) => edit("note.tool.json", "Got it", "{{userdate.a}}"), "failed"],
    ["a broken file may be its own", ({ write }) => write("foreign.agent.json", '"name": "Foreign" }'), "failed"],
  ])("is only named if %s", async (_, spoil, status) => {
    const checkout = await withForeignAgent();
    spoil(checkout);
    const result = await checkout.deploy();
    expect([result.status, liveIn(checkout.talqing).Foreign]).toEqual([status, BEFORE]);
    expect(result.output).toContain("The agent Foreign still runs version 1 of book");
  });

  test("is not published if its draft changes during the deploy", async () => {
    const { deploy, talqing } = await withForeignAgent();
    talqing.on(/PATCH/, (real) => talqing.saveAgent({ name: "Foreign", prompt: "Half done" }) && real());
    expect([(await deploy()).status, liveIn(talqing).Foreign]).toEqual(["failed", BEFORE]);
  });
});

test("says so where the settings attach a tool that the agent does not list", async () => {
  const { deploy, write } = await project();
  write("tooldef.json", {
    ...PROJECT["tooldef.json"],
    attach: { "front.agent.json": ["book.tool.json", "note.tool.json"] },
  });
  expect((await deploy({ approved: undefined })).output).toContain("its calls will not have `note`.");
});

test("a call that fails keeps its agent from going live with a changed tool", async () => {
  const { deploy, edit, write, talqing } = await deployed();
  const call = [{ tool: "book", expect: { effects: [{ text: "Booked" }] } }];
  write("front.scenarios.json", { scenarios: [{ name: "books", call }] });
  expect((await deploy()).status).toBe("ok");
  edit("book.tool.json", "Booked", "Wrong");
  expect((await deploy({ paths: ["book.tool.json"] })).status).toBe("failed");
  expect(liveIn(talqing)).toEqual(LIVE);
});

test("a version that an agent names itself stays", async () => {
  const { deploy, edit, talqing } = await deployed();
  edit("front.agent.json", '"book"', '"book", "tool_version": 1');
  await deploy();
  edit("book.tool.json", "Booked", "Done");
  expect((await deploy()).summary).toBe("Saved 1 draft, and published 1 version.");
  expect(liveIn(talqing)).toEqual(LIVE);
});

describe("an environment", () => {
  test("takes its address and key from its own variables only, and must be in the settings", async () => {
    const { run, talqing } = await project();
    expect(await run("diff", "--env", "staging")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("TALQING_API_KEY_STAGING"),
    });
    expect(await run("diff", "--env", "stagin")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Did you mean `staging`?"),
    });
    expect(talqing.requests).toEqual([]);
  });

  test.each(["production", undefined])("stops the environment %s, whose key leads to its ids", async (env) => {
    const { job, talqing } = await deployed();
    for (const name of ["pull", "diff", "push", "deploy"])
      expect((await job(name, { env, force: true, approved: true })).stop.message).toContain(
        "the environment `staging`",
      );
    expect(talqing.lines(WRITES)).toEqual([]);
  });

  test("is in each command that a message suggests, and `--force` comes with the one file", async () => {
    const { job, deploy, write, talqing } = await deployed();
    write("my tool.tool.json", saying("mine", "Mine"));
    talqing.save(saying("mine", "Theirs"));
    for (const name of ["push", "pull"])
      expect((await job(name, { env: "staging" })).output).toContain(
        `\`tooldef ${name} --force --env staging 'my tool.tool.json'\``,
      );
    expect((await deploy()).output).toContain("`tooldef pull --env staging`");
  });

  test("is not filled anew in a region that knows none of its ids", async () => {
    const { deploy } = await deployed();
    expect((await deploy({}, await standIn())).stop).toMatchObject({ cause: "address" });
  });

  test("gives a pull no id and none of its defaults to write, and names for references", async () => {
    const { job, json, talqing } = await deployed();
    const pull = () => job("pull", { env: "staging" });
    const extra = talqing.save(saying("extra", "Hi"));
    talqing.publish(extra);
    talqing.saveAgent({ name: "Front", prompt: "Theirs", on_enter: { tool_id: extra.id } });
    expect((await pull()).status).toBe("ok");
    expect(json("front.agent.json")).toEqual({
      ...PROJECT["front.agent.json"],
      prompt: "Theirs",
      on_enter: { tool_id: "extra" },
    });
    expect(json("tools/extra.tool.json")).toEqual(saying("extra", "Hi"));
    expect(json("tooldef.lock.json").environments.staging["tools/extra.tool.json"]).toBe(extra.id);

    talqing.saveAgent({ name: "Front", vars: [{ name: "host", default: "other.example.com" }] });
    expect(await pull()).toMatchObject({
      status: "failed",
      output: expect.stringContaining("another default for `host`"),
    });
  });

  test("has a changed default deployed from a fresh checkout", async () => {
    const { deploy, commit, edit, forget, talqing } = await deployed();
    commit();
    edit("tooldef.json", "staging.example", "test.example");
    commit();
    forget();
    expect((await deploy()).status).toBe("ok");
    expect(talqing.running(talqing.agent("Front")).vars[0].default).toBe("test.example.com");
  });

  test("has its own ids in place of the files', whose ids stay", async () => {
    const { job, deploy, json, read, write, talqing } = await project();
    await job("deploy", { approved: true });
    const { id } = json("book.tool.json");
    write("front.agent.json", { ...json("front.agent.json"), tools: [{ tool_id: id }] });
    const [staging, before] = [await standIn(), read("front.agent.json")];
    expect((await deploy({}, staging)).status).toBe("ok");
    await job("pull", { env: "staging" }, staging);
    expect([id, read("front.agent.json")]).toEqual([talqing.tool("book").id, before]);
    expect(liveIn(staging).Front).toEqual(["Greet.", "book: Booked", "Billing"]);
    expect(json("tooldef.lock.json")).toMatchObject({ environments: { staging: { [id]: staging.tool("book").id } } });
  });

  test("has a lock that `check` leaves alone, whatever the settings include", async () => {
    const { tooldef, write } = await deployed();
    write("tooldef.json", { ...PROJECT["tooldef.json"], include: ["*.json"] });
    expect(tooldef("check")).toMatchObject({ status: 0, stdout: expect.not.stringContaining("lock") });
  });

  test("is stopped by a lock that does not parse", async () => {
    const { deploy, edit } = await deployed();
    edit("tooldef.lock.json", '"staging"', '<<<<<<< HEAD\n"staging"');
    expect((await deploy()).stop.message).toContain("tooldef.lock.json");
  });
});

test("the manual's recipe for CI deploys a merge from a fresh checkout", async () => {
  const { runWith, talqing, commit } = await project();
  commit();
  const commands = [...readFileSync("docs/deploy.md", "utf8").matchAll(/run: npx --no tooldef (deploy .*)/g)];
  expect(commands).toHaveLength(1);
  const variables = { TALQING_BASE_URL_PRODUCTION: talqing.url, TALQING_API_KEY_PRODUCTION: talqing.key };
  expect((await runWith(variables, commands[0][1].split(" "))).status).toBe(0);
  expect(liveIn(talqing)).toEqual(LIVE);
});
