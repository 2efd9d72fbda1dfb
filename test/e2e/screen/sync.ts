import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KEY, StandIn } from "../../support/talqing.mjs";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, folder, home, shoot }: Screen): Cases {
  const [talqing, decoy, staging] = [new StandIn(), new StandIn(), new StandIn()];
  const GREET = "tools/greet.tool.json";
  const saying = (name: string, text: string) => ({ name, operations: [{ kind: "say", config: { text } }] });
  const greet = (text: string) => ({ description: "Greets.", ...saying("greet", text) });
  const draft = () => talqing.tool("greet")?.operations[0]?.config.text;

  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const write = (name: string, value: unknown) =>
    writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value, null, 2));
  const setText = (text: string) => write(GREET, read(GREET).replace(/"text": ".*"/, `"text": "${text}"`));

  const notice = (text: string | RegExp) => page.locator(".notification-toast", { hasText: text }).first();
  const click = (text: string | RegExp, name: string) => notice(text).getByRole("button", { name }).click();
  const line = (text: string, side = "") => page.locator(`${side} .view-line`, { hasText: text }).first();
  const lens = (title: string) => page.locator(".codelens-decoration a:visible", { hasText: title }).first();

  async function run(command: string): Promise<void> {
    await window.command("Notifications: Clear All Notifications");
    await window.command(`tooldef: ${command}`);
  }

  async function answer(title: string, text: string): Promise<void> {
    await page.locator(".quick-input-title", { hasText: title }).waitFor();
    await page.locator(".quick-input-box input").fill(text);
    await page.keyboard.press("Enter");
  }

  /** Runs a command, and accepts its list once that has a row with this text. */
  async function accept(command: string, row: string): Promise<void> {
    await run(command);
    await page.locator(".quick-input-title", { hasText: "these" }).waitFor();
    await page.locator(".quick-input-list .monaco-list-row", { hasText: row }).waitFor();
    await page.keyboard.press("Enter");
  }

  async function openConflict(mine: string, theirs: string): Promise<void> {
    await window.command("View: Close All Editors");
    setText(mine);
    talqing.save(greet(theirs));
    await run("Pull from Talqing");
    await click(/^.*tools\/greet.tool.json: conflict/, "Resolve");
    for (const text of ["<<<<<<<", mine, theirs]) await line(text).waitFor();
  }

  return {
    async "a pull asks for the address and the key, again for a wrong key, and takes no address from the workspace"() {
      await Promise.all([talqing.start(), decoy.start(), staging.start()]);
      talqing.save(greet("Hello"));
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
      write("tooldef.json", {});
      mkdirSync(join(folder, ".vscode"));
      write(".vscode/settings.json", { "tooldef.talqing.baseUrl": decoy.url });
      await page.reload();

      await window.command("tooldef: Pull from Talqing");
      await answer("Talqing's address", talqing.url);
      await answer("API key for", "not-the-right-key");
      await page.locator(".quick-input-message", { hasText: "refused the key" }).waitFor();
      await shoot("refused");
      await answer("API key for", KEY);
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
      await line("Hello", ".monaco-diff-editor").waitFor();
      await shoot("compare");
      await accept("Push to Talqing", "Changes operations.0.config.text");
      await notice("1 saved").waitFor();
      await line("Hello", ".monaco-diff-editor").waitFor({ state: "detached" });
      assert.deepEqual([draft(), talqing.tool("greet")?.published_version], ["Welcome", null]);
    },

    async "Publish takes no edit that was made after the push, and a draft can be published later"() {
      setText("Unlisted");
      await click("1 saved", "Publish");
      await notice("changed since you chose it").waitFor();
      assert.deepEqual([draft(), talqing.tool("greet")?.published_version], ["Welcome", null]);
      await window.command("View: Close All Editors");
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
      await window.command("View: Close All Editors");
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
      await eventually(() => draft() === "Mine");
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
      await eventually(() => draft() === "Right and left");
      await notice("1 saved").waitFor();
      await window.command("View: Close All Editors");
      setText("Settled");
      await accept("Push to Talqing", "Changes operations.0.config.text");
      await eventually(() => draft() === "Settled");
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
      await eventually(() => talqing.agent("Host")?.published_version === 2);
    },

    async "an environment shows in the status bar, has its own address and key, and is deployed to by its plan"() {
      try {
        staging.key = "the_key_of_staging_0123456789";
        write("tooldef.json", { environments: { staging: {}, production: {} } });
        await page.locator(".statusbar-item", { hasText: "Talqing: choose an environment" }).click();
        await answer("Talqing environment", "staging");
        await page.locator(".statusbar-item", { hasText: "Talqing: staging" }).waitFor();
        await run("Deploy to Talqing");
        await answer("Talqing's address (staging)", staging.url);
        await answer("API key for", staging.key);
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
