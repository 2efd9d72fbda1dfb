// A run as the terminal and the panel get it.
import { expect, test } from "vitest";
import { describeRun } from "#core";
import { runOf } from "../support/run.mjs";
import { say } from "../support/tools.mjs";

test("a row tells a stand-in from a value that was given, and both from the author's text", async () => {
  const run = await runOf(say("Hi {{userdata.a}}{{userdata.b}}"), undefined, { set: { "userdata.a": "Ann" } });
  expect(describeRun(run, (text) => text)[0].rows[0].pieces.filter(({ text }) => text)).toEqual([
    { text: "Hi " },
    { text: "Ann", token: "{{userdata.a}}" },
    { text: "<userdata.b>", token: "{{userdata.b}}", standIn: true },
  ]);
});
