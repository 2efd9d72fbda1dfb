// Which side has changed, across git branches, fresh checkouts and commands that overlap.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { accountIn, sync } from "../../server/src/service/sync";
import { BIN } from "../support/lsp-client.mjs";
import { encode } from "../support/talqing/json.mjs";
import { branch, http, named, say } from "../support/tools.mjs";
import { checkoutOf, pulled, saying, standIn, textIn, WRITES } from "./workspace.mjs";

const [A, B] = ["tools/a.tool.json", "tools/b.tool.json"];

async function committed(...tools) {
  const checkout = await pulled(...tools);
  checkout.commit();
  return checkout;
}

describe("on an older branch", () => {
  async function onOlderBranch() {
    const checkout = await committed(saying("a", "Old"), saying("b", "Old"));
    const { git, commit, job, talqing } = checkout;
    git("branch", "older");
    talqing.save(saying("a", "Teammate's"));
    await job("pull");
    commit();
    git("checkout", "older");
    return checkout;
  }

  test("a push neither reverts nor publishes over a teammate's edit, and a pull brings it", async () => {
    const { job, edit, json, talqing } = await onOlderBranch();
    edit(B, "Old", "Mine");
    expect(await job("push", { publish: true })).toMatchObject({
      status: "failed",
      output: expect.stringContaining("a.tool.json: conflict"),
    });
    expect(["a", "b"].map((name) => textIn(talqing.tool(name)))).toEqual(["Teammate's", "Mine"]);
    expect(talqing.tool("a").published_version).toBe(null);
    expect((await job("pull")).status).toBe("ok");
    expect(textIn(json(A))).toBe("Teammate's");
  });

  test("an edit of the same tool is a conflict for a push, and a pull merges it", async () => {
    const { job, edit, talqing } = await onOlderBranch();
    edit(A, '"name"', '"description": "Mine", "name"');
    expect([(await job("push")).status, talqing.lines(WRITES)]).toEqual(["failed", []]);
    expect([(await job("pull")).status, (await job("push")).status]).toEqual(["ok", "ok"]);
    expect([talqing.tool("a").description, textIn(talqing.tool("a"))]).toEqual(["Mine", "Teammate's"]);
  });

  test("what it pushes by force can be pushed over from the newer branch", async () => {
    const { job, git, talqing } = await onOlderBranch();
    await job("push", { force: true });
    git("checkout", "main");
    expect((await job("push")).status).toBe("ok");
    expect(textIn(talqing.tool("a"))).toBe("Teammate's");
  });
});

test("a new branch pushes its edit, and leaves a teammate's without a conflict", async () => {
  const { job, git, edit, talqing } = await committed(saying("a", "Old"), saying("b", "Old"));
  git("checkout", "-b", "feature");
  talqing.save(saying("b", "Teammate's"));
  edit(A, "Old", "Mine");
  expect((await job("push")).status).toBe("ok");
  expect(["a", "b"].map((name) => textIn(talqing.tool(name)))).toEqual(["Mine", "Teammate's"]);
});

test("a file that has gone back is a conflict, unless a commit has the draft", async () => {
  const { job, git, commit, edit, talqing } = await committed(saying("a", "Old"));
  talqing.save(saying("a", "Teammate's"));
  await job("pull");
  git("checkout", "--", A);
  expect(await job("push")).toMatchObject({ status: "failed", output: expect.stringContaining("gone back") });
  talqing.save({ name: "a", description: "More of theirs" });
  expect([(await job("pull")).status, (await job("push")).status, talqing.lines(WRITES)]).toEqual([
    "failed",
    "failed",
    [],
  ]);

  await job("pull", { force: true });
  commit();
  edit(A, "Teammate's", "Mine");
  await job("push");
  commit();
  git("revert", "--no-edit", "HEAD");
  expect((await job("push")).status).toBe("ok");
  expect(textIn(talqing.tool("a"))).toBe("Teammate's");
});

test("a teammate's rollback to a committed state is theirs, and stays", async () => {
  const { job, commit, edit, talqing } = await committed(saying("a", "Old"));
  edit(A, "Old", "Bad");
  commit();
  await job("push");
  talqing.save(saying("a", "Old"));
  await job("push");
  expect(textIn(talqing.tool("a"))).toBe("Old");
});

test("a fresh checkout pushes over a draft that any commit has, also after a move, and over no other", async () => {
  const { job, git, commit, edit, forget, talqing, everything } = await committed(
    saying("a", "Old"),
    saying("b", "Old"),
  );
  for (const name of [A, B]) edit(name, "Old", "Newer");
  commit();
  git("mv", A, "moved.tool.json");
  commit();
  edit("moved.tool.json", "Newer", "Newest");
  commit();
  forget();
  talqing.save(saying("b", "Dashboard"));
  expect((await job("push")).status).toBe("failed");
  expect(["a", "b"].map((name) => textIn(talqing.tool(name)))).toEqual(["Newest", "Dashboard"]);
  expect(everything(".tooldef/replaced")).toBe("");
});

