// The panel repeats no credential, wherever its run took that from.
import { describe, expect, test } from "vitest";
import { preview } from "#core";
import { open } from "../support/core.mjs";
import { HOST } from "../support/run.mjs";
import { http, named } from "../support/tools.mjs";

const KEY = "9f8e7d6c5b4a3210";
const TOOL = { id: "t1", ...named("a", http({ method: "POST", body: { k: "k={{vars.api_key}}" } })) };
const CHOICE = { scenario: "s", values: {} };

describe.each([
  [
    "an agent's variable",
    { "b.agent.json": { name: "Desk", tools: [{ tool_id: "t1" }], vars: [{ name: "api_key", default: KEY }] } },
  ],
  ["a scenario", { "a.scenarios.json": { scenarios: [{ name: "s", given: { vars: { api_key: KEY } } }] } }],
])("a credential of %s", (_, beside) => {
  const file = () => open({ "a.tool.json": TOOL, ...beside }).inProject;

  test("is starred out", async () => {
    const shown = JSON.stringify(await preview(file(), CHOICE, HOST));
    expect(shown).not.toContain(KEY);
    expect(shown).toContain("*".repeat(KEY.length));
  });

  test("is not copied as curl", async () => {
    const command = (await preview(file(), CHOICE, HOST)).curlOf("0");
    expect(command).not.toContain(KEY);
    expect(command).toContain("CREDENTIAL_");
  });
});
