import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkoutOf, standIn } from "../sync/workspace.mjs";

/** A block of the page, with the name of the file that it is to be saved as. */
const BLOCK = /(?:as `([^`]+)`:\n\n)?```\w+\n(.*?)```/gs;

/** In the page, a line that is `…` stands for any lines. */
const patternOf = (shown) =>
  new RegExp(`^${shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/^…\n/gm, "(?:.*\\n)*")}$`);

test("each command of the walk-through prints what the page shows, and the agent goes live", async () => {
  const talqing = await standIn();
  const { write, run } = checkoutOf(talqing);
  const statuses = [];
  for (const [, name, content] of readFileSync("docs/walkthrough.md", "utf8").matchAll(BLOCK)) {
    if (name) write(name, content);
    for (const [, command, shown] of content.matchAll(/^\$ tooldef (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { status, output } = await run(...command.split(" "));
      expect(output).toMatch(patternOf(shown));
      statuses.push(status);
    }
  }
  expect(statuses).toEqual([0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  expect(talqing.tool("create_booking").operations[1].config.text).toContain("{{userdata.reference}}");
  expect(talqing.agent("Front desk").published_version).toBe(1);
});
