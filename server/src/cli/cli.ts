import { parseArgs } from "node:util";
import { didYouMean, listOf, nearest } from "#core";
import { version } from "../../../package.json";
import { JobError } from "../service/job";
import { type Command, EXIT, type Exit, ownFault, type Values } from "./command";
import { checkCommand } from "./commands/check";
import { commandHelp, mainHelp } from "./help";
import { complain, exit, inform, print } from "./terminal";

/** `check` runs on every commit and should start at once, so the other commands are a bundle of their own. */
const allCommands = async () => (await import("./commands")).COMMANDS;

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
    // If the user forgot an option's value, the next option must not be taken as that value.
    const value = token.inlineValue || !token.value?.startsWith("--") ? token.value : undefined;
    const fits = wanted ? value !== undefined && (option.choices?.includes(value) ?? true) : value === undefined;
    if (!fits) throw new JobError(`${token.rawName} takes ${wanted ?? "no value"}.`);
  }
  const defaults = Object.entries(options).map(([flag, { choices }]) => [flag, choices?.[0]]);
  return { values: { ...Object.fromEntries(defaults), ...values }, positionals };
}

async function commandCalled(name: string): Promise<Command> {
  if (name === checkCommand.name) return checkCommand;
  const commands = await allCommands();
  const command = commands.find((each) => each.name === name);
  if (command) return command;
  const names = commands.map((each) => each.name);
  throw new JobError(`there is no command \`${name}\`. ${didYouMean(nearest(name, names)) || "See `tooldef --help`."}`);
}

async function dispatch([name, ...args]: string[]): Promise<Exit> {
  if (name === "--version" || name === "-v") return print(version);
  if (name === "--help" || name === "-h" || (name === "help" && args.length === 0))
    return print(mainHelp(await allCommands()));
  if (name === "help") return dispatch([...args, "--help"]);
  if (name === undefined) {
    inform(mainHelp(await allCommands()));
    return EXIT.unable;
  }
  const command = await commandCalled(name);
  if (args.includes("--help") || args.includes("-h")) return print(commandHelp(command));

  const { values, positionals } = parse(command, args);
  if (/^\w/.test(command.operand) && positionals.length !== 1)
    throw new JobError(`\`${name}\` takes one ${command.operand}, as in: ${command.example}`);
  return command.run(positionals, values);
}

export async function run(args: string[]): Promise<void> {
  try {
    exit(await dispatch(args));
  } catch (error) {
    complain(error instanceof JobError ? error.message : ownFault(error));
    exit(EXIT.unable);
  }
}
