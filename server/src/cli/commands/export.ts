import { exportText } from "#core";
import { type Command, EXIT, UsageError } from "../command";
import { oneTarget, showErrors } from "../one-file";
import { complain, print } from "../terminal";

export const exportCommand: Command = {
  name: "export",
  operand: "FILE",
  doc: "Prints a file as the strict JSON that the platform takes.",
  example: "tooldef export book.tool.jsonc > book.json",
  options: {},
  run([file = ""]) {
    const target = oneTarget(file);
    if (!target) return EXIT.unable;
    const { name, document, errors } = target;
    if (document.kind === "settings" || document.kind === "scenarios")
      throw new UsageError(`${name} is neither a tool nor an agent, and no platform takes it.`);
    const text = errors.length === 0 ? exportText(document) : undefined;
    if (text !== undefined) return print(text);
    showErrors(target);
    complain(`${name} has errors, so it is not exported.`);
    return EXIT.failed;
  },
};
