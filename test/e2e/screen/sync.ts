import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { KEY, StandIn } from "../../support/talqing.mjs";
import type { Cases } from "../harness";
import type { Screen } from "../on-screen";

export async function casesFor({ page, window, folder, home, read, write, shoot }: Screen): Promise<Cases> {
  const [talqing, decoy, staging] = [new StandIn(), new StandIn(), new StandIn()];
  const GREET = "tools/greet.tool.json";
  const saying = (name: string, text: string) => ({ name, operations: [{ kind: "say", config: { text } }] });
  const greet = (text: string) => ({ description: "Greets.", ...saying("greet", text) });
  const draft = () => talqing.tool("greet")?.operations[0]?.config.text;

  const setText = (text: string) => write(GREET, read(GREET).replace(/"text": ".*"/, `"text": "${text}"`));

  const { notice, line, lens } = window;
  const click = (text: string | RegExp, name: string) => notice(text).getByRole("button", { name }).click();
  const compared = (text: string) => page.locator(".monaco-diff-editor .view-line", { hasText: text }).first();

  await Promise.all([talqing.start(), decoy.start(), staging.start()]);
  talqing.save(greet("Hello"));
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
  write("tooldef.json", {});
  write(".vscode/settings.json", { "tooldef.talqing.baseUrl": decoy.url });

  async function run(command: string): Promise<void> {
    await window.clearNotices();
    await window.command(`tooldef: ${command}`);
  }

  /** Waits until the job has ended too, since it writes its records after the draft. */
  async function pushed(text: string): Promise<void> {
    await notice("1 saved").waitFor();
    assert.equal(draft(), text);
  }

  /** Runs a command, and accepts its list once that has a row with this text. */
  async function accept(command: string, row: string): Promise<void> {
    await run(command);
    await window.input("these").waitFor();
    await window.choice(row).waitFor();
    await window.input("these").press("Enter");
  }

  async function openConflict(mine: string, theirs: string): Promise<void> {
    await window.closeEditors();
    setText(mine);
    talqing.save(greet(theirs));
    await run("Pull from Talqing");
    await click(/^.*tools\/greet.tool.json: conflict/, "Resolve");
    for (const text of ["<<<<<<<", mine, theirs]) await line(text).waitFor();
  }

  return {
    async "a pull asks for the address and the key, again for a wrong key, and takes no address from the workspace"() {
      await window.command("tooldef: Pull from Talqing");
      await window.answer("Talqing's address", talqing.url);
      await window.answer("API key for", "not-the-right-key");
      await window.input("refused the key").waitFor();
      await shoot("refused");
      await window.answer("API key for", KEY);
      await notice("1 tool: 1 created").waitFor();
      assert.match(read(GREET), /Hello/);
      assert.deepEqual(decoy.lines(), []);
      const settings = ["User", "Machine"].map((name) => join(home, name, "settings.json")).filter(existsSync);
      const saved = settings.map((path) => readFileSync(path, "utf8")).join();
      assert.ok(saved.includes(talqing.url) && !saved.includes(KEY));
    },

    async "a comparison shows the draft beside the file, and follows a push"() {
      setText("Welcome");
      await window.open("greet.tool.json");
      await run("Compare with Talqing");
      await notice("changed here").waitFor();
      await compared("Hello").waitFor();
      await shoot("compare");
      await accept("Push to Talqing", "Changes operations.0.config.text");
      await notice("1 saved").waitFor();
      await compared("Hello").waitFor({ state: "detached" });
      assert.deepEqual([draft(), talqing.tool("greet")?.published_version], ["Welcome", null]);
    },

    async "Publish takes no edit that was made after the push, and a draft can be published later"() {
      setText("Unlisted");
      await click("1 saved", "Publish");
      await notice("changed since you chose it").waitFor();
      assert.deepEqual([draft(), talqing.tool("greet")?.published_version], ["Welcome", null]);
      await window.closeEditors();
      setText("Welcome");
      await accept("Publish Drafts on Talqing", "greet");
      await notice("Published 1 new version").waitFor();
    },

    async "a file that lacks its first brace is not called the same"() {
      const whole = read(GREET);
      write(GREET, whole.slice(1));
      await window.open("greet.tool.json");
      await run("Compare with Talqing");
      await notice("syntax error").waitFor();
      await window.closeEditors();
      write(GREET, whole);
    },

    async "Talqing's reasons lead the notice, on the second push too"() {
      talqing.verdict.errors = ["No such secret"];
      setText("Invalid");
      await accept("Push to Talqing", "greet");
      await notice("No such secret").waitFor();
      await run("Push to Talqing");
      await notice("No such secret").waitFor();
      talqing.verdict.errors = [];
    },

    async "a create whose answer was lost gets its id from the next push"() {
      write("tools/bye.tool.json", saying("bye", "Bye"));
      talqing.on(/POST \/v1\/tools$/, (real) => real() && "drop");
      await accept("Push to Talqing", "A new tool");
      await notice("may have gone through").waitFor();
      await run("Push to Talqing");
      await notice("2 unchanged").waitFor();
      assert.equal(JSON.parse(read("tools/bye.tool.json")).id, talqing.tool("bye")?.id);
    },

    async "a conflict opens with both sides marked, and Keep Mine pushes my side"() {
      await openConflict("Mine", "Theirs");
      await lens("Keep Mine").waitFor();
      await shoot("conflict");
      await click("are marked", "Keep Mine");
      await pushed("Mine");
      assert.doesNotMatch(read(GREET), /<<<|Theirs/);
    },

    async "Take Theirs keeps a copy of my side"() {
      await openConflict("Discarded", "Taken");
      await lens("Take Theirs").click();
      await notice("1 updated").waitFor();
      assert.match(read(GREET), /Taken/);
      const copies = readdirSync(join(folder, ".tooldef/replaced"), { recursive: true, encoding: "utf8" });
      assert.ok(
        copies.some((name) => name.endsWith(".json") && read(`.tooldef/replaced/${name}`).includes("Discarded")),
      );
    },

    async "Push as Merged waits for the markers to go, and the conflict does not return"() {
      await openConflict("Left", "Right");
      await click("are marked", "Push as Merged");
      await notice("markers are still in the file").waitFor();
      await lens("Accept Incoming Change").click();
      await line("<<<<<<<").waitFor({ state: "detached" });
      await line("Right").click();
      for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
      await page.keyboard.type(" and left");
      await lens("Push as Merged").click();
      await pushed("Right and left");
      await window.closeEditors();
      setText("Settled");
      await accept("Push to Talqing", "Changes operations.0.config.text");
      await pushed("Settled");
    },

    async "the agent that still runs an older version leads the notice, which offers Deploy"() {
      talqing.publish(talqing.saveAgent({ name: "Host", tools: [{ tool_id: talqing.tool("greet")?.id }] }));
      await run("Pull from Talqing");
      await notice("1 agent: 1 created").waitFor();
      await accept("Publish Drafts on Talqing", "greet");
      await click("The agent Host still runs version 1 of greet", "Deploy");
      await line("runs the latest version of").waitFor();
      assert.equal(talqing.agent("Host")?.published_version, 1);
      await click("Deploy this plan", "Deploy");
      await notice(/published \d/).waitFor();
      assert.equal(talqing.agent("Host")?.published_version, 2);
    },

    async "an environment shows in the status bar, has its own address and key, and is deployed to by its plan"() {
      try {
        staging.key = "the_key_of_staging_0123456789";
        write("tooldef.json", { environments: { staging: {}, production: {} } });
        await page.locator(".statusbar-item", { hasText: "Talqing: choose an environment" }).click();
        await window.answer("Talqing environment", "staging");
        await page.locator(".statusbar-item", { hasText: "Talqing: staging" }).waitFor();
        await run("Deploy to Talqing");
        await window.answer("Talqing's address (staging)", staging.url);
        await window.answer("API key for", staging.key);
        await line("goes live for the first time").waitFor();
        await lens("Deploy").waitFor();
        await shoot("deploy");
        assert.deepEqual(staging.lines(/^(?!GET)/), []);
        await lens("Deploy").click();
        await notice("published 3 versions").waitFor();
        assert.ok(read("tooldef.lock.json").includes(staging.agent("Host")?.id ?? "no id"));
      } finally {
        for (const each of [talqing, decoy, staging]) each.stop();
      }
    },
  };
}
