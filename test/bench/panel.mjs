import { join, resolve } from "node:path";
import { load } from "../e2e/bundle.mjs";
import { table } from "./measure.mjs";
import { makeTool, writeProject } from "./tools.mjs";

export async function timeThePanel({ scratch, seeds }) {
  if (!process.env.CODE_SERVER) return console.log("\nSet CODE_SERVER to time the preview panel in VS Code.");
  const { timePanel } = await load("panel-speed");
  const samples = [];
  for (const seed of seeds) {
    const text = makeTool(seed, 100_000);
    const lines = text.slice(0, text.indexOf("Asked with")).split("\n");
    const folder = writeProject(join(scratch, "panel"), { "typed.tool.json": text });
    samples.push(
      ...(await timePanel(resolve("tooldef.vsix"), folder, "typed.tool.json", lines.length, lines.at(-1).length + 1)),
    );
  }
  table("In VS Code", "tooldef").row("key press to the preview panel showing it, 100 KB tool", samples);
}
