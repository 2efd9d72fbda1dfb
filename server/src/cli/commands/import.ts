import { join } from "node:path";
import {
  counted,
  didYouMean,
  filesOf,
  type Importable,
  type ImportedTool,
  importSource,
  isRefusal,
  MAX_BYTES,
  MAX_SIZE,
  nearest,
  rivalsOf,
} from "#core";
import { absolute, attempt, FileError, isFile, readText, utf8, withReason } from "../../host/files/files";
import { createText, heedSignals } from "../../host/files/write";
import { JobError } from "../../service/job";
import { type Command, EXIT, type Exit } from "../command";
import { table } from "../help";
import { complain, complainOf, inform, print, printAsItIs, printable, secrets, shownPath } from "../terminal";

/** Undefined once it passes the limit. */
async function standardInput(): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_BYTES) return undefined;
    chunks.push(chunk);
  }
  const text = withReason("-", () => utf8.decode(Buffer.concat(chunks)));
  secrets.addText(text);
  return text;
}

async function sourceIn(file: string, platform: string | undefined) {
  const unable = (reason: string) =>
    new JobError(`cannot import ${file === "-" ? "standard input" : file}: ${reason}.`);
  try {
    const text = file === "-" ? await standardInput() : readText(absolute(file));
    if (text === undefined) throw unable(`it is over ${MAX_SIZE}`);
    const source = importSource(text, platform);
    if (isRefusal(source)) throw unable(source.refusal);
    return source;
  } catch (error) {
    throw error instanceof FileError ? unable(error.message) : error;
  }
}

function pick(all: readonly Importable[], wanted: readonly string[]): readonly Importable[] {
  const names = all.flatMap(({ name, id }) => (id ? [name, id] : [name]));
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new JobError(
      `no request is called \`${unknown}\`. ${didYouMean(nearest(unknown, names)) || "--list shows their names."}`,
    );
  return wanted.length === 0 ? all : all.filter(({ name, id }) => wanted.some((each) => each === name || each === id));
}

/** Scenarios are written only beside a tool that is new, since another may not pass them. */
async function writeAll(tools: readonly ImportedTool[], folder: string, skipped: number): Promise<Exit> {
  const written: string[] = [];
  let status: Exit = EXIT.ok;
  let count = 0;
  for (const tool of tools) {
    for (const each of filesOf(tool)) {
      const path = absolute(join(folder, each.name));
      const existing = rivalsOf(path).find(isFile);
      const failure = existing
        ? new FileError(existing, "it exists already, and is left as it is")
        : attempt(() => createText(path, each.text, { flush: false }));
      if (failure) {
        complainOf(failure, "write");
        status = EXIT.unable;
        break;
      }
      written.push(printable(shownPath(path)));
      if (each === tool.file) count++;
    }
    await heedSignals();
  }
  print([...written, `Imported ${counted(count, "tool")}${skipped > 0 ? `, and skipped ${skipped}` : ""}.`].join("\n"));
  return status;
}

export const importCommand: Command = {
  name: "import",
  operand: "FILE",
  doc: "Makes tools of curl, requests as text, or OpenAPI. `-` is standard input.",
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
    list: { doc: "Lists the requests, and makes no tool." },
  },
  async run([file = ""], { to, out, only = [], list }) {
    const source = await sourceIn(file, to as string | undefined);
    const picked = pick(source.importables, only as string[]);
    if (list)
      return print(
        table(picked.map(({ name, id = name, line }) => [name, printable(id === name ? line : `${line}  (${id})`)])),
      );

    const { tools, remarks, skipped } = source.convert(
      picked.map(({ name }) => name),
      out === undefined ? 2 : undefined,
    );
    if (out === undefined && tools.length > 1)
      throw new JobError(
        `there are ${picked.length} requests. Pick one with --only NAME, or write them all with --out FOLDER. --list shows their names.`,
      );
    for (const remark of remarks) inform(printable(remark));
    const [first] = tools;
    if (!first) {
      complain("nothing is left to import.");
      return EXIT.unable;
    }
    if (out !== undefined) return writeAll(tools, String(out), skipped);
    // Its credentials are secrets already, and stars on anything else would break it.
    await printAsItIs([first.file.text]);
    return EXIT.ok;
  },
};
