// Annotations, which CI shows beside the lines of a pull request. CI wants paths relative to the repository, wherever a
// step runs.
import { posix, relative } from "node:path";
import { isInside, once, relativeTo } from "#core";
import { absolute, repositoryOf, withSlashes } from "../../host/files/files";
import type { Position } from "../../service/findings";
import type { Unreadable } from "../../service/targets";
import { printable } from "../terminal";

/** A checkout that was made without git has no `.git`. */
const checkout = once(() => repositoryOf(absolute(".")) ?? absolute(process.env.GITHUB_WORKSPACE ?? "."));

/** `file` is absolute, or relative to the working directory. */
export function repositoryPath(file: string): string {
  const path = absolute(file);
  const top = isInside(checkout(), path) ? checkout() : repositoryOf(posix.dirname(path));
  return top === undefined ? withSlashes(relative("", path)) : relativeTo(top, path) || ".";
}

export interface Annotation {
  readonly level: "error" | "warning" | "notice";
  readonly file: string;
  readonly title: string;
  readonly message: string;
  readonly start?: Position;
  readonly end?: Position;
}

/**
 * In a workflow command, a line break would start another command, and in a property a colon or a comma would end the
 * value.
 */
const escaped = (text: string, special: RegExp) =>
  text.replace(/[^\r\n]+/g, printable).replace(special, encodeURIComponent);

/** A workflow command of GitHub Actions. The log shows only the message, so the message repeats the place. */
export function annotation({ level, file, title, message, start, end = start }: Annotation): string {
  const path = repositoryPath(file);
  const columns = start?.line === end?.line && { col: start?.column, endColumn: end?.column };
  const properties = Object.entries({ file: path, line: start?.line, endLine: end?.line, ...columns, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  const place = start ? `${path}:${start.line}:${start.column}` : path;
  return `::${level} ${properties.join(",")}::${escaped(`${place}: ${message}`, /[%\r\n]/g)}`;
}

export const unreadableMessage = ({ reason }: Unreadable): string => `This cannot be read: ${reason}.`;

export const unreadableAnnotation = (error: Unreadable): string =>
  annotation({ level: "error", file: error.file, title: "unreadable", message: unreadableMessage(error) });
