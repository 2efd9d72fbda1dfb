import { describe, expect, test } from "vitest";
import { check, explain, RULES, safeFixOf, summaryOf } from "#core";
import { findings, open } from "../support/core.mjs";

describe.each([...RULES])("%s", (code, { example, autofix = false, severity }) => {
  const { file = "a.tool.json", wrong, right, beside, besideRight } = example;

  test("its wrong example has it, and nothing else", () => {
    const { around, text } = open({ [file]: wrong, ...beside });
    const found = check(around).filter((finding) => finding.severity !== "hint" || severity === "hint");
    expect(found.map((finding) => [finding.rule.code, finding.severity])).toEqual([[code, severity]]);
    expect(safeFixOf({ ...found[0], rule: { autofix: true } }, text) !== undefined).toBe(autofix);
  });

  test("its right example is quiet", () => {
    expect(findings({ [file]: right, ...beside, ...besideRight }, { all: true })).toEqual([]);
  });
});

test("docs/findings.md is what the rules say (`npm test -- --update` writes it)", async () => {
  const rules = [...RULES.values()].sort((a, b) => a.code.localeCompare(b.code));
  const page = [
    "# Findings",
    "This page is generated from the rules. `tooldef explain CODE` prints the same, and [settings](projects.md#settings) change a finding's level.",
    "An **error** is refused by the platform, or cannot work. A **warning** goes wrong on some input. **Info** and **hint** are advice.",
    [
      "| Code | Level | When |",
      "|---|---|---|",
      ...rules.map((rule) => `| [${rule.code}](#${rule.code}) | ${rule.severity} | ${summaryOf(rule)} |`),
    ].join("\n"),
    ...rules.map((rule) => `## ${rule.code}\n\n${explain(rule)}`),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/findings.md");
});
