import { countOf } from "../../service/findings";
import { type Command, EXIT, formatOption } from "../command";
import { EXPLORE_FORMATS, savedLines } from "../output/explore";
import { commandLine, inform, print } from "../terminal";

export const exploreCommand: Command = {
  name: "explore",
  operand: "[PATH…]",
  doc: "Makes calls that nobody wrote down, and reports those that go wrong. It sends nothing.",
  example: "tooldef explore",
  options: {
    format: formatOption(EXPLORE_FORMATS),
    save: { doc: "Adds a scenario for each path through a tool that none tests yet." },
  },
  async run(operands, values) {
    const { explore } = await import("../../service/explore");
    const format = values.format as keyof typeof EXPLORE_FORMATS;
    const result = await explore({ paths: operands, save: values.save === true }, commandLine);
    const { files, findings, unreadable, unwritten } = result;
    if (format === "sarif") for (const line of savedLines(result)) inform(line);
    if (files > 0 || format !== "text") print(EXPLORE_FORMATS[format](result), format);
    if (unreadable.length > 0 || unwritten) return EXIT.unable;
    return countOf(findings, "error") + countOf(findings, "warning") > 0 ? EXIT.failed : EXIT.ok;
  },
};
