// Which work gets a thread, and when a thread is replaced.
import { expect, onTestFinished, test } from "vitest";
import { runOf, sandboxWith } from "../support/run.mjs";
import { handler } from "../support/tools.mjs";

test.each([
  [{ type: "string", maxLength: 3, enum: ["pattern"] }, "validator"],
  [{ properties: { a: { pattern: "(a+)+$" } } }, "supervisor"],
  [{ patternProperties: { "(a+)+$": {} } }, "supervisor"],
  [{ uniqueItems: true }, "supervisor"],
  [{ $ref: "#" }, "supervisor"],
])("arguments are held to %j by the %s", async (schema, wanted) => {
  const sandbox = sandboxWith((name) => ({ validate: () => name, supervisor: { validate: () => name } }));
  expect(await sandbox.validate({ schema: JSON.stringify(schema), instance: "1", seconds: 1 })).toBe(wanted);
});

test("a thread serves job after job, until code has used its memory up", async () => {
  const kindOf = async (body) => (await runOf(handler(body), {})).failure?.kind;
  await kindOf("return 1;");
  let started = 0;
  const count = () => started++;
  process.on("worker", count);
  onTestFinished(() => process.off("worker", count));

  expect([await kindOf("return null.a;"), await kindOf("return 1;"), started]).toEqual(["crash", undefined, 0]);
  expect(await kindOf("const all = []; for (;;) all.push(new ArrayBuffer(2 ** 25));")).toBe("limit");
  expect([await kindOf("return 1;"), started]).toEqual([undefined, 1]);
});
