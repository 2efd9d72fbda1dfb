// Requests as text: a line with the method and URL, then headers, then a body. `.http` files are of this kind.
import type { Header } from "../../model/request";
import { isBroken, parse } from "../../syntax/parse";
import { REQUEST_LINE } from "../../text/snippets";
import { headerIn, type Message } from "./message";

const START = new RegExp(`^\\s*${REQUEST_LINE}(.*)`);
const HEADER = /^\s*([\w!#$%&*+.^|~-]+):(?!\/\/)(.*)$/;
const COMMENT = /^\s*(?:#+|\/\/)(.*)/;
const STATUS = /^\s*HTTP\/[\d.]+ (\d{3})/;
const VARIABLE = /^@[\w-]+ ?=/;
/** Ends a request, with or without another after it. */
const SEPARATOR = /^\s*(?:###|```)/;

/** Takes the headers off the start of some lines. What is left is the body, with or without a blank line before it. */
function headersAndBody(lines: readonly string[]): [Header[], string] {
  const headers: Header[] = [];
  let count = 0;
  for (const line of lines) {
    const [, name, value = ""] = COMMENT.test(line) ? [] : (HEADER.exec(line) ?? []);
    if (name) headers.push([name, value.trim()]);
    else if (!COMMENT.test(line)) break;
    count++;
  }
  // Comments and variables after the body are no part of it.
  const last = lines.findLastIndex((line) => line.trim() && !COMMENT.test(line) && !VARIABLE.test(line));
  return [
    headers,
    lines
      .slice(count, last + 1)
      .join("\n")
      .trim(),
  ];
}

function replyIn([first = "", ...rest]: readonly string[]): Message["reply"] {
  const status = Number(STATUS.exec(first)?.[1]);
  const [headers, body] = headersAndBody(rest);
  const syntax = parse(body);
  return status ? { status, headers, body, json: isBroken(syntax) ? undefined : syntax.root } : undefined;
}

/** `above` are the lines between the request before and this one. */
function messageOf([first = "", ...lines]: readonly string[], above: readonly string[]): Message {
  const [, method = "", target = ""] = START.exec(first) ?? [];
  const continued = lines.findIndex((line) => !/^\s*[?&]/.test(line));
  const query = lines.splice(0, continued < 0 ? lines.length : continued);
  const url = [target, ...query]
    .map((each) =>
      each
        .trim()
        .replace(/\sHTTP\/[\d.]+$/, "")
        .trim(),
    )
    .join("");
  const answered = lines.findIndex((line) => STATUS.test(line));
  const reply = answered < 0 ? [] : lines.splice(answered);
  const [headers, body] = headersAndBody(lines);
  const host = url.startsWith("/") ? headerIn(headers, "host") : undefined;
  const comments = above.flatMap((line) => COMMENT.exec(line)?.[1]?.trim() || []);
  return {
    method,
    url: host ? `https://${host}${url}` : url,
    headers,
    body: body || undefined,
    obstacle: /^<@? +\S/.test(body) ? "its body is read from a file, which a tool cannot do" : undefined,
    name: comments.map((comment) => /^@name[ =]+(\S+)/.exec(comment)?.[1]).findLast(Boolean),
    description: comments.findLast((comment) => !comment.startsWith("@")),
    reply: replyIn(reply),
  };
}

export function textMessages(text: string): Message[] {
  const lines = text.split("\n");
  const starts = lines.flatMap((line, index) => (START.test(line) ? [index] : []));
  let above = lines.slice(0, starts[0]);
  return starts.map((start, index) => {
    const next = starts[index + 1];
    const block = lines.slice(start, next);
    const separator = block.findIndex((line) => SEPARATOR.test(line));
    // Comments just above the next request describe the next request.
    const lastOwn = block.findLastIndex((line) => line.trim() && !(next && COMMENT.test(line)));
    const end = separator < 0 ? lastOwn + 1 : separator;
    const message = messageOf(block.slice(0, end), above);
    above = block.slice(end);
    return message;
  });
}
