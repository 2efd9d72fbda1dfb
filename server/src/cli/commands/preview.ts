import {
  counted,
  curlCommand,
  type Document,
  describeRun,
  didYouMean,
  fromRecord,
  type Hide,
  headerHider,
  isBroken,
  jsonText,
  listOf,
  nearest,
  type Override,
  pickTool,
  platformOf,
  type Run,
  type StepView,
  scenarioFileOf,
  scenariosIn,
  setupOf,
  setupPathOf,
} from "#core";
import { type Command, EXIT, formatOption, UsageError } from "../command";
import { oneTarget, showErrors } from "../one-file";
import type { Target } from "../target";
import { complain, print, printable, styled } from "../terminal";

function stepText({ path, kind, note, error, rows }: StepView): string {
  const width = rows.reduce((most, { label }) => Math.max(most, label.length), 0);
  const lines = rows.map(({ label, pieces }) => {
    const value = pieces
      .map(({ text, token }) =>
        text
          .split("\n")
          .map((line) => (token ? styled("cyan", printable(line)) : printable(line)))
          .join("\n"),
      )
      .join("");
    return `  ${styled("gray", printable(label).padEnd(width))}  ${value.replaceAll("\n", `\n${" ".repeat(width + 4)}`)}`;
  });
  const head = styled("bold", `${path} ${printable(kind)}`) + (note ? `: ${note}` : "");
  return [head, ...lines, ...(error === undefined ? [] : [styled("red", `  failed: ${printable(error)}`)])].join("\n");
}

function asCurl(run: Run, hide: Hide): string {
  const { steps } = run;
  for (const { path, error } of steps) if (error !== undefined) complain(`step ${path} fails: ${hide(error)}`);
  const commands = steps.flatMap(({ request }) => (request && curlCommand(request, hide)) ?? []);
  if (commands.length === 0)
    complain(
      `this run sends no request that curl can${run.error && steps.length === 0 ? `: ${hide(run.error)}` : ""}.`,
    );
  return commands.join("\n\n");
}

const FORMATS = {
  text: (run: Run, hide: Hide) =>
    [
      ...describeRun(run, hide).map(stepText),
      run.error === null ? "The run succeeds." : styled("red", `The run fails: ${printable(hide(run.error))}`),
    ].join("\n\n"),
  json: (run: Run, hide: Hide) => hide(jsonText(fromRecord(run), "  ")),
  curl: asCurl,
};

function overrideOf(text: string, { dialect }: Document): Override {
  const at = text.indexOf("=");
  const [name, value] = [text.slice(0, at), text.slice(at + 1)];
  const [part, field = "", key] = setupPathOf(name);
  const fields = dialect?.given.fields ?? new Map<string, never>();
  if (at < 1) throw new UsageError(`--set takes NAME=VALUE, as in args.id=3, and not \`${text}\`.`);
  if (part === "results") return [name, value];
  const shape = fields.get(field);
  if (!shape)
    throw new UsageError(`--set cannot set \`${field}\`. It takes ${listOf([...fields.keys(), "results"], "or")}.`);
  if (shape.type === "string" && shape.choices && !shape.choices.has(value))
    throw new UsageError(`--set ${field} takes ${listOf(shape.choices.keys(), "or")}.`);
  if (shape.type === "string" && key !== undefined)
    throw new UsageError(`--set cannot set \`${name}\`, since \`${field}\` has no keys.`);
  return [name, value];
}

function scenarioCalled(name: string, target: Target, tool: string | undefined) {
  const file = scenarioFileOf(target.inProject);
  if (!file) throw new UsageError(`${target.name} has no scenario file beside it that can be read.`);
  if (isBroken(file.syntax))
    throw new UsageError(`the scenarios of ${target.name} have a syntax error. \`tooldef check\` shows where.`);
  const all = scenariosIn(file).filter((each) => tool === undefined || (each.tool ?? tool) === tool);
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
    tool: { value: "NAME", doc: "Which tool, where the file has several." },
    set: { value: "NAME=VALUE", multiple: true, doc: "Gives a value: JSON if it parses, else text. May be repeated." },
    format: formatOption(FORMATS),
  },
  run([file = ""], values) {
    const target = oneTarget(file);
    if (!target) return EXIT.unable;
    const { name, document, errors } = target;
    if (isBroken(document.syntax) || !document.dialect) {
      showErrors(target);
      throw new UsageError(`${name} cannot be read as a tool, so there is nothing to preview.`);
    }

    const toolName = values.tool as string | undefined;
    const scenario =
      values.scenario === undefined ? undefined : scenarioCalled(String(values.scenario), target, toolName);
    const tool = pickTool(document, toolName ?? scenario?.tool);
    if (typeof tool === "string") throw new UsageError(`cannot preview ${name}: ${tool}. See --tool.`);
    const overrides = ((values.set ?? []) as string[]).map((text) => overrideOf(text, document));

    if (errors.length > 0) complain(`${name} has ${counted(errors.length, "error")}, which \`tooldef check\` shows.`);
    return print(
      FORMATS[values.format as keyof typeof FORMATS](
        platformOf(document.dialect).run(tool, setupOf(scenario, overrides)),
        headerHider(document.syntax.root),
      ),
    );
  },
};
