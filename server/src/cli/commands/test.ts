import { JobError } from "../../service/job";
import { tally, test } from "../../service/test";
import { type Command, EXIT, formatOption, type Values } from "../command";
import { coverageText, testsAsText, untestedNames, updateLines } from "../output/tests";
import { testsAsGithub, testsAsJson, testsAsJunit } from "../output/tests-for-programs";
import { commandLine, complain, inform, print } from "../terminal";

const FORMATS = { text: testsAsText, json: testsAsJson, junit: testsAsJunit, github: testsAsGithub };

function leastCoverage(value: Values[string]): number | undefined {
  if (value === undefined) return undefined;
  const percent = Number(/^(\d+(?:\.\d+)?)%?$/.exec(String(value))?.[1]);
  if (!(percent <= 100)) throw new JobError("--min-coverage takes a number from 0 to 100, such as 80.");
  return percent;
}

export const testCommand: Command = {
  name: "test",
  operand: "[PATH…]",
  doc: "Runs the scenarios in files and folders. Nothing is sent.",
  example: "tooldef test tools --min-coverage 80 --format junit",
  options: {
    format: formatOption(FORMATS),
    update: { doc: "Rewrites each scenario that fails to what happened, and writes `expect` where there is none." },
    "min-coverage": { value: "PERCENT", doc: "Fails if scenarios reach a smaller share of all operations." },
  },
  async run(operands, values) {
    const least = leastCoverage(values["min-coverage"]);
    const format = values.format as keyof typeof FORMATS;
    const outcome = await test({ paths: operands, update: values.update === true }, commandLine);
    const { reports, unreadable, unwritten } = outcome;
    const { passed, failed } = tally(reports);
    const { reached, operations } = outcome.coverage;
    const fallsShort = least !== undefined && reached * 100 < least * operations;
    const isEmpty = passed + failed === 0 && unreadable.length === 0 && !fallsShort;
    // JUnit has no place for tools without scenarios.
    if (format === "junit" || isEmpty) for (const name of untestedNames(outcome)) complain(`${name} has no scenarios.`);
    if (isEmpty)
      throw new JobError(
        `there are no scenarios in ${operands.join(", ") || "this folder"}. They go in NAME.scenarios.json, beside NAME.tool.json.`,
      );
    if (format === "junit" || format === "github") for (const line of reports.flatMap(updateLines)) inform(line);
    print(FORMATS[format](outcome), format);
    if (fallsShort) complain(`${coverageText(outcome.coverage)}, and --min-coverage asks for ${least}%.`);
    else if (least !== undefined) inform(`${coverageText(outcome.coverage)}.`);

    if (unreadable.length > 0 || unwritten > 0) return EXIT.unable;
    return failed > 0 || fallsShort ? EXIT.failed : EXIT.ok;
  },
};
