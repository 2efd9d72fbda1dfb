import { JobError } from "../../service/job";
import type { Command } from "../command";

/** With `--stdio`, the bin starts the server and never loads the command line. This is here for the help. */
export const lspCommand: Command = {
  name: "lsp",
  operand: "--stdio",
  doc: "Runs the language server, for any editor.",
  example: "tooldef lsp --stdio",
  options: {},
  run() {
    throw new JobError("the language server talks over standard input and output. Start it as `tooldef lsp --stdio`.");
  },
};
