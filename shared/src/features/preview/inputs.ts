// The values that a tool depends on, as fields of the preview's form.
import type { Dialect } from "../../model/dialect";
import { readsOf, stepsByPath, type Tool } from "../../model/document";
import { asText } from "../../model/print";
import { dig, valueIn } from "../../model/value";
import type { Input } from "../../protocol/preview";
import { setupPathOf } from "../../run/overrides";
import type { Run } from "../../run/run";
import { sampleOf } from "../../run/samples";
import type { Setup } from "../../scenarios/setup";

export function inputsOf(dialect: Dialect, tool: Tool, setup: Setup, run: Run): Input[] {
  const schema = tool.schema;
  const written = new Map([
    ["given", setup.given],
    ["results", setup.results],
  ]);
  const inputs = new Map<string, Input>();

  function add(name: string, label = name, choices?: readonly string[]): void {
    if (inputs.has(name)) return;
    const [root, ...path] = name.split(".");
    const value =
      dig(written, setupPathOf(name)) ??
      (setup.standIns && schema && root === "args" ? sampleOf(schema, path) : undefined);
    inputs.set(name, { name, label, choices, placeholder: value === undefined ? "" : asText(value) });
  }

  for (const [name, shape] of dialect.given.fields)
    if (shape.type === "string" && shape.choices) add(name, name, [...shape.choices.keys()]);
  for (const key of tool.declared.get("args")?.names.keys() ?? []) {
    const argument = schema?.child(key);
    add(
      `args.${key}`,
      undefined,
      argument?.is("boolean") ? ["true", "false"] : argument?.choices?.map((node) => asText(valueIn(node))),
    );
  }

  // Only what the path taken reads, so that the form stays small.
  const steps = stepsByPath(tool);
  const published = new Set<string>();
  for (const { path } of run.steps) {
    const step = steps.get(path);
    for (const read of step ? readsOf(step) : []) {
      const root = dialect.roots.get(read.root);
      const name = [read.root, ...read.path.slice(0, 1)].join(".");
      const isWhole = root && !root.secret && (root.bare === true) === (read.path.length === 0);
      if (isWhole && dialect.given.fields.has(root.name) && !published.has(name)) add(name);
    }
    for (const { root, key, from } of step?.writes ?? []) {
      published.add(`${root}.${key}`);
      if (from !== undefined) add(`results.${path}.body.${from}`, `${root}.${key}`);
    }
  }
  return [...inputs.values()];
}
