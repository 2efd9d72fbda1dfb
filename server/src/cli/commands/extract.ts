import { type Command, EXIT } from "../command";
import { commandLine, print, printable } from "../terminal";

export const extractCommand: Command = {
  name: "extract",
  operand: "[PATH…]",
  doc: "Moves each code and prompt of more than one line into a file of its own.",
  example: "tooldef extract tools",
  options: {},
  async run(paths) {
    const { extract } = await import("../../service/extract");
    const { created, incomplete } = await extract(paths, commandLine);
    const lines = created.map(({ file, from }) => `Created ${printable(file)}, from ${printable(from)}.`);
    if (lines.length > 0 || !incomplete)
      print(lines.join("\n") || "No string has code or a prompt of more than one line.");
    return incomplete ? EXIT.unable : EXIT.ok;
  },
};
