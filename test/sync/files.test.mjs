// Sync with code and prompts in files of their own.
import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { branch, code, named } from "../support/tools.mjs";
import { checkoutOf, standIn, WRITES } from "./workspace.mjs";

const handler = (value) =>
  `import { rate } from "./rate";\n\nexport default async function handler() {\n  return { price: rate * ${value} };\n}\n`;

async function deployed() {
  const checkout = checkoutOf(await standIn(), {
    "quote.tool.json": named("quote", code({ $file: "./quote.ts" })),
    "quote.ts": handler(10),
    "other.tool.json": named("other", code({ $file: "./other.ts" })),
    "other.ts": handler(20),
    "rate.ts": "export const rate = 1.5;\n",
    "host.agent.json": { name: "Host", prompt: { $file: "./host.md" }, tools: [{ tool_id: "quote" }] },
    "host.md": "Greet.\r\n\r\nThen help.\r\n",
  });
  const { run, talqing } = checkout;
  // A plan explores the code, and only the built command line has the sandbox for that.
  expect(await run("deploy", "--yes")).toMatchObject({ status: 0 });
  talqing.requests.length = 0;
  const source = () => talqing.tool("quote").operations[0].config.source_ts;
  const editDraft = (before, after) => talqing.save(named("quote", code(source().replace(before, after))));
  return { ...checkout, source, editDraft };
}

test("a deploy puts the text in place, and an edit of a helper changes each tool that uses it", async () => {
  const { job, edit, source, talqing } = await deployed();
  expect(talqing.running(talqing.agent("Host")).prompt).toBe("Greet.\n\nThen help.");
  expect((await job("diff")).differences).toEqual([]);
  edit("rate.ts", "1.5", "2.5");
  expect((await job("push", { paths: ["rate.ts"] })).summary).toBe("2 tools: 2 saved.");
  expect(source()).toMatch(/const rate = 2.5;[\s\S]*rate \* 10/);
});

test("a pull writes a change into the file that it came from, and keeps a copy of that file", async () => {
  const { job, read, editDraft, talqing, everything } = await deployed();
  const before = ["quote.tool.json", "host.agent.json"].map(read);
  editDraft("* 10", "* 11");
  talqing.saveAgent({ name: "Host", prompt: "Greet warmly.\n\nThen help." });
  expect((await job("pull")).status).toBe("ok");
  expect(["quote.ts", "host.md", "quote.tool.json", "host.agent.json"].map(read)).toEqual([
    handler(11),
    "Greet warmly.\r\n\r\nThen help.\r\n",
    ...before,
  ]);
  expect(everything(".tooldef/replaced")).toContain("* 10");
  expect((await job("diff")).differences).toEqual([]);
});

test("line ends in a draft's prompt or code are no difference, and a pull keeps the files' own", async () => {
  const { job, read, editDraft, talqing } = await deployed();
  editDraft(/\n/g, "\r\n");
  talqing.saveAgent({ name: "Host", prompt: "Greet.\r\n\r\nThen help." });
  expect((await job("diff")).differences).toEqual([]);
  editDraft("* 10", "* 11");
  talqing.saveAgent({ name: "Host", prompt: "Greet.\r\nWarmly.\r\n\r\nThen help." });
  expect((await job("pull")).status).toBe("ok");
  expect(["quote.ts", "host.md"].map(read)).toEqual([handler(11), "Greet.\r\nWarmly.\r\n\r\nThen help.\r\n"]);
});

test("an operation that was wrapped in an `if` keeps its file", async () => {
  const { job, json, source, talqing } = await deployed();
  talqing.save(named("quote", branch(1, "exists", undefined, { then: [code(source())] })));
  await job("pull");
  expect(json("quote.tool.json").operations[0].then).toEqual([code({ $file: "./quote.ts" })]);
});

test("a change in a shared helper is a conflict, and --force puts the text into that one tool", async () => {
  const { job, read, json, editDraft, source } = await deployed();
  editDraft("1.5", "9.5");
  expect(await job("pull")).toMatchObject({
    status: "failed",
    output: expect.stringContaining("shared with other.tool.json"),
  });
  await job("pull", { force: true });
  expect([read("rate.ts"), json("quote.tool.json").operations]).toEqual([
    "export const rate = 1.5;\n",
    [code(source())],
  ]);
});

test("a fresh checkout finds the draft in the history of the code's files", async () => {
  const { run, edit, commit, forget, talqing } = await deployed();
  commit();
  edit("rate.ts", "1.5", "2.5");
  edit("host.md", "Greet.", "Welcome.");
  commit();
  forget();
  expect((await run("deploy", "--yes")).status).toBe(0);
  expect(talqing.running(talqing.agent("Host")).prompt).toContain("Welcome.");
});

test("a file that is missing is not taken for an empty text, whatever level the settings give that", async () => {
  const { job, path, write, talqing } = await deployed();
  write("tooldef.json", { rules: { "missing-file": "off" } });
  rmSync(path("host.md"));
  expect(await job("push", { force: true })).toMatchObject({
    status: "failed",
    output: expect.stringContaining("`$file`"),
  });
  expect(talqing.lines(WRITES)).toEqual([]);
});

test("a conflict in a prompt is marked in the prompt's file, and only once", async () => {
  const { job, edit, write, talqing } = await deployed();
  edit("host.md", "Greet.", "Mine.");
  talqing.saveAgent({ name: "Host", prompt: "Theirs.\n\nThen help." });
  const marked = async () => (await job("conflict", { paths: ["host.agent.json"] })).texts;
  const text = ["<<<<<<< This file", "Mine.", "=======", "Theirs.", ">>>>>>> Talqing", "", "Then help.", ""].join(
    "\r\n",
  );
  expect(await marked()).toEqual([{ file: "host.md", text }]);
  write("host.md", text);
  expect(await marked()).toEqual([{ file: "host.md", text }]);
});

test("a prompt with conflict markers is not pushed", async () => {
  const { job, write, talqing } = await deployed();
  write("host.md", "<<<<<<< HEAD\nMine.\n=======\nTheirs.\n>>>>>>> main\n");
  expect((await job("push", { force: true })).output).toContain("host.md has conflict markers");
  expect(talqing.lines(WRITES)).toEqual([]);
});
