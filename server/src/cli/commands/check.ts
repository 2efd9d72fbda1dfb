import { counted } from "#core";
import { check } from "../../service/check";
import { countOf } from "../../service/findings";
import { JobError } from "../../service/job";
import { type Command, EXIT, formatOption } from "../command";
import { asGithub, asJson, asSarif } from "../output/for-programs";
import { asText } from "../output/text";
import { commandLine, complain, print } from "../terminal";

const FORMATS = { text: asText, json: asJson, sarif: asSarif, github: asGithub };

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
      throw new JobError("--max-warnings takes a whole number, such as 0.");

    const format = values.format as keyof typeof FORMATS;
    const result = await check({ paths: operands, fix: values.fix === true }, commandLine);
    const { files, findings, unreadable, unwritten } = result;
    if (files > 0 || format !== "text") print(FORMATS[format](result), format);

    const warnings = countOf(findings, "warning");
    const tooMany = allowed !== undefined && warnings > Number(allowed);
    if (tooMany) complain(`${counted(warnings, "warning")}, and --max-warnings allows ${allowed}.`);
    if (unreadable.length > 0 || unwritten) return EXIT.unable;
    return tooMany || countOf(findings, "error") > 0 ? EXIT.failed : EXIT.ok;
  },
};
