import { clip, counted, type Row } from "#core";
import { JobError } from "../../service/job";
import type { SendResult } from "../../service/send";
import { type Command, EXIT } from "../command";
import { rowLines, runText } from "../output/run";
import { refuseNotRunnable, runParamsOf, SET_OPTION } from "../run-options";
import { commandLine, complain, confirm, inform, print, printable, styled } from "../terminal";

const requestLine = ({ step, method, url }: SendResult["sent"][number]) => `  ${step} ${printable(`${method} ${url}`)}`;

const MOST_REPLY_LINES = 40;

function replyLines(reply: string): string[] {
  const lines = reply ? reply.split(/\r?\n/) : [];
  const shown = lines.slice(0, MOST_REPLY_LINES).map((line) => printable(clip(line, 200)));
  if (lines.length > shown.length)
    shown.push(`… and ${counted(lines.length - shown.length, "more line")}, which --save keeps`);
  return shown.map((line) => `    ${styled("gray", line)}`);
}

function sentText({ sent }: SendResult): string[] {
  const lines = sent.flatMap((each) => [
    `${requestLine(each)}: ${printable(each.error ?? String(each.status))}, in ${each.milliseconds} ms`,
    ...replyLines(each.reply),
  ]);
  const disagreements = sent
    .filter((each) => each.disagreements.length > 0)
    .flatMap((each) => [requestLine(each), ...each.disagreements.map((sentence) => `    ${printable(sentence)}`)]);
  const heading = styled("red", "The API disagrees with the scenario:");
  return [
    [`Sent ${counted(sent.length, "request")}${sent.length > 0 ? ":" : "."}`, ...lines].join("\n"),
    ...(disagreements.length > 0 ? [[heading, ...disagreements].join("\n")] : []),
  ];
}

function ask(request: readonly Row[]): Promise<boolean | undefined> {
  inform(rowLines(request).join("\n"));
  return confirm("Send this request?");
}

export const sendCommand: Command = {
  name: "send",
  operand: "FILE",
  doc: "Runs a tool with real requests, from this machine. The secret NAME comes from SECRET_NAME.",
  example: 'tooldef send book.tool.json --set args.guests=2 --save "books a table"',
  options: {
    scenario: { value: "NAME", doc: "Takes the values from a scenario, and compares the real replies with its own." },
    tool: { value: "NAME", doc: "Which tool, in a list or an agent." },
    set: SET_OPTION,
    save: { value: "NAME", doc: "Writes the run as a new scenario, with the real replies." },
    yes: { doc: "Sends without asking." },
  },
  async run([path = ""], values) {
    const save = values.save as string | undefined;
    const { send } = await import("../../service/send");
    const params = { ...runParamsOf(path, values), save, environment: process.env };
    const result = await send({ ...params, confirm: values.yes ? async () => true : ask }, commandLine);
    if (!result) return EXIT.unable;
    if ("errors" in result) return refuseNotRunnable(result, "send");
    const { run, stopped, sent, savedIn } = result;
    if (!run && sent.length === 0) throw new JobError(`nothing was sent: ${stopped}.`);

    const saved =
      savedIn &&
      `Saved in ${printable(savedIn)}. Real replies may hold personal data, so read it before you commit it.`;
    print([...(run ? [runText(run)] : []), ...sentText(result), ...(saved ? [saved] : [])].join("\n\n"));
    if (!run) complain(`the run was stopped before its next request: ${stopped}.`);
    if (!run || (save !== undefined && !savedIn)) return EXIT.unable;
    return run.ok && sent.every(({ disagreements }) => disagreements.length === 0) ? EXIT.ok : EXIT.failed;
  },
};
