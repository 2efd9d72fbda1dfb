import { exportFile } from "../../service/export";
import { type Command, EXIT } from "../command";
import { findingText } from "../output/text";
import { commandLine, complain, inform, printJsonChunks } from "../terminal";

export const exportCommand: Command = {
  name: "export",
  operand: "FILE",
  doc: "Prints a file as the strict JSON that the platform takes.",
  example: "tooldef export book.tool.jsonc > book.json",
  options: {},
  async run([path = ""]) {
    const result = await exportFile(path, commandLine);
    if (!result) return EXIT.unable;
    const { file, errors, json, refusal, credentialLine } = result;
    if (!json) {
      for (const error of errors) inform(findingText(error));
      complain(
        refusal
          ? `${file} is not exported: ${refusal}. \`tooldef push\` writes one.`
          : `${file} has errors, so it is not exported.`,
      );
      return EXIT.failed;
    }
    await printJsonChunks(json.value);
    if (credentialLine !== undefined)
      complain(
        `warning: the output holds the credential at ${file}:${credentialLine}. Keep it out of logs, or use a secret instead.`,
      );
    return EXIT.ok;
  },
};
