import { countOf } from "../../service/findings";
import { type Command, EXIT, formatOption } from "../command";
import { EXPLORE_FORMATS } from "../output/explore";
import { commandLine, print } from "../terminal";

export const exploreCommand: Command = {
  name: "explore",
  operand: "[PATH…]",
  doc: "Makes calls that nobody wrote down, and reports those that go wrong. It sends nothing.",
  example: "tooldef explore",
  options: { format: formatOption(EXPLORE_FORMATS) },
  async run(operands, values) {
    const { explore } = await import("../../service/explore");
    const format = values.format as keyof typeof EXPLORE_FORMATS;
    const result = await explore({ paths: operands }, commandLine);
    const { files, findings, unreadable } = result;
    if (files > 0 || format !== "text") print(EXPLORE_FORMATS[format](result), format);
    if (unreadable.length > 0) return EXIT.unable;
    return countOf(findings, "error") + countOf(findings, "warning") > 0 ? EXIT.failed : EXIT.ok;
  },
};
