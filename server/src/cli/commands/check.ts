import { check, counted, fixAll, lower, SETTINGS_FILE } from "#core";
import { absolute, FileError, replaceText } from "../../workspace/files";
import { type Command, EXIT, formatOption, UsageError } from "../command";
import { countOf, locate } from "../output/findings";
import { asGithub, asJson, asSarif } from "../output/machines";
import { asText } from "../output/text";
import { surroundingsOf, type Target, Targets } from "../targets";
import { complain, complainOf, print, progress } from "../terminal";

const FORMATS = { text: asText, json: asJson, sarif: asSarif, github: asGithub };

/** How many fixes were made. Undefined if the file could not be written. */
function fix(target: Target, index: number, all: readonly Target[]): number | undefined {
  progress("Fixed", index, all.length);
  const { path, syntax } = target.document;
  const { text, count } = fixAll(surroundingsOf(target));
  if (count === 0) return 0;
  try {
    replaceText(path, syntax.text, text);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return void complainOf(error, "fix");
  }
  target.document = lower(path, text);
  if (target.project.has(path)) target.project.set(target.document);
  return count;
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
  run(operands, values) {
    const allowed = values["max-warnings"];
    if (allowed !== undefined && !/^\d+$/.test(String(allowed)))
      throw new UsageError("--max-warnings takes a whole number, such as 0.");

    const targets = new Targets(operands);
    const named = targets.all({ pointOut: true });
    // Settings count as something checked only where they are asked for by name.
    const files = named.filter(
      ({ document: { kind, path } }) => kind !== "settings" || operands.some((operand) => absolute(operand) === path),
    ).length;
    if (files === 0 && !targets.incomplete) {
      throw new UsageError(
        `there is nothing to check in ${operands.join(", ") || "this folder"}: no *.tool.json or *.agent.json, and nothing that ${SETTINGS_FILE} includes.`,
      );
    }
    // A mistake in the settings bears on every file that they govern.
    const settings = [...new Set(named.map(({ project }) => project))].flatMap(
      (project) => (project.has(project.settingsPath) && targets.add(project.settingsPath, project)) || [],
    );
    const all = [...new Set([...settings, ...named])];

    const fixes = values.fix ? named.map(fix) : [];
    const findings = all.flatMap((target, index) => {
      progress("Checked", index, all.length);
      return locate(target.name, target.document.syntax.text, check(surroundingsOf(target)));
    });
    const fixed = fixes.reduce<number>((sum, count = 0) => sum + count, 0);
    if (files > 0 || values.format !== "text")
      print(FORMATS[values.format as keyof typeof FORMATS]({ files, findings, fixed }));

    const warnings = countOf(findings, "warning");
    const tooMany = allowed !== undefined && warnings > Number(allowed);
    if (tooMany) complain(`${counted(warnings, "warning")}, and --max-warnings allows ${allowed}.`);
    if (targets.incomplete || fixes.includes(undefined)) return EXIT.unable;
    return tooMany || countOf(findings, "error") > 0 ? EXIT.failed : EXIT.ok;
  },
};
