// Imports in memory. Every tool that they give has been held to the rules.
import { expect } from "vitest";
import { checkAlone, readSource } from "../../shared/src/features/import/source";
import { run } from "./run.mjs";
import { textOf } from "./tools.mjs";

export const sourceOf = (source, platform) => readSource(textOf(source), platform);

/** `tools` and `scenarios` are parsed, `tool` is the first, and `said` has the remarks or the refusal. */
export function imported(source, platform, choices) {
  const read = sourceOf(source, platform);
  const { tools, remarks, refusal } = read.refusal ? read : read.convert(choices);
  if (refusal) return { tools: [], said: refusal };
  for (const { file } of tools) {
    const faults = checkAlone(file).filter(({ severity }) => severity === "error" || severity === "warning");
    expect(faults.map(({ message }) => message)).toEqual([]);
  }
  const parsed = tools.map(({ file }) => JSON.parse(file.text));
  return {
    tools: parsed,
    tool: parsed[0],
    text: tools[0]?.file.text,
    scenarios: tools.map(({ scenarios }) => scenarios && JSON.parse(scenarios.text).scenarios),
    said: remarks.join("\n"),
    everything: JSON.stringify([read.requests, tools, remarks]),
  };
}

/** The `config` of the request in a Talqing tool. */
export const configOf = (source) => imported(source).tool.operations.at(-1).config;

/** The request that a tool sends. */
export async function sent(tool, args = {}, given = {}) {
  const { error, requests } = await run(tool, { given: { args, ...given } });
  expect(error).toBe(null);
  return requests[0];
}

/** Why nothing came of a source. */
export function refusalOf(source, platform) {
  const { tools, said } = imported(source, platform);
  expect(tools).toEqual([]);
  return said;
}
