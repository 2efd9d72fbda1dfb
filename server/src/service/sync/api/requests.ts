// One request to Talqing's API: its retries, and its errors in words that are safe to show.
import { setTimeout } from "node:timers/promises";
import { clip, dig, type Fields, isFields, jsonText, listIn, textAt, type Value, valueOfJson } from "#core";
import { exchange, type Incoming, NoReply } from "../../../host/network";
import type { Job } from "../../job";
import { Declined, Stop } from "../report";
import type { Connection } from "./connection";

export interface ApiRequest {
  readonly method: "GET" | "POST" | "PATCH";
  readonly path: string;
  readonly body?: Value;
  /** A write is never sent twice. */
  readonly isWrite?: boolean;
}

const MOST_BYTES = 64 * 1024 * 1024;
const TEMPORARY = [429, 502, 503];
/** The seconds to wait before each further try of a read. */
const PAUSES = [0.25, 0.5, 1, 2];
const LONGEST_PAUSE = 15;

/** A key shorter than this would match ordinary words in files, so it is hidden only in the server's messages. */
const SHORTEST_KEY = 8;
const SHORTEST_HINT = 3;
const HINT_FIELD = /(value_hint\\*["']?\s*[:=]\s*\\*["'])[^"'\\]*/g;

export const asText = (value: Value): string => (typeof value === "string" ? value : jsonText(value));

export class Requests {
  private readonly hints: string[] = [];
  private hasHeardBack = false;

  constructor(
    private readonly job: Job,
    readonly connection: Connection,
  ) {
    if (connection.key.length < SHORTEST_KEY) this.addHint(connection.key);
    else job.secrets.addValue(connection.key);
  }

  /** Whether any text in a value, or the name of any of its fields, spells out the API key. */
  holdsKey(value: Value): boolean {
    const { key } = this.connection;
    const encoded = encodeURIComponent(key);
    function holds(each: Value): boolean {
      if (typeof each === "string") return each.includes(key) || each.includes(encoded);
      return (isFields(each) ? [...each.keys(), ...each.values()] : (listIn(each) ?? [])).some(holds);
    }
    return key.length >= SHORTEST_KEY && holds(value);
  }

  /** A secret's hint is the end of its value, so it is hidden in the server's messages. */
  addHint(hint: string): void {
    const end = hint.replace(/^[^\p{L}\p{N}]+/u, "");
    if (end.length >= SHORTEST_HINT) this.hints.push(end);
  }

  /** Hides credentials and hints in a message from the server. */
  hide(text: string): string {
    const hidden = this.hints.reduce((rest, hint) => rest.replaceAll(hint, "***"), this.job.hide(text));
    return hidden.replace(HINT_FIELD, "$1***");
  }

  async send(request: ApiRequest): Promise<Fields> {
    const { address, names } = this.connection;
    for (let tries = 0; ; tries++) {
      const { status, headers, text } = await this.exchange(request);
      const answered = `${address} answered ${status} to ${request.method} ${request.path}`;
      if (status >= 300 && status < 400)
        throw new Stop(
          "address",
          `${answered}. A redirect is never followed, so set ${names.address} to the API itself.`,
        );
      const answer = valueOfJson(text);
      if (status < 300) {
        if (isFields(answer)) return answer;
        throw new Stop("address", `${answered}, but not with a JSON object. Is that the address of Talqing's API?`);
      }

      const words = this.reasonIn(answer, text);
      if (status === 401) throw new Stop("key", `Talqing refused ${names.key} (401): ${words}`);
      if (status === 403) throw new Stop("key", `${names.key} may not do this (403): ${words}`);
      if (request.isWrite || !TEMPORARY.includes(status))
        throw new Declined(status, `Talqing answered ${status}: ${words}`);
      const pause = PAUSES[tries];
      if (pause === undefined) throw new Stop("other", `${answered}, ${tries + 1} times over: ${words}`);
      const seconds = Math.min(Math.max(Number(headers.get("retry-after")) || 0, pause), LONGEST_PAUSE);
      if (seconds >= 1) this.job.note(`Talqing answered ${status}. Trying again in ${seconds} s.`);
      await setTimeout(seconds * 1000);
    }
  }

  /** The message of an error reply. Credentials are hidden before it is cut short, which could leave half a key. */
  private reasonIn(answer: Value | undefined, text: string): string {
    const detail = dig(answer, ["detail"]);
    const errors = (listIn(dig(detail, ["errors"])) ?? []).map(asText);
    const message = textAt(detail, "message") ?? (detail ? asText(detail) : answer ? asText(answer) : text);
    const lines = [...new Set([message.trim() || "no reason given", ...errors])];
    return lines.map((line) => clip(this.hide(line).replace(/\s+/g, " "), 2000)).join("\n");
  }

  private async exchange({ method, path, body, isWrite }: ApiRequest): Promise<Incoming> {
    const { address, key, seconds } = this.connection;
    const headers = Object.entries({
      authorization: `Bearer ${key}`,
      accept: "application/json",
      ...(body !== undefined && { "content-type": "application/json" }),
    });
    try {
      const sending = { repeatable: !isWrite, body: body === undefined ? undefined : jsonText(body) };
      const limits = { seconds, mostBytes: MOST_BYTES, signal: this.job.host.signal };
      const reply = await exchange({ method, url: address + path, headers, ...sending, ...limits });
      this.hasHeardBack = true;
      return reply;
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      const advice = isWrite ? " It may have gone through. Run this again: nothing is made twice." : "";
      const message = `no answer from ${address} to ${method} ${path}: ${error.message}.${advice}`;
      throw new Stop(this.hasHeardBack ? "other" : "address", message);
    }
  }
}
