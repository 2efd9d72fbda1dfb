import {
  counted,
  curlCommands,
  didYouMean,
  dryRun,
  type Hide,
  isAgentsOwn,
  isBroken,
  jsonText,
  listOf,
  nearest,
  type Override,
  overrideFault,
  pickTool,
  type Run,
  runRecord,
  scenariosFor,
  scenariosIn,
  setupOf,
  withOverrides,
  worldOf,
} from "#core";
import { sandbox } from "../../host/sandbox";
import { type Command, EXIT, formatOption, UsageError } from "../command";
import { oneTarget, showErrors } from "../one-file";
import { proseText, runText } from "../output/run";
import type { Target } from "../target";
import { complain, hide, print } from "../terminal";

function asCurl({ steps, requests, error }: Run, hide: Hide): string {
  for (const step of steps) if (step.failure) complain(`step ${step.path} fails: ${hide(step.failure.message)}`);
  const commands = curlCommands(requests, hide);
  if (!commands)
    complain(`this run sends no request that curl can${error && steps.length === 0 ? `: ${hide(error)}` : ""}.`);
  return commands;
}

const FORMATS = {
  text: runText,
  json: (run: Run) => jsonText(runRecord(run), "  "),
  curl: asCurl,
};

function overrideOf(text: string): Override {
  const at = text.indexOf("=");
  if (at < 1) throw new UsageError(`--set takes NAME=VALUE, as in args.id=3, and not \`${text}\`.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function scenarioCalled(name: string, target: Target, tool: string | undefined) {
  const file = target.inProject.scenarioFile;
  if (!file) throw new UsageError(`${target.name} has no scenario file beside it that can be read.`);
  if (isBroken(file.syntax))
    throw new UsageError(`the scenarios of ${target.name} have a syntax error. \`tooldef check\` shows where.`);
  const all = tool === undefined ? scenariosIn(file) : scenariosFor(file, tool);
  const names = all.map((each) => each.name);
  const found = all.find((each) => each.name === name);
  if (found) return found;
  throw new UsageError(
    `${target.name} has no scenario \`${name}\`. ${didYouMean(nearest(name, names)) || `It has ${listOf(names) || "none"}.`}`,
  );
}

export const previewCommand: Command = {
  name: "preview",
  operand: "FILE",
  doc: "Shows what a tool would do and send. Nothing is sent.",
  example: "tooldef preview book.tool.json --set args.guests=2 --format curl",
  options: {
    scenario: { value: "NAME", doc: "Takes the values from a scenario beside the file." },
    tool: { value: "NAME", doc: "Which tool, in a list or an agent. Without it, an agent's greeting and prompt." },
    set: {
      value: "NAME=VALUE",
      multiple: true,
      doc: "Gives a value, of its argument's type or else as JSON or text. May be repeated.",
    },
    format: formatOption(FORMATS),
  },
  async run([file = ""], values) {
    const target = oneTarget(file);
    if (!target) return EXIT.unable;
    const { name, document, errors } = target;
    const { dialect } = document;
    if (isBroken(document.syntax) || !dialect) {
      showErrors(target);
      throw new UsageError(`${name} cannot be read as a tool, so there is nothing to preview.`);
    }

    const toolName = values.tool as string | undefined;
    const scenario =
      values.scenario === undefined ? undefined : scenarioCalled(String(values.scenario), target, toolName);
    const format = values.format as keyof typeof FORMATS;
    // A scenario and a curl command are always a tool's.
    const prose =
      toolName === undefined && !scenario && format !== "curl" ? document.tools.find(isAgentsOwn) : undefined;
    const tool = prose ?? pickTool(document, toolName ?? scenario?.tool);
    if (typeof tool === "string") throw new UsageError(`cannot preview ${name}: ${tool}. See --tool.`);
    const overrides = ((values.set ?? []) as string[]).map(overrideOf);
    for (const override of overrides) {
      const fault =
        prose && /^(?:args|results)\b/.test(override[0])
          ? "name one of the agent's tools with --tool."
          : overrideFault(override, dialect, tool);
      if (fault) throw new UsageError(`--set cannot set \`${override[0]}\`: ${fault}`);
    }

    if (errors.length > 0) complain(`${name} has ${counted(errors.length, "error")}, which \`tooldef check\` shows.`);
    const setup = withOverrides(setupOf(scenario), overrides, dialect, tool);
    const run = await dryRun(target.inProject, tool, setup, worldOf(setup, { sandbox }));
    const write = prose && format === "text" ? proseText : FORMATS[format];
    return print(write(run, hide, name));
  },
};
