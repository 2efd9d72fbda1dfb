import { describe, expect, test } from "vitest";
import { check, explain, RULES, safeFixOf, summaryOf } from "#core";
import { examplesOf } from "../../shared/src/catalog/explain";
import { PLATFORMS } from "../../shared/src/dialects";
import { findings, open } from "../support/core.mjs";
import { explored } from "../support/explore.mjs";

describe.each([...RULES])("%s", (code, rule) => {
  const { autofix = false, severity } = rule;
  const examples = examplesOf(rule).map(({ file = "a.tool.json", wrong, right, beside, besideRight }) => ({
    wrong: { [file]: wrong, ...beside },
    right: { [file]: right, ...beside, ...besideRight },
  }));

  if (rule.explored === "only") {
    test("explore finds it in its wrong example, and nothing in its right one", async () => {
      const codesIn = async (files) => (await explored(files)).findings.map(({ finding }) => finding.rule.code);
      expect([await codesIn(examples[0].wrong), await codesIn(examples[0].right)]).toEqual([[code], []]);
    });
    return;
  }

  test("its wrong examples have it, and nothing else", () => {
    expect(examples).not.toEqual([]);
    for (const { wrong } of examples) {
      const { inProject, text } = open(wrong);
      const found = check(inProject).filter((finding) => finding.severity !== "hint" || severity === "hint");
      expect(found.map((finding) => [finding.rule.code, finding.severity])).toEqual([[code, severity]]);
      expect(safeFixOf({ ...found[0], rule: { autofix: true } }, text) !== undefined).toBe(autofix);
    }
  });

  test("its right examples are quiet", () => {
    expect(examples.flatMap(({ right }) => findings(right, { all: true }))).toEqual([]);
  });
});

test("rules that share a code share what it is", () => {
  for (const { rules } of PLATFORMS) {
    for (const { code, severity, explanation } of rules)
      expect(RULES.get(code)).toMatchObject({ severity, explanation });
  }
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
