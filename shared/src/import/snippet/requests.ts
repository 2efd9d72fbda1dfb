// Turns the HTTP messages of a snippet into requests to import, with a placeholder for each blank and credential.

import { groupBy } from "../../collections";
import { FORM } from "../../model/request";
import { valueIn } from "../../model/value";
import type { SnippetKind } from "../../text/snippets";
import { clip, listOf } from "../../text/words";
import type { KnownCredentials } from "../known-credentials";
import { describeName, nameOfRequest, ownerOf, snakeCase } from "../names";
import {
  attempt,
  type Field,
  type ImportedRequest,
  type Note,
  refuse,
  type SourceRequest,
  type Text,
  text,
} from "../request";
import { baseUrl, credentialsOfReply } from "../secrets";
import { BLANK, blanksIn, MARKS } from "./blanks";
import { bodyOf, pairsIn } from "./body";
import { curlMessages } from "./curl";
import { BlankFiller, SourceSecrets } from "./filler";
import { cutAt, type Message } from "./message";
import { textMessages } from "./request-text";

/** Headers that an HTTP client writes itself. */
const TRANSPORT = /^(?:content-length|transfer-encoding|accept-encoding|connection|keep-alive|te|expect|alt-used)$/i;
const BROWSER = /^(?:sec-.*|priority|dnt|upgrade-insecure-requests)$/i;
const HOST = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d*)?$/i;
/** A variable that is set to an address, in a shell or an `.http` file. Other variables are not read, since they may hold credentials. */
const ADDRESS = /^(?:\$ )?(?:export |@)?([\w-]+) ?= ?["']?(https?:\/\/[^\s"'$`]+)["']?$/gm;

interface Address {
  readonly origin: string;
  readonly host: string;
  readonly login?: string;
  readonly path: string;
  readonly query?: string;
}

function addressOf({ url, recorded }: Message): Address {
  const [before, query] = cutAt(cutAt(url, "#")[0], "?");
  const [, scheme, login, host = "", path = ""] = /^(?:([a-z]+):\/\/)?(?:([^/]*)@)?([^/]*)(.*)$/is.exec(before) ?? [];
  if (scheme && !/^https?$/i.test(scheme)) refuse("the URL does not start with `https://` or `http://`");
  const parts = blanksIn(host, "host", recorded);
  // A blank that opens the URL brings the scheme with it.
  const startsWithBlank = !scheme && typeof parts[0] !== "string";
  const sample = parts.map((part) => (typeof part === "string" ? part : "0")).join("");
  if (!startsWithBlank && !(HOST.test(sample) && (scheme || /[.:]|^localhost$/.test(sample))))
    refuse("the URL has no valid host. Write one that is not ASCII in its `xn--` form");
  return {
    origin: startsWithBlank ? host : `${scheme?.toLowerCase() ?? "https"}://${host}`,
    host,
    login,
    path: recorded ? path : path.replace(/%7B([\w-]+)%7D/gi, "{$1}"),
    query,
  };
}

function headersOf(
  message: Message,
  { host, login = message.login }: Address,
  filler: BlankFiller,
  note: Note,
): Field[] {
  const written = [...groupBy(message.headers, ([name]) => name.toLowerCase())];
  const browser = message.recorded ? [] : written.map(([name]) => name).filter((name) => BROWSER.test(name));
  if (browser.length > 0) note(`The browser's own headers are left out: ${listOf(browser, "and", 4)}.`);
  const headers = written.flatMap(([key, pairs]): Field[] => {
    const name = filler.name(pairs[0]?.[0] ?? "");
    const value = pairs.map(([, each]) => each).join(key === "cookie" ? "; " : ", ");
    const isImplied = TRANSPORT.test(key) || BROWSER.test(key) || (key === "host" && value === host);
    // The boundary of a multipart body is not known yet.
    if ((isImplied && !message.recorded) || (key === "content-type" && message.parts?.length)) return [];
    return [{ name, value: filler.header(name, value) }];
  });
  const isOverridden = login === undefined || written.some(([name]) => name === "authorization");
  return isOverridden ? headers : [{ name: "Authorization", value: filler.basic(login) }, ...headers];
}

