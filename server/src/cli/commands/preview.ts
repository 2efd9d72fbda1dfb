import { type CallResult, preview, type ToolResult } from "../../service/preview";
import { type Command, EXIT, formatOption } from "../command";
import { proseText, runText, transcriptText } from "../output/run";
import { refuseNotRunnable, runParamsOf, SET_OPTION } from "../run-options";
import { commandLine, complain, print } from "../terminal";

function asCurl({ steps, curl, error }: ToolResult): string {
  for (const step of steps) if (step.error !== undefined) complain(`step ${step.path} fails: ${step.error}`);
  if (!curl) complain(`this run sends no request that curl can${error && steps.length === 0 ? `: ${error}` : ""}.`);
  return curl;
}

const FORMATS = {
  text: (run: ToolResult) => (run.isProse ? proseText(run) : runText(run)),
  json: ({ record }: ToolResult) => record.value,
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
    set: SET_OPTION,
    format: formatOption(FORMATS),
  },
  async run([path = ""], values) {
    const format = values.format as keyof typeof FORMATS;
    const result = await preview({ ...runParamsOf(path, values), needsTool: format === "curl" }, commandLine);
    if (!result) return EXIT.unable;
    if ("transcript" in result) return print(CALL_FORMATS[format](result), format);
    return "errors" in result ? refuseNotRunnable(result, "preview") : print(FORMATS[format](result), format);
  },
};