test("what a push or a pull replaces is kept if git does not have it, where only the owner can read it", async () => {
  const { job, edit, talqing, everything, path } = await committed(saying("a", "Old"), saying("b", "Old"));
  for (const name of ["a", "b"]) talqing.save(saying(name, `First ${name}`));
  await job("pull");
  expect(everything(".tooldef/replaced")).toBe("");
  edit(A, "First a", "Mine");
  edit(B, '"text"', '/* Why */ "text"');
  talqing.save(named("b", http()));
  await job("push");
  await job("pull");
  expect(everything(".tooldef/replaced")).toMatch(/First a[\s\S]*Why/);
  const inside = readdirSync(path(".tooldef"), { recursive: true }).map((name) => `.tooldef/${name}`);
  expect([".tooldef", ...inside].filter((name) => statSync(path(name)).mode & 0o077)).toEqual([]);
});

test("a pull merges changes to different operations, with the comments of one that was wrapped", async () => {
  const { job, edit, read, talqing } = await pulled(named("a", say("One"), http()));
  edit(A, '"kind": "say"', '/* Greets. */ "kind": "say"');
  edit(A, '"GET"', '"POST"');
  talqing.save(named("a", branch(1, "exists", undefined, { then: [say("One")] }), http()));
  expect((await job("pull")).output).toContain("merged");
  expect(read(A)).toMatch(/"then": \[\s*\{\s*\/\* Greets. \*\/[\s\S]*"POST"/);
  expect((await job("diff")).differences).toMatchObject([
    { state: "local", changes: [{ path: "operations.1.config.method" }] },
  ]);
});

test("a pull with paths touches nothing else", async () => {
  const { run, json, files, talqing } = await pulled(saying("a", "Old"), saying("b", "Old"));
  for (const name of ["a", "b", "c"]) talqing.save(saying(name, "New"));
  expect((await run("pull", A)).status).toBe(0);
  expect([textIn(json(A)), textIn(json(B)), files()]).toEqual(["New", "Old", ["tooldef.json", A, B]]);
});

describe("one command at a time", () => {
  test("two pushes at once make one version", async () => {
    const { job, edit, talqing } = await pulled(saying("a", "Old"));
    edit(A, "Old", "New");
    await Promise.all([job("push", { publish: true }), job("push", { publish: true })]);
    expect(talqing.lines(WRITES)).toHaveLength(2);
  });

  test("a pull waits for a push that waits for its list", async () => {
    const { job, json, talqing, root } = await pulled(saying("a", "Old"));

    const account = accountIn({ TALQING_BASE_URL: talqing.url, TALQING_API_KEY: talqing.key });
    let pull;
    talqing.on(/tools/, async (real) => {
      talqing.save(saying("a", "Teammate's"));
      await new Promise((note) => {
        pull = sync({ request: { job: "pull", paths: [] }, account }, { folder: root, note });
      });
      return real();
    });
    await job("push", { publish: true });
    await pull;
    expect([textIn(talqing.tool("a")), textIn(json(A)), talqing.lines(WRITES)]).toEqual([
      "Teammate's",
      "Teammate's",
      [],
    ]);
  });

  test("a command that was killed does not hold up the next", async () => {
    const { job, talqing, root } = await pulled(saying("a", "Old"));
    const env = { ...process.env, TALQING_BASE_URL: talqing.url, TALQING_API_KEY: talqing.key };
    const child = spawn(process.execPath, [BIN, "push"], { cwd: root, env });
    talqing.on(/tools/, () => child.kill("SIGKILL") && "hang");
    await once(child, "exit");
    expect((await job("push")).status).toBe("ok");
  });
});

describe("what version 0.2.0 stored", () => {
  const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

  /** The files of a pull and a push by 0.2.0. Talqing has not found the tool `a` valid yet. */
  async function stored() {
    const talqing = await standIn(saying("a", "Old"), saying("b", "Old"));
    const agent = talqing.saveAgent({ name: "Host", prompt: "Old", vars: [{ name: "city" }] });
    const folder = `.tooldef/${new URL(talqing.url).host.replace(":", "_")}-${hash(talqing.url)}`;
    const files = { ".tooldef/.gitignore": "*\n", "host.agent.json": { id: agent.id, config: agent.config } };
    files[`${folder}/agent-${hash(agent.id)}.json`] = { remote: agent.config, unvalidated: false };
    for (const { id, name } of talqing.tools) {
      files[`tools/${name}.tool.json`] = { id, ...saying(name, "Old") };
      files[`${folder}/tool-${hash(id)}.json`] = { remote: saying(name, "Old"), unvalidated: name === "a" };
    }
    const asText = Object.entries(files).map(([name, value]) => [
      name,
      typeof value === "string" ? value : encode(value),
    ]);
    const checkout = checkoutOf(talqing, Object.fromEntries(asText));
    chmodSync(checkout.path(".tooldef"), 0o755);
    return checkout;
  }

  test("still tells which side changed, and what has yet to be validated", async () => {
    const { job, edit, json, talqing, path } = await stored();
    edit(B, "Old", "Mine");
    talqing.saveAgent({ name: "Host", prompt: "Teammate's" });
    expect([(await job("push")).status, (await job("pull")).status]).toEqual(["ok", "ok"]);
    expect([textIn(talqing.tool("b")), json("host.agent.json").config.prompt]).toEqual(["Mine", "Teammate's"]);
    expect(talqing.lines(/validate/)).toHaveLength(2);
    expect(statSync(path(".tooldef")).mode & 0o777).toBe(0o700);
  });

  test("is not trusted on a branch that may be another than it was stored on", async () => {
    const { job, edit, git, commit, talqing } = await stored();
    edit(B, "Old", "Older");
    commit();
    git("branch", "other");
    expect([(await job("push")).status, talqing.lines(WRITES)]).toEqual(["failed", []]);
  });
});
