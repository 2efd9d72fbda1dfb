// Results go to standard output, and all else to standard error.
import { relative } from "node:path";
import { styleText } from "node:util";
import { type FileError, withSlashes } from "../workspace/files";
import { EXIT } from "./command";

export const shownPath = (path: string): string => withSlashes(relative("", path)) || ".";

/** A terminal would act on control characters in a user's text, so each becomes one visible mark. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => (character === "\t" ? " " : "\uFFFD"));

export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function print(text: string): typeof EXIT.ok {
  endProgress();
  // A reader that has had enough, such as `head`, is no fault.
  process.stdout.once("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    complain(`cannot write the result: ${error.message}`);
    process.exitCode = EXIT.unable;
  });
  if (text) process.stdout.write(`${text}\n`);
  return EXIT.ok;
}

export function inform(text: string): void {
  endProgress();
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(`${text}\n`);
}

export const complain = (message: string): void => inform(`tooldef: ${printable(message)}`);

export const complainOf = ({ path, message }: FileError, action = "read"): void =>
  complain(`cannot ${action} ${shownPath(path)}: ${message}.`);

const CLEAR_LINE = "\r\x1b[K";
let nextProgress = Date.now() + 1000;
let showsProgress = false;

/** Shows on a terminal, once a run has passed a second. */
export function progress(what: string, done: number, total?: number): void {
  if (Date.now() < nextProgress || !process.stderr.isTTY) return;
  nextProgress = Date.now() + 100;
  showsProgress = true;
  process.stderr.write(`${CLEAR_LINE}${what} ${done}${total ? ` of ${total}` : ""} files…`);
}

function endProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}
