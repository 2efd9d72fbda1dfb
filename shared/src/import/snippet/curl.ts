// curl commands, as vendors' docs and browsers write them.
import { FORM } from "../../model/request";
import { encode } from "../../run/encoding";
import { AFTER_ROOT_PROMPT, CURL } from "../../text/snippets";
import { tick } from "../../text/words";
import { refuse } from "../request";
import { outsideVariables } from "./blanks";
import { type Option, optionsIn } from "./curl-options";
import { cutAt, type Message, startsAsJson } from "./message";
import { type Command, readCommand } from "./shell";
import { readWindowsCommand } from "./windows";

const DATA = ["data", "data-ascii", "data-raw", "data-binary", "data-urlencode", "json"];
const HEADERS = new Map(Object.entries({ cookie: "Cookie", "user-agent": "User-Agent", referer: "Referer" }));

/** The value of `--data-urlencode`, which is `name=content`, `=content` or `content`. */
function urlEncoded(value: string): string {
  const [name, content] = value.includes("=") ? cutAt(value, "=") : ["", value];
  return (name && `${name}=`) + outsideVariables(content ?? "", (each) => encode(each, "percent"));
}

/**
 * The content of a `--form` field, and the settings after it, such as `;type=text/csv`.
 * Between quotes, a backslash escapes a quote or itself.
 */
