// All that a command prints leaves here, without its credentials. Results go to standard output, all else to standard error.
import { fstatSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { styleText } from "node:util";
import { type Hide, once } from "#core";
import { attempt, FileError, onRead, withReason, withSlashes } from "../host/files/files";
import { type Caller, JobError, type Progress } from "../service/job";
import { Secrets } from "../service/secrets";
import { EXIT } from "./command";
import { inert, syntaxOf } from "./inert";

/** It knows every file that is read. Give it any other text or value that may hold a credential. */
export const secrets = new Secrets();
onRead((text) => secrets.addText(text));

/** For text that is about to be cut or split, after which a credential might not be known any more. */
export const hide: Hide = (text) => secrets.hide(text);

export const shownPath = (path: string): string => withSlashes(relative("", path)) || ".";

/** A user's text, fit to show. A terminal would act on control characters, so each becomes one visible mark. */
export const printable = (text: string): string =>
  hide(text).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => (character === "\t" ? " " : "\uFFFD"));

export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Node's stream for a file takes a write that a full disk has cut short for a whole one. */
const goesToFile = once(() => {
  const stats = fstatSync(1);
  return !stats.isFIFO() && !stats.isSocket() && !process.stdout.isTTY;
});

const stream = once(() =>
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has had enough, such as `head`, is no fault.
    if (error.code === "EPIPE") return;
    complain(`cannot write the result: ${error.message}.`);
    process.once("exit", () => process.exit(EXIT.unable));
  }),
);

/** Resolves once the text has gone out, or cannot. */
function write(text: string): Promise<unknown> {
  endProgress();
  if (!goesToFile()) return new Promise((resolve) => stream().write(text, resolve));
  const error = attempt(() => withReason("", () => writeFileSync(1, text)));
  if (error instanceof FileError) throw new JobError(`cannot write the result: ${error.message}.`);
  return Promise.resolve();
}

/** Prints a result. `format` is the command's `--format`, which says how to escape what CI would obey. */
export function print(text: string, format = "text"): typeof EXIT.ok {
  void write(text && `${inert(secrets.hideInResult(text), syntaxOf(format))}\n`);
  return EXIT.ok;
}

/** The one way round the hiding: for `export`, for a tool that `import` has taken the credentials out of, and for text that has nothing of the user's in it. */
export async function printAsItIs(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (await write(inert(chunk, "json"))) return;
}

const errorStream = once(() => process.stderr.on("error", () => {}));

export function inform(text: string): void {
  endProgress();
  errorStream().write(`${inert(hide(text), "text")}\n`);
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

export const complainOf = ({ path, message }: FileError, action = "read"): void =>
  complain(`cannot ${action} ${shownPath(path)}: ${message}.`);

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

export const progress = (verb: string, done: number, total?: number, noun = "files"): void =>
  showProgress({ verb, done, total, noun });

/** What a command passes to its job. */
export const commandLine: Caller = { progress: showProgress, note: complain };

function endProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}
