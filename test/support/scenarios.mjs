// Scenarios in memory. `tool` is the content of `a.tool.json`, and `file` that of `a.scenarios.json`.
import { expect } from "vitest";
import { applyEdits, runScenarios, saveScenario, updateScenarios } from "#core";
import { open } from "./core.mjs";
import { HOST } from "./run.mjs";
import { API, http, textOf } from "./tools.mjs";

export const get = (path, more) => http({ url: API + path }, more);
export const post = (path, config, more) => http({ method: "POST", url: API + path, ...config }, more);
export const storing = (path, store = "tooldata") => ({ publish_fields: [{ path, store }] });

/** A file of scenarios, which get their names from their places. */
export const fileOf = (...scenarios) => ({ scenarios: scenarios.map((each, at) => ({ name: `s${at}`, ...each })) });

export const filesOf = (tool, file, beside) => ({ "a.scenarios.json": file, "a.tool.json": tool, ...beside });
export const report = (...args) => runScenarios(open(filesOf(...args)).inProject, HOST);

/** Equals a list of texts that match the patterns in turn. */
export const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

/** What fails in any of a file's scenarios. */
export const failuresIn = async (...args) =>
  (await report(...args)).results.flatMap(({ failures }) => failures.map(({ message }) => message));
export const failures = (tool, scenario) => failuresIn(tool, fileOf(scenario));

export async function updated(...args) {
  const { inProject, text } = open(filesOf(...args));
  const { updates, edits } = await updateScenarios(inProject, HOST);
  return { updates, text: applyEdits(text, edits) };
}

/** The scenario file's new text, or the refusal. */
export async function saved(tool, choice, file) {
  const { inProject } = open({ "a.tool.json": tool, ...(file && { "a.scenarios.json": file }) });
  const { refusal, edits } = await saveScenario(inProject, { values: {}, ...choice }, "saved", HOST);
  return refusal ? { refusal } : { text: applyEdits(file ? textOf(file) : "", edits) };
}
