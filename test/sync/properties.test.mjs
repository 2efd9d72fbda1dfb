// Random edits on both sides, branch switches, cuts and doubled commands. FUZZ=20 runs twenty times as many cases.
import { readdirSync, renameSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { http, named, say } from "../support/tools.mjs";
import { checkoutOf, standIn } from "./workspace.mjs";

const FUZZ = Number(process.env.FUZZ ?? 0);
const RUNS = FUZZ ? { numRuns: 12 * FUZZ } : { numRuns: 12, seed: 7 };

const FILES = { a: "a.tool.jsonc", Host: "agents/Host.agent.json" };

/** Each edit writes a mark that no other edit has into one of these slots, such as `text-17`. */
const SLOTS = ["about", "text", "url", "prompt", "greeting"];
const marksIn = (text) => new Set(text.match(/\b(?:about|text|url|prompt|greeting|comment)-\d+/g));
const fileOf = (slot) => (["prompt", "greeting"].includes(slot) ? FILES.Host : FILES.a);
const markAt = (slot) => new RegExp(`\\b${slot}-\\d+`);

const slot = fc.constantFrom(...SLOTS);
const command = fc.record({
  kind: fc.constant("command"),
  job: fc.constantFrom("pull", "pull", "push", "push", "diff", "deploy"),
  force: fc.constantFrom(false, false, false, false, true),
  /** How many requests are answered before the connection is lost. */
  cut: fc.nat(9),
  alongside: fc.constantFrom(undefined, undefined, undefined, "pull", "push"),
});
const action = fc.oneof(
  { weight: 4, arbitrary: command.map((each) => ({ ...each, cut: undefined })) },
  { weight: 2, arbitrary: command },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("mine"), slot }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("theirs"), slot }) },
  { weight: 5, arbitrary: fc.record({ kind: fc.constant("switch"), to: fc.constantFrom("main", "old", "new") }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom("commit", "comment", "discard", "forget") }) },
);

/** People mostly run a command right after an edit. Single actions at random would seldom line up like that. */
const phrase = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(action) },
  {
    weight: 1,
    arbitrary: slot.map((slot) => [
      { kind: "theirs", slot },
      { kind: "command", job: "pull" },
    ]),
  },
  {
    weight: 1,
    arbitrary: slot.map((slot) => [
      { kind: "mine", slot },
      { kind: "command", job: "push" },
    ]),
  },
);
const story = fc.array(phrase, { minLength: 12, maxLength: 20 }).map((phrases) => phrases.flat());

async function play(actions) {
  const talqing = await standIn({
    ...named("a", say("text-0"), http({ url: "https://example.com/url-0" })),
    description: "about-0",
  });
  talqing.publish(talqing.tool("a"));
  talqing.saveAgent({
    name: "Host",
    prompt: "prompt-0",
    greeting: "greeting-0",
    tools: [{ tool_id: talqing.tool("a").id }],
  });
  const { job, git, commit, edit, read, everything, path } = checkoutOf(talqing);
  await job("pull");
  // Only this ending allows comments.
  renameSync(path("tools/a.tool.json"), path(FILES.a));
  commit();
  git("branch", "old");

  const here = () => marksIn(Object.values(FILES).map(read).join());
  const there = () => marksIn(JSON.stringify([talqing.tools, talqing.agents]));
  const history = () => git("log", "--patch", "HEAD");
  /** For each branch, the marks that its files have ever had. */
  const seen = { main: here(), old: here() };
  let branch = "main";

  async function runCommand({ job: name, force, cut, alongside }) {
    const before = { here: here(), there: there() };
    if (cut !== undefined) talqing.cutAfter(cut);
    const results = await Promise.all(
      [name, alongside ?? []].flat().map((each) => job(each, { force, approved: true })),
    );
    talqing.clearFaults();
    if (cut === undefined) expect(results.map(({ stop }) => stop?.message)).toEqual(results.map(() => undefined));

    // Whatever a command took away is still somewhere.
    const now = { here: here(), there: there() };
    const lost = (side) => [...before[side]].filter((mark) => !now[side].has(mark));
    if (lost("here").length + lost("there").length === 0) return;
    const kept = marksIn(everything(".tooldef/replaced") + history());
    expect([...lost("here"), ...lost("there")].filter((mark) => !kept.has(mark))).toEqual([]);
    if (force) return;
    // Without --force, a side loses only an edit that the other side has had, and has since moved on from.
    expect(lost("there").filter((mark) => !seen[branch].has(mark))).toEqual([]);
    expect(lost("here").filter((mark) => !everThere.has(mark))).toEqual([]);
  }

  const everThere = there();
  for (const [index, each] of actions.entries()) {
    const mark = `${each.slot}-${index + 1}`;
    if (each.kind === "command") await runCommand(each);
    else if (each.kind === "mine") edit(fileOf(each.slot), markAt(each.slot), mark);
    else if (each.kind === "comment") edit(FILES.a, '"kind"', `/* comment-${index + 1} */ "kind"`);
    else if (each.kind === "commit") commit();
    else if (each.kind === "discard") git("checkout", "--", ".");
    else if (each.kind === "forget") for (const name of folders(path)) rmSync(name, { recursive: true });
    else if (each.kind === "theirs") {
      const changed = (value) => JSON.parse(JSON.stringify(value).replace(markAt(each.slot), mark));
      if (fileOf(each.slot) === FILES.a) talqing.save(changed(talqing.tool("a")));
      else talqing.saveAgent(changed(talqing.agent("Host").config));
    } else {
      commit();
      git("checkout", ...(seen[each.to] ? [] : ["-b"]), each.to);
      seen[each.to] ??= new Set(seen[branch]);
      branch = each.to;
    }
    for (const found of here()) seen[branch].add(found);
    for (const found of there()) everThere.add(found);
  }

  // Whatever state that left, a forced pull and a push bring the two sides together.
  await job("pull", { force: true });
  await job("push");
  expect((await job("diff")).differences).toEqual([]);
  expect([talqing.tools.length, talqing.agents.length]).toEqual([1, 1]);
  talqing.stop();
}

/** The memory of each address, without the copies of what was replaced. */
const folders = (path) =>
  readdirSync(path(".tooldef"))
    .filter((name) => name.startsWith("127."))
    .map((name) => path(`.tooldef/${name}`));

test(
  "no edit is lost, and none that only one side has seen is replaced without --force",
  async () => {
    await fc.assert(fc.asyncProperty(story, play), RUNS);
  },
  600_000 * Math.max(FUZZ, 1),
);
