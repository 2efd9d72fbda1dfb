// All that a command prints leaves here. Results go to standard output, and all else to standard error.
import { fstatSync, writeSync } from "node:fs";
import { styleText } from "node:util";
import { once } from "#core";
import { reasonOf } from "../host/files/files";
import { type Caller, JobError, type Progress } from "../service/job";
import { EXIT, type Exit } from "./command";
import { inert, syntaxOf } from "./inert";

/** A user's text, fit to show. A terminal would act on control characters, so each becomes one visible mark. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => (character === "\t" ? " " : "\uFFFD"));

/** Node takes a tenth of a short run to set up `process.stdout`, so that is left alone where it can be. */
const isTerminal = once(() => fstatSync(1).isCharacterDevice() && process.stdout.isTTY);

export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return isTerminal() && process.stdout.hasColors() ? styleText(style, text) : text;
}

let stream: NodeJS.WriteStream | undefined;

/** Resolves once the bytes have gone out, to an error if they cannot. */
function writeToStream(bytes: Buffer): Promise<unknown> {
  stream ??= process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    complain(`cannot write the result: ${error.message}.`);
    process.once("exit", () => process.exit(EXIT.unable));
  });
  return new Promise((resolve) => stream?.write(bytes, resolve));
}

/** Resolves once the text has gone out, to an error if it cannot. */
function write(text: string): Promise<unknown> {
  endProgress();
  let rest = Buffer.from(text);
  if (stream || isTerminal()) return writeToStream(rest);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
    return Promise.resolve();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A reader that has had enough, such as `head`, is no fault.
    if (code === "EPIPE" || code === "EOF") return Promise.resolve(error);
    // The pipe is full, and only the stream can wait for it.
    if (code === "EAGAIN") return writeToStream(rest);
    throw new JobError(`cannot write the result: ${reasonOf(error)}.`);
  }
}

/** Prints a result. `format` is the command's `--format`, which says how to escape what CI would obey. */
export function print(text: string, format = "text"): typeof EXIT.ok {
  void write(text && `${inert(text, syntaxOf(format))}\n`);
  return EXIT.ok;
}

/** Prints JSON that may be too large to hold at once. It adds no line break. */
export async function printJsonChunks(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (await write(inert(chunk, "json"))) return;
}

let errorStream: NodeJS.WriteStream | undefined;

export function inform(text: string): void {
  endProgress();
  errorStream ??= process.stderr.on("error", () => {});
  errorStream.write(`${inert(text, "text")}\n`);
}

/** Ends the process at once if no output is on its way. Left to itself, Node would first tidy its memory. */
export function exit(status: Exit): void {
  process.exitCode = status;
  if (!stream?.writableLength && !errorStream?.writableLength && !stream?.errored) process.exit();
}

/** Asks a question that takes yes or no. Undefined if there is no terminal to ask on. */
export async function confirm(question: string): Promise<boolean | undefined> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  endProgress();
  const { createInterface } = await import("node:readline");
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D close the reader, and count as no.
  const answer = await new Promise<string>((resolve) =>
    reader.once("close", () => resolve("")).question(`${question} [y/N] `, resolve),
  );
  reader.close();
  return /^\s*y(?:es)?\s*$/i.test(answer);
}

export const complain = (message: string): void => inform(`tooldef: ${printable(message)}`);

const CLEAR_LINE = "\r\x1b[K";
let nextProgress = Date.now() + 1000;
let showsProgress = false;

/** Shows on a terminal, once a run has passed a second. */
function showProgress({ verb, done, total, noun }: Progress): void {
  if (Date.now() < nextProgress || !process.stderr.isTTY) return;
  nextProgress = Date.now() + 100;
  showsProgress = true;
  process.stderr.write(`${CLEAR_LINE}${verb} ${done}${total ? ` of ${total}` : ""} ${noun}…`);
}

/** What a command passes to its job. */
export const commandLine: Caller = { progress: showProgress, note: complain };

function endProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}
