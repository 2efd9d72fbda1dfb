import type { Override } from "#core";
import { JobError } from "../../service/job";
import { type CallResult, preview, type RunResult } from "../../service/preview";
import { type Command, EXIT, formatOption } from "../command";
import { proseText, runText, transcriptText } from "../output/run";
import { findingText } from "../output/text";
import { commandLine, complain, inform, print } from "../terminal";

function asCurl({ steps, curl, error }: RunResult): string {
  for (const step of steps) if (step.error !== undefined) complain(`step ${step.path} fails: ${step.error}`);
  if (!curl) complain(`this run sends no request that curl can${error && steps.length === 0 ? `: ${error}` : ""}.`);
  return curl;
}

const FORMATS = {
  text: (run: RunResult) => (run.isProse ? proseText(run) : runText(run)),
  json: ({ record }: RunResult) => record.value,
  curl: asCurl,
};

const CALL_FORMATS = {
  text: ({ transcript }: CallResult) => transcriptText(transcript),
  json: ({ record }: CallResult) => record.value,
  curl({ curl }: CallResult) {
    if (!curl) complain("this call sends no request that curl can.");
    return curl;
  },
};

function overrideOf(text: string): Override {
  const at = text.indexOf("=");
  if (at < 1) throw new JobError(`--set takes NAME=VALUE, as in args.id=3, and not \`${text}\`.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

export const previewCommand: Command = {
  name: "preview",
  operand: "FILE",
  doc: "Shows what a tool would do and send. Nothing is sent.",
  example: "tooldef preview book.tool.json --set args.guests=2 --format curl",
  options: {
    scenario: {
      value: "NAME",
      doc: "Takes the values from a scenario beside the file. A call is shown as a transcript.",
    },
    tool: { value: "NAME", doc: "Which tool, in a list or an agent. Without it, an agent's greeting and prompt." },
    set: {
      value: "NAME=VALUE",
      multiple: true,
      doc: "Gives a value, of its argument's type or else as JSON or text. May be repeated.",
    },
    format: formatOption(FORMATS),
  },
  async run([path = ""], values) {
    const format = values.format as keyof typeof FORMATS;
    const params = {
      path,
      tool: values.tool as string | undefined,
      scenario: values.scenario as string | undefined,
      overrides: ((values.set ?? []) as string[]).map(overrideOf),
      needsTool: format === "curl",
    };
    const result = await preview(params, commandLine);
    if (!result) return EXIT.unable;
    if ("transcript" in result) return print(CALL_FORMATS[format](result), format);
    if (!("errors" in result)) return print(FORMATS[format](result), format);
    for (const error of result.errors) inform(findingText(error));
    throw new JobError(`${result.file} cannot be read as a tool, so there is nothing to preview.`);
  },
};
