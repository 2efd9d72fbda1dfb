import { counted, isRefusal, MAX_BYTES, MAX_SIZE, type Refusal, type WithheldArgument } from "#core";
import { attempt, FileError, utf8, withReason } from "../../host/files/files";
import { JobError } from "../../service/job";
import { type Command, EXIT } from "../command";
import { table } from "../help";
import { commandLine, complain, inform, print, printable, printJsonChunks } from "../terminal";

async function standardInput(): Promise<{ text: string } | Refusal> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_BYTES) return { refusal: `it is over ${MAX_SIZE}` };
    chunks.push(chunk);
  }
  const text = attempt(() => withReason("-", () => utf8.decode(Buffer.concat(chunks))));
  return text instanceof FileError ? { refusal: text.message } : { text };
}

function filled(setting: string): WithheldArgument {
  // The name of a filter may end in `<=` or `>=`.
  const [, name, fill] = /^([^=]+(?:(?<=[<>])=(?==))?)=(.*)$/s.exec(setting) ?? [];
  if (name === undefined) throw new JobError("--fill takes NAME=TEXT, such as --fill AccountSid={{vars.account}}.");
  return { name, fill };
}

export const importCommand: Command = {
  name: "import",
  operand: "FILE",
  doc: "Makes tools of curl, requests as text, OpenAPI or Swagger. `-` is standard input.",
  example: "tooldef import openapi.yaml --only createBooking --out tools",
  options: {
    to: {
      value: "talqing|shukai",
      doc: "The platform. Left out, it is Talqing, unless the text has Shukai's placeholders.",
    },
    out: { value: "FOLDER", doc: "Writes each tool to a new file there. Without it, one tool is printed." },
    only: {
      value: "NAME",
      multiple: true,
      doc: "Takes only this request, by its tool's name or `operationId`. It can be repeated.",
    },
    fill: {
      value: "NAME=TEXT",
      multiple: true,
      doc: "Gives a parameter a value, so that the model is not asked for it. It can be repeated.",
    },
    "required-only": { doc: "Leaves out the arguments that are optional." },
    list: { doc: "Lists the requests, and makes no tool." },
  },
  async run([file = ""], { to, out, only = [], fill = [], list, "required-only": requiredOnly }) {
    function accepted<T extends object>(result: T | Refusal): T {
      if (!isRefusal(result)) return result;
      const reason = result.refusal.replace(/[^?]$/, "$&.");
      throw new JobError(`cannot import ${file === "-" ? "standard input" : file}: ${reason}`);
    }
    if (/^https?:\/\//i.test(file))
      throw new JobError("import downloads nothing. Save the description as a file first.");
    const withheld = (fill as string[]).map(filled);
    const input = file === "-" ? accepted(await standardInput()) : { file };
    const source = { ...input, platform: to as string | undefined, names: only as string[] };
    const { importTools, listImportables } = await import("../../service/import");
    if (list) {
      const { requests } = accepted(await listImportables(source, commandLine));
      return print(
        table(requests.map(({ name, id = name, line }) => [name, printable(id === name ? line : `${line}  (${id})`)])),
      );
    }

    const folder = out as string | undefined;
    const params = { ...source, withheld, requiredOnly: requiredOnly === true, folder, onlyOne: folder === undefined };
    const { tools, remarks, skipped, written, toolsWritten, incomplete } = accepted(
      await importTools(params, commandLine),
    );
    for (const remark of remarks) inform(printable(remark));
    const [first] = tools.value;
    if (!first) {
      complain("nothing is left to import.");
      return EXIT.unable;
    }
    if (folder === undefined) await printJsonChunks([first.file.text]);
    else {
      const summary = `Imported ${counted(toolsWritten, "tool")}${skipped > 0 ? `, and skipped ${skipped}` : ""}.`;
      print([...written.map(printable), summary].join("\n"));
    }
    return incomplete ? EXIT.unable : EXIT.ok;
  },
};
