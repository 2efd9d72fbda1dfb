import { counted, fixAll, globFor, isOverlooked, kindOf, type Project, relativeTo, SETTINGS_FILE } from "#core";
import { attempt, FileError, peekAt, unlessBroken } from "../../host/files/files";
import { heedSignals } from "../../host/files/write";
import { type Command, EXIT, formatOption, UsageError } from "../command";
import { countOf, locate } from "../output/findings";
import { asGithub, asJson, asSarif } from "../output/for-programs";
import { asText } from "../output/text";
import type { Target } from "../target";
import { Targets } from "../targets";
import { complain, complainOf, print, printAsItIs, progress, shownPath } from "../terminal";

const FORMATS = { text: asText, json: asJson, sarif: asSarif, github: asGithub };

function pointOutIfTool({ folder, settingsPath }: Project, path: string): void {
  if (!isOverlooked(unlessBroken(() => peekAt(path)) ?? "")) return;
  const line = `"include": [${JSON.stringify(globFor(relativeTo(folder, path)))}]`;
  complain(
    `${shownPath(path)} looks like a tool, and was skipped for its name. To check it, add ${line} to ${shownPath(settingsPath)}.`,
  );
}

/** How many fixes were made. Undefined if the file could not be written. */
function fix(target: Target): number | undefined {
  if (!target.findings.some(({ rule }) => rule.autofix)) return 0;
  const { text, count } = fixAll(target.inProject);
  if (count === 0) return 0;
  const error = attempt(() => target.write(text));
  if (error instanceof FileError) return void complainOf(error, "fix");
  return count;
}

async function fixEach(targets: readonly Target[]): Promise<(number | undefined)[]> {
  const counts = [];
  for (const target of targets) {
    progress("Fixed", counts.length, targets.length);
    counts.push(fix(target));
    if (counts.at(-1) !== 0) await heedSignals();
  }
  return counts;
}

export const checkCommand: Command = {
  name: "check",
  operand: "[PATH…]",
  doc: "Checks files and folders, or else the working directory.",
  example: "tooldef check tools --fix --max-warnings 0",
  options: {
    format: formatOption(FORMATS),
    fix: { doc: "Applies the fixes that have one clear answer." },
    "max-warnings": { value: "N", doc: "Fails if there are more warnings than this." },
  },
  async run(operands, values) {
    const allowed = values["max-warnings"];
    if (allowed !== undefined && !/^\d+$/.test(String(allowed)))
      throw new UsageError("--max-warnings takes a whole number, such as 0.");

    const targets = new Targets(operands, true);
    const named = targets.all(pointOutIfTool);
    // Settings count as something checked only where they are asked for by name.
    const files = named.filter(({ path }) => kindOf(path) !== "settings" || targets.paths.has(path)).length;
    if (files === 0 && !targets.incomplete) {
      throw new UsageError(
        `there is nothing to check in ${operands.join(", ") || "this folder"}: no *.tool.json or *.agent.json, and nothing that ${SETTINGS_FILE} includes.`,
      );
    }
    const all = [...new Set([...targets.settingsOf(named), ...named])];

    const fixes = values.fix ? await fixEach(named) : [];
    const isNamed = new Set(named);
    const findings = all.flatMap((target, index) => {
      progress("Checked", index, all.length);
      const located = locate(target, target.findings);
      // --fix touches no file that was not asked for.
      return isNamed.has(target) ? located : located.map((each) => ({ ...each, fixable: false }));
    });
    const fixed = fixes.reduce<number>((sum, count = 0) => sum + count, 0);
    const { unreadable } = targets;
    if (files > 0 || values.format !== "text") {
      const result = FORMATS[values.format as keyof typeof FORMATS]({ files, findings, fixed, unreadable });
      // A bare count needs no search of every file for credentials.
      if (findings.length + unreadable.length === 0) await printAsItIs([`${result}\n`]);
      else print(result);
    }

    const warnings = countOf(findings, "warning");
    const tooMany = allowed !== undefined && warnings > Number(allowed);
    if (tooMany) complain(`${counted(warnings, "warning")}, and --max-warnings allows ${allowed}.`);
    if (targets.incomplete || fixes.includes(undefined)) return EXIT.unable;
    return tooMany || countOf(findings, "error") > 0 ? EXIT.failed : EXIT.ok;
  },
};
