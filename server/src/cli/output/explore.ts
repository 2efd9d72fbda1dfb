// The formats of `explore`. They are those of `check`, with what was tried and what could not be seen.
import { counted, fromRecord, jsonText, sentences, valueOfJson } from "#core";
import type { ExploreResult } from "../../service/explore";
import { printable } from "../terminal";
import { asGithub, asSarif, unreadableRecords } from "./for-programs";
import { findingText, tally } from "./text";

/** The text lists so many reasons. JSON has all. */
const MOST_UNEXPLORED = 20;

export function savedLines({ saved }: ExploreResult): string[] {
  if (!saved) return [];
  if (saved.length === 0) return ["", "There were no new scenarios to save."];
  return [
    ...saved.flatMap(({ file, scenarios }) => [
      "",
      printable(`Saved ${counted(scenarios.length, "scenario")} in ${file}:`),
      ...scenarios.map((name) => printable(`  ${name}`)),
    ]),
    "",
    "Read what they expect: each records what the tool does today, right or wrong.",
  ];
}

function summary(result: ExploreResult): string {
  const { findings, counts, remarks, unexplored, unreadable } = result;
  const scope = [counts.agents > 0 && counted(counts.agents, "agent"), counted(counts.tools, "tool")].filter(Boolean);
  const states = counts.states > 0 ? `, in ${counted(counts.states, "state")} of a call` : "";
  const reasons = unexplored
    .slice(0, MOST_UNEXPLORED)
    .map(({ file, reason }) => printable(`  ${file ? `${file}: ` : ""}${reason}`));
  const more = unexplored.length - reasons.length;
  return [
    sentences(
      `Explored ${scope.join(" and ")} with ${counted(counts.runs, "run")}${states}: ${tally(findings)}.`,
      unreadable.length > 0 && `${counted(unreadable.length, "file")} could not be read.`,
    ),
    ...remarks.map(printable),
    ...(findings.length > 0 ? ["--format json gives a scenario that shows each finding."] : []),
    ...(reasons.length > 0 ? ["", "Not explored:", ...reasons] : []),
    ...(more > 0 ? [`  And ${more} more, which --format json lists.`] : []),
    ...savedLines(result),
  ].join("\n");
}

function asJson({ files, findings, unexplored, counts, saved, unreadable }: ExploreResult): string {
  const listed = findings.map(({ excerpt: _, scenario, ...finding }) => ({
    ...finding,
    scenario: valueOfJson(scenario.value),
  }));
  const record = {
    files,
    findings: listed,
    unexplored,
    explored: counts,
    saved,
    unreadable: unreadableRecords(unreadable),
  };
  // `JSON.stringify` would round a long number in a scenario.
  return jsonText(fromRecord(record), "  ");
}

export const EXPLORE_FORMATS = {
  text: (result: ExploreResult) => [...result.findings.map(findingText), summary(result)].join("\n"),
  json: asJson,
  sarif: asSarif,
  github: (result: ExploreResult) => asGithub(result, summary(result)),
};
