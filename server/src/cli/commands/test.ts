import { kindOf, runScenarios, scenarioPathsOf } from "#core";
import { sandbox } from "../../sandbox";
import { absolute, isFile } from "../../workspace/files";
import { type Command, EXIT, formatOption, UsageError } from "../command";
import { tally, testsAsJson, testsAsJunit, testsAsText } from "../output/tests";
import { Targets } from "../targets";
import { print, progress } from "../terminal";

const FORMATS = { text: testsAsText, json: testsAsJson, junit: testsAsJunit };

export const testCommand: Command = {
  name: "test",
  operand: "[PATH…]",
  doc: "Runs the scenarios in files and folders. Nothing is sent.",
  example: "tooldef test tools --format junit",
  options: { format: formatOption(FORMATS) },
  async run(operands, values) {
    const targets = new Targets(operands);
    // Naming a tool runs its scenarios.
    const named = operands.flatMap((operand) => (isFile(operand) ? scenarioPathsOf(operand).filter(isFile) : []));
    for (const path of named) targets.add(absolute(path));
    const files = targets.all().filter(({ path }) => kindOf(path) === "scenarios");

    const reports = [];
    for (const [index, target] of files.entries()) {
      progress("Tested", index, files.length);
      reports.push({ file: target.name, text: target.text, ...(await runScenarios(target.inProject, { sandbox })) });
    }
    const { passed, failed } = tally(reports);
    if (passed + failed === 0)
      throw new UsageError(
        `there are no scenarios in ${operands.join(", ") || "this folder"}. They go in NAME.scenarios.json, beside NAME.tool.json.`,
      );
    print(FORMATS[values.format as keyof typeof FORMATS](reports));
    return targets.incomplete ? EXIT.unable : failed > 0 ? EXIT.failed : EXIT.ok;
  },
};
