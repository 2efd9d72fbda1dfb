import { parseArgs } from "node:util";
import { didYouMean, listOf, nearest } from "#core";
import { version } from "../../../package.json";
import { JobError } from "../service/job";
import { type Command, EXIT, type Exit, ownFault, type Values } from "./command";
import { checkCommand } from "./commands/check";
import { exploreCommand } from "./commands/explore";
import { exportCommand } from "./commands/export";
import { extractCommand } from "./commands/extract";
import { importCommand } from "./commands/import";
import { lspCommand } from "./commands/lsp";
import { mapCommand } from "./commands/map";
import { previewCommand } from "./commands/preview";
import { explainCommand, schemaCommand } from "./commands/reference";
import { sendCommand } from "./commands/send";
import { deployCommand, diffCommand, pullCommand, pushCommand } from "./commands/sync";
import { testCommand } from "./commands/test";
import { commandHelp, mainHelp } from "./help";
import { complain, inform, print } from "./terminal";

const COMMANDS = [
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

function parse({ name, options }: Command, args: string[]): { values: Values; positionals: string[] } {
  const config = Object.entries(options).map(([flag, { value, choices, multiple = false }]) => [
    flag,
    { type: value || choices ? "string" : "boolean", multiple },
  ]);
  const { values, positionals, tokens } = parseArgs({
    args,
    options: Object.fromEntries(config),
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
    if (!option)
      throw new JobError(
        `\`${name}\` has no option ${token.rawName}. ${didYouMean(nearest(token.name, Object.keys(options)).map((flag) => `--${flag}`)) || `See \`tooldef ${name} --help\`.`}`,
      );
    const wanted = option.choices ? listOf(option.choices, "or") : option.value;
    // An option whose value is forgotten must not take the next option for it.
    const value = token.inlineValue || !token.value?.startsWith("--") ? token.value : undefined;
    const fits = wanted ? value !== undefined && (option.choices?.includes(value) ?? true) : value === undefined;
    if (!fits) throw new JobError(`${token.rawName} takes ${wanted ?? "no value"}.`);
  }
  const defaults = Object.entries(options).map(([flag, { choices }]) => [flag, choices?.[0]]);
  return { values: { ...Object.fromEntries(defaults), ...values }, positionals };
}

function dispatch([name, ...args]: string[]): Exit | Promise<Exit> {
  if (name === "--version" || name === "-v") return print(version);
  if (name === "--help" || name === "-h" || (name === "help" && args.length === 0)) return print(mainHelp(COMMANDS));
  if (name === "help") return dispatch([...args, "--help"]);
  if (name === undefined) {
    inform(mainHelp(COMMANDS));
    return EXIT.unable;
  }
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) {
    const names = COMMANDS.map((each) => each.name);
    throw new JobError(
      `there is no command \`${name}\`. ${didYouMean(nearest(name, names)) || "See `tooldef --help`."}`,
    );
  }
  if (args.includes("--help") || args.includes("-h")) return print(commandHelp(command));

  const { values, positionals } = parse(command, args);
  if (/^\w/.test(command.operand) && positionals.length !== 1)
    throw new JobError(`\`${name}\` takes one ${command.operand}, as in: ${command.example}`);
  return command.run(positionals, values);
}

export async function run(args: string[]): Promise<void> {
  try {
    process.exitCode = await dispatch(args);
  } catch (error) {
    complain(error instanceof JobError ? error.message : ownFault(error));
    process.exitCode = EXIT.unable;
  }
}