function requestOf(message: Message, address: Address, filler: BlankFiller, note: Note): ImportedRequest {
  const { method, timeout, recorded } = message;
  if (message.obstacle) refuse(message.obstacle);
  message.notes?.forEach(note);
  const headers = headersOf(message, address, filler, note);
  const body = bodyOf(message, filler, note);
  if (body && method === "GET" && !recorded)
    refuse("it is a GET with a body, which servers drop. Make it a POST, or use the query");
  if (body?.kind === "form" && !headers.some(({ name }) => name.toLowerCase() === "content-type"))
    headers.push({ name: "Content-Type", value: text(FORM) });
  const origin = address.origin ? filler.text(address.origin, "host") : text(baseUrl("the API's address"));
  const [path, query] = [filler.text(address.path, "path"), pairsIn(address.query, filler)];
  return { method, origin, path, query, headers, body, timeout, recorded };
}

const shown = ({ parts }: Text) => parts.map((part) => (typeof part === "string" ? part : `{${part.name}}`)).join("");

/** A first reading, which only finds the message's credentials. Its parts are read apart, since each may be refused. */
function learnCredentials(message: Message, address: Address, filler: BlankFiller): void {
  attempt(() => headersOf(message, address, filler, () => {}));
  attempt(() => pairsIn(address.query, filler));
  attempt(() => bodyOf(message, filler, () => {}));
}

function listed(message: Message, address: Address, filler: BlankFiller, known: KnownCredentials): SourceRequest {
  const { reply } = message;
  const id = message.name && !known.areIn(message.name) ? message.name : undefined;
  const host = shown(filler.text(address.host, "host"));
  const path = shown(filler.text(address.path, "path"));
  const name = snakeCase(id ?? "") || nameOfRequest(message.method, path, ownerOf(host));
  const said = message.description && shown(filler.text(message.description, "value"));
  return {
    name,
    id,
    line: clip(`${message.method} ${host}${path}`, 200),
    description: said || `${describeName(name)}${/^[\w.-]+\.[a-z]+$/i.test(host) ? ` at ${host}` : ""}.`,
    read: (note) => ({
      ...requestOf(message, address, filler, note),
      sampleReply:
        reply?.json && reply.status < 300
          ? { status: reply.status, body: known.cleaned(valueIn(reply.json)) }
          : undefined,
    }),
  };
}

/** Tokens that start with one of `roots` are the platform's own, and stay as they are. */
export function snippetRequests(source: string, kind: SnippetKind, roots: readonly string[]): SourceRequest[] {
  if (MARKS.test(source)) refuse("it holds a Unicode noncharacter, so it is not text");
  const lines = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const secrets = new SourceSecrets();
  const addresses = new Map([...lines.matchAll(ADDRESS)].map(([, name, address]) => [name, address]));
  const requests = (kind === "curl command" ? curlMessages : textMessages)(lines).map((message) => {
    const url = message.url.replace(
      new RegExp(`^(?:${BLANK})`, "u"),
      (opening) => addresses.get(/[\w-]+/.exec(opening)?.[0]) ?? opening,
    );
    const address = addressOf({ ...message, url });
    return { message, address, filler: new BlankFiller(secrets, ownerOf(address.host), roots, message.recorded) };
  });

  // Every credential is known before any request is written, since an earlier request may repeat it.
  for (const { message, address, filler } of requests) learnCredentials(message, address, filler);
  for (const { headers, body, json } of requests.flatMap(({ message }) => message.reply ?? [])) {
    if (json) secrets.known.addFromJson(json);
    for (const [name, value] of credentialsOfReply(headers, json ? "" : body)) secrets.known.add(value, name);
  }
  secrets.known.addFromText(lines);
  return requests.map(({ message, address, filler }) => listed(message, address, filler, secrets.known));
}
