// A request as a POSIX shell command. Only secrets and credentials become variables, and all else stays text.
import { textIn } from "../model/value";
import type { Hide } from "../text/credentials";
import { bodyPieces, urlPieces } from "./message";
import { sentHeader } from "./request";
import type { Request } from "./run";
import { quoted, ShellVariables } from "./shell";

/** Undefined where a command line has no way to hold the request. */
function curlCommand(request: Request, hide: Hide, variables: ShellVariables): string | undefined {
  const { method, headers, bodyType } = request;
  const body = bodyPieces(request);
  if (textIn(body ?? []).includes("\0")) return undefined;

  // `Name;` is how curl sends an empty header, and `Name:` how it sends none.
  const lines = [...headers].map(([name, { value, pieces }]) =>
    variables.word(String(value).trim() ? [{ text: `${name}: ` }, ...pieces] : [{ text: `${name};` }], name),
  );
  if (body && !sentHeader(request, "content-type"))
    lines.push(quoted(`Content-Type:${bodyType ? ` ${bodyType}` : ""}`));
  const verb = /^[A-Z]+$/.test(hide(method)) ? method : variables.word([{ text: method }], "method");
  const command = [
    `curl --globoff --path-as-is -X ${verb} ${variables.word(urlPieces(request), "url")}`,
    ...lines.map((line) => `-H ${line}`),
    ...(body ? [`--data-raw ${variables.word(body, "body")}`] : []),
  ].join(" \\\n  ");
  return [...variables.takePreamble(), command].join("\n");
}

/** The commands for some requests. Empty if no request can be written as a command. */
export function curlCommands(requests: readonly Request[], hide: Hide): string {
  const variables = new ShellVariables(hide);
  return requests.flatMap((request) => curlCommand(request, hide, variables) ?? []).join("\n\n");
}
