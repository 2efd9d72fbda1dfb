import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { LspClient } from "../support/lsp-client.mjs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Has each contender do each round, in turns, and gives each one's samples. Who goes first alternates. */
export async function inTurns(contenders, rounds, sample) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const order = round % 2 === 0 ? [...contenders.keys()] : [...contenders.keys()].reverse();
    for (const index of order) samples[index].push(await sample(contenders[index], round));
  }
  return samples;
}

export const samplesOf = async (rounds, work) => (await inTurns([work], rounds, timed))[0];

/** Does some work with a fresh language server, which has one folder. */
export async function withServer(folder, work) {
  const client = new LspClient();
  try {
    await client.start([folder]);
    return await work(client);
  } finally {
    client.stop();
  }
}

/** Runs a Node program, which must end as expected: a quick failure is no result. */
export function runNode(args, cwd, expected = 0) {
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, maxBuffer: 2 ** 30 });
  assert.equal(status, expected, `${args.join(" ")}: ${stderr}`);
}

/** Of a language server. It works only on Linux. */
export const peakMegabytes = ({ process }) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${process.pid}/status`, "utf8"))[1]) / 1024;

const figure = (value, unit) => `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;

/** Prints a Markdown table, a row at a time. */
export function table(...headings) {
  console.log(`\n| ${headings.join(" | ")} |\n|---|${"--:|".repeat(headings.length - 1)}`);
  return {
    versus: (work, [ours, peer], unit = "ms") =>
      console.log(
        `| ${work} | ${figure(median(ours), unit)} | ${peer ? `${figure(median(peer), unit)} | ${(median(peer) / median(ours)).toFixed(2)}x` : "– | –"} |`,
      ),
    row: (work, ...columns) =>
      console.log(`| ${work} | ${columns.map((samples) => figure(median(samples), "ms")).join(" | ")} |`),
  };
}