function formField(content: string): { text: string; settings: string } {
  const [, quoted, settings = ""] = /^"([^"\\]*(?:\\.[^"\\]*)*)"(;.*|$)/s.exec(content) ?? [];
  if (quoted !== undefined) return { text: quoted.replace(/\\(["\\])/g, "$1"), settings };
  const end = content.search(/; ?(?:type|filename|headers|encoder)=|$/);
  return { text: content.slice(0, end), settings: content.slice(end) };
}

function readsFile({ name, value }: Option): boolean {
  if (name === "form") return /^[^=]*=[@<](?!\w[\w .-]*>)/.test(value);
  if (name === "data-urlencode" || name === "url-query") return /^[^=]*@/.test(value) && !value.includes("=");
  if (name === "cookie") return /^[\w./~-]+$/.test(value);
  return (name === "header" || (DATA.includes(name) && name !== "data-raw")) && value.startsWith("@");
}

function obstacleIn(options: readonly Option[]): string | undefined {
  const upload = options.find(
    (option) => option.name === "upload-file" || (option.name === "form" && readsFile(option)),
  );
  if (upload) return `${tick(upload.flag)} uploads a file, which a tool cannot do`;
  const reader = options.find(readsFile);
  if (reader) return `${tick(reader.flag)} reads a file, which a tool cannot do. Write its content in the command`;
  const impossible = options.find(({ effect }) => effect === "impossible");
  return impossible && `it needs ${tick(impossible.flag)}, and a tool has nothing like it`;
}

/** `Name;` is an empty header, and `Name:` removes a header. */
function headerOf({ name, value }: Option): [name: string, value: string | undefined][] {
  if (name === "oauth2-bearer") return [["Authorization", `Bearer ${value}`]];
  if (name === "range") return [["Range", `bytes=${/^\d+$/.test(value) ? `${value}-` : value}`]];
  const header = HEADERS.get(name);
  if (header) return [[header, value || undefined]];
  if (name !== "header") return [];
  const [key, content] = cutAt(value, ":");
  if (content !== undefined) return [[key.trim(), content.trim() || undefined]];
  return key.endsWith(";")
    ? [[key.slice(0, -1), ""]]
    : refuse("a header of the curl command has no `:` after its name");
}

function messageOf({ words, input }: Command, notes: string[]): Message {
  const options = optionsIn(words).map((option) =>
    input !== undefined && option.value === "@-" && readsFile(option)
      ? { ...option, value: option.name === "data" ? input.replaceAll("\n", "") : input }
      : option,
  );
  const all = (...names: string[]) => options.filter(({ name }) => names.includes(name));
  const last = (name: string) => all(name).at(-1)?.value;
  const has = (name: string) => last(name) !== undefined;
  const [url, another] = all("url");
  if (!url) refuse("the curl command has no URL");
  if (another) refuse("the curl command has more than one URL. If a value has spaces, put it in quotes");

  const data = all(...DATA).map(({ name, value }) => (name === "data-urlencode" ? urlEncoded(value) : value));
  const query = [...all("url-query").map(({ value }) => urlEncoded(value)), ...(has("get") ? data : [])];
  const body = data.length > 0 && !has("get") ? data.join(has("json") ? "" : "&") : undefined;
  const parts = all("form", "form-string").map(({ name, value }) => {
    const [key, content = ""] = cutAt(value, "=");
    const { text, settings } = name === "form" ? formField(content) : { text: content, settings: "" };
    if (!/^(?:; ?type=text\/plain)?$/.test(settings))
      notes.push(`The form's field ${tick(key)} is sent as plain text, without the settings after its ${tick(";")}.`);
    return [key, text] as const;
  });
  if (body !== undefined && parts.length > 0)
    refuse("the curl command has both `--data` and `--form`, which curl refuses");

  for (const { flag, name } of options.filter(({ effect }) => effect === "dropped"))
    notes.push(
      `${tick(flag)} is left out: a tool ${name.startsWith("location") ? "follows no redirect" : "has nothing like it"}.`,
    );
  const headers = options.flatMap(headerOf);
  const lacks = (header: string) => !headers.some(([name]) => name.toLowerCase() === header.toLowerCase());
  if (has("json"))
    for (const name of ["Content-Type", "Accept"].filter(lacks)) headers.push([name, "application/json"]);
  if (body && lacks("Content-Type")) {
    if (startsAsJson(body)) notes.push("The body is sent as JSON, though curl would have called it a form.");
    else headers.push(["Content-Type", FORM]);
  }

  const [address = ""] = url.value.trim().split("#");
  const implied = has("head") ? "HEAD" : body !== undefined || parts.length > 0 ? "POST" : "GET";
  return {
    method: last("request")?.toUpperCase() ?? implied,
    url: [address, ...query.map((pair, index) => (index > 0 || address.includes("?") ? "&" : "?") + pair)].join(""),
    headers: headers.filter((header): header is [string, string] => header[1] !== undefined),
    login: last("user"),
    body,
    parts,
    timeout: Number(last("max-time")) || undefined,
    // These two options together mark a command that a program recorded, as tooldef does for copied curl.
    recorded: has("globoff") && has("path-as-is"),
    obstacle: obstacleIn(options),
    notes,
  };
}

/** With `inComments`, a `#` before `curl` is a root shell's prompt. */
function messagesIn(text: string, inComments: boolean): Message[] {
  const messages: Message[] = [];
  const hasCaret = text.includes("^");
  const start = new RegExp(`^[ \\t]*((?:#|//).*)|(?:^|&&|;)[ \\t]*${CURL}`, "gm");
  /** Finds the next `curl`, and leaves `start` after it. */
  function next(): RegExpExecArray | null {
    let found = start.exec(text);
    while (found?.[1] && !(inComments && AFTER_ROOT_PROMPT.test(found[1]))) found = start.exec(text);
    if (found?.[1]) start.lastIndex = found.index + found[0].indexOf("curl") + "curl".length;
    return found;
  }
  for (let found = next(); found; ) {
    const command = (hasCaret && readWindowsCommand(text, start.lastIndex)) || readCommand(text, start.lastIndex);
    start.lastIndex = command.end;
    found = next();
    const hasMore = /\n[ \t]*[^\s#`]/.test(text.slice(command.end, found?.index));
    messages.push(messageOf(command, hasMore ? ["The lines after the curl command are left out."] : []));
  }
  return messages;
}

/** What follows a command, such as a pipe or a sample of its output, is passed over. So is a command in a comment. */
export function curlMessages(text: string): Message[] {
  const messages = messagesIn(text, false);
  return messages.length > 0 ? messages : messagesIn(text, true);
}
