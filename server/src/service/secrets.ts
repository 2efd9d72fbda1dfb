import { Dictionary, Hider, isCredentialName, jsonText, remembering, starredOut, type Value } from "#core";

/** A count or a line number has fewer digits, and needs no search. */
const SHORTEST_NUMBER = 8;
const SHORT_WORD = /^[A-Za-z]{0,11}$/;

/** A result has the same few keys many times. */
const isCredentialKey = remembering(isCredentialName);

/** In JSON: an escape, a quote, a word or a number, or a run of anything else. */
const JSON_PART = /\\u.{4}|\\.|"|[\w.+-]+|[^"\\\w.+-]+/gs;

/** Copies the stars of `hidden` into `json` and keeps it valid: an escape is starred whole, and a number becomes a string. */
function keptValid(json: string, hidden: string): string {
  let isInString = false;
  return json.replace(JSON_PART, (part: string, at: number) => {
    const starred = hidden.slice(at, at + part.length);
    if (part === '"') isInString = !isInString;
    if (part === '"' || starred === part) return part;
    if (isInString) return part.startsWith("\\") ? "*".repeat(part.length) : starred;
    return /^-?\d/.test(part) ? `"${starred}"` : part;
  });
}

/** Part of a result that must reach the user unchanged, credentials included, such as an exported tool. */
export class Verbatim<T> {
  constructor(readonly value: T) {}
}

/** The credentials that a job has come across. Its files are searched only once there is some text to clean. */
export class Secrets {
  private readonly hider = new Hider();
  private readonly unsearched: string[] = [];
  private readonly values = new Dictionary();

  addText(text: string): void {
    this.unsearched.push(text);
  }

  addValue(value: string): void {
    this.values.add(value);
    // As part of a text, the value is also recognised when it is encoded or cut short.
    this.addText(JSON.stringify({ api_key: value }));
  }

  /** The text keeps its length, so that offsets into it hold. */
  hide(text: string): string {
    return starredOut(this.hideLong(text), this.values.spansIn(text));
  }

  /** Hides all but the short values from `addValue`, which may be part of a field's name by chance. */
  private hideLong(text: string): string {
    // The hider never stars out a short word by itself, so a result with no text in it needs no search of the files.
    if (SHORT_WORD.test(text)) return text;
    for (const source of this.unsearched.splice(0)) this.hider.learn(source);
    return this.hider.hide(text);
  }

  /** The same data (text, numbers, lists, maps and plain objects), with every credential starred out. */
  clean<T>(data: T): T {
    return this.cleanValue(data) as T;
  }

  private cleanValue(value: unknown, key?: string): unknown {
    if (this.unsearched.length === 0 && this.hider.isEmpty && this.values.isEmpty) return value;
    if (typeof value === "string") return this.hideUnder(key, value);
    if (typeof value === "number" && String(value).length >= SHORTEST_NUMBER) {
      const hidden = this.hide(String(value));
      return hidden === String(value) ? value : hidden;
    }
    if (Array.isArray(value)) return value.map((item) => this.cleanValue(item));
    if (value instanceof Map) return new Map([...value].map((entry) => this.cleanEntry(entry)));
    if (typeof value !== "object" || value === null || value instanceof Verbatim) return value;
    return Object.fromEntries(Object.entries(value).map((entry) => this.cleanEntry(entry)));
  }

  private cleanEntry([key, value]: [unknown, unknown]): [unknown, unknown] {
    if (typeof key !== "string") return [key, this.cleanValue(value)];
    return [this.hideLong(key), this.cleanValue(value, key)];
  }

  /** A short password could be any word, and is recognised only after a name such as `password`. */
  private hideUnder(key: string | undefined, text: string): string {
    const hidden = this.hide(text);
    if (key === undefined || !isCredentialKey(key)) return hidden;
    const label = `${JSON.stringify(key)}: "`;
    return this.hide(`${label}${hidden}"`).slice(label.length, -1);
  }

  /** A run's value as JSON text for a result. `clean` could break the JSON, or change how a number is spelt. */
  cleanJson(value: Value): Verbatim<string> {
    const json = jsonText(value, "  ");
    const hidden = this.hide(json);
    return new Verbatim(hidden === json ? json : keptValid(json, hidden));
  }
}
