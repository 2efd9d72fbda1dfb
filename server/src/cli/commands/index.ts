import { checkCommand } from "./check";
import { exploreCommand } from "./explore";
import { exportCommand } from "./export";
import { extractCommand } from "./extract";
import { importCommand } from "./import";
import { lspCommand } from "./lsp";
import { mapCommand } from "./map";
import { previewCommand } from "./preview";
import { explainCommand, schemaCommand } from "./reference";
import { sendCommand } from "./send";
import { deployCommand, diffCommand, pullCommand, pushCommand } from "./sync";
import { testCommand } from "./test";

/** In the order of the help. */
export const COMMANDS = [
  checkCommand,
  previewCommand,
  testCommand,
  mapCommand,
  exploreCommand,
  importCommand,
  sendCommand,
  exportCommand,
  extractCommand,
  pullCommand,
  diffCommand,
  pushCommand,
  deployCommand,
  explainCommand,
  schemaCommand,
  lspCommand,
];
