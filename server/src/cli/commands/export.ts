import { applyEdits, credentialsIn, exportText, remarksOf } from "#core";
import { type Command, EXIT, UsageError } from "../command";
import { oneTarget, showErrors } from "../one-file";
import { positionsIn } from "../output/findings";
import type { Target } from "../target";
import { complain, printAsItIs } from "../terminal";

/** Without its credential the tool would not work, so this one command prints it. */
function warnOfCredentials({ name, text, document }: Target): void {
  // Comments are not exported.
  const blanks = remarksOf(document.syntax, "comment").map(({ start, end }) => ({
    start,
    end,
    text: " ".repeat(end - start),
  }));
  const first = credentialsIn(applyEdits(text, blanks)).find(({ sure }) => sure);
  if (!first) return;
  const { line } = positionsIn(text)(first.start);
  complain(
    `warning: the output holds the credential at ${name}:${line}. Keep it out of logs, or use a secret instead.`,
  );
}

export const exportCommand: Command = {
  name: "export",
  operand: "FILE",
  doc: "Prints a file as the strict JSON that the platform takes.",
  example: "tooldef export book.tool.jsonc > book.json",
  options: {},
  async run([file = ""]) {
    const target = oneTarget(file);
    if (!target) return EXIT.unable;
    const { name, document, errors } = target;
    if (document.kind === "settings" || document.kind === "scenarios")
      throw new UsageError(`${name} is neither a tool nor an agent, and no platform takes it.`);
    const chunks = errors.length === 0 ? exportText(document) : undefined;
    if (chunks) {
      await printAsItIs(chunks);
      warnOfCredentials(target);
      return EXIT.ok;
    }
    showErrors(target);
    complain(`${name} has errors, so it is not exported.`);
    return EXIT.failed;
  },
};
