// Commands that print what tooldef knows, and read no file.
import { didYouMean, explain, jsonSchemaOf, listOf, nearest, RULES, SCHEMA_SHAPES, summaryOf } from "#core";
import { JobError } from "../../service/job";
import type { Command } from "../command";
import { table } from "../help";
import { print, styled } from "../terminal";

export const explainCommand: Command = {
  name: "explain",
  operand: "[CODE]",
  doc: "Explains a finding, or lists them all.",
  example: "tooldef explain unknown-root",
  options: {},
  run(codes) {
    if (codes.length === 0) return print(table([...RULES.values()].map((rule) => [rule.code, summaryOf(rule)])));
    const pages = codes.map((code) => {
      const rule = RULES.get(code);
      if (!rule)
        throw new JobError(
          `there is no finding \`${code}\`. ${didYouMean(nearest(code, RULES.keys())) || "`tooldef explain` lists them."}`,
        );
      return `${styled("bold", code)}\n\n${explain(rule).replace(/```jsonc\n(.*?)\n```/gs, (_, json) => json.replace(/^/gm, "    "))}`;
    });
    return print(pages.join("\n\n"));
  },
};

export const schemaCommand: Command = {
  name: "schema",
  operand: "KIND",
  doc: `Prints the JSON Schema of a kind of file: ${[...SCHEMA_SHAPES.keys()].join(", ")}.`,
  example: "tooldef schema tool > tool.schema.json",
  options: {},
  run([kind = ""]) {
    const shape = SCHEMA_SHAPES.get(kind);
    if (!shape) throw new JobError(`there is no schema \`${kind}\`. Ask for ${listOf(SCHEMA_SHAPES.keys(), "or")}.`);
    return print(JSON.stringify(jsonSchemaOf(shape())));
  },
};
