// What sync says as it goes, and the exit status that this adds up to.
import { counted } from "#core";
import { EXIT, type Exit } from "../cli/command";
import { hide, inform, print, printable, secrets } from "../cli/terminal";

/** A shorter key would be found in ordinary words, so it is looked for only in a server's. */
const SHORTEST_KEY = 8;
const SHORTEST_HINT = 3;

const HINT_FIELD = /(value_hint\\*["']?\s*[:=]\s*\\*["'])[^"'\\]*/g;

/** A further line is an entry of a list, so that a server's words never start one, as a command to CI does. */
const lines = (text: string) => text.split("\n").map(printable).join("\n  - ");

export class SyncReport {
  status: Exit = EXIT.ok;

  private readonly hints: string[] = [];
  private readonly counts = new Map<string, number>();

  constructor(private readonly key: string) {
    if (key.length < SHORTEST_KEY) this.conceal(key);
    else secrets.addValue(key);
  }

  holdsKey(text: string): boolean {
    const { key } = this;
    const spellings = () => [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)];
    return key.length >= SHORTEST_KEY && spellings().some((spelling) => text.includes(spelling));
  }

  /** Keeps the end of a secret out of what a server says. */
  conceal(hint: string): void {
    const end = hint.replace(/^[^\p{L}\p{N}]+/u, "");
    if (end.length >= SHORTEST_HINT) this.hints.push(end);
  }

  /** For a server's words, which may repeat whatever it knows. */
  hide(text: string): string {
    return this.hints.reduce((rest, hint) => rest.replaceAll(hint, "***"), hide(text)).replace(HINT_FIELD, "$1***");
  }

  did(text: string): void {
    print(lines(text));
  }

  note(text: string): void {
    inform(lines(text));
  }

  fail(text: string, status: Exit = EXIT.failed): void {
    this.note(text);
    this.raiseTo(status);
  }

  /** For a failure that has been shown already. */
  raiseTo(status: Exit): void {
    if (status > this.status) this.status = status;
  }

  /** Counts a tool or an agent towards the summary. */
  count(outcome: string): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
  }

  /** Such as "3 tools: 1 saved, 2 unchanged.", of what has been counted since the last. */
  summary(noun: string): string {
    const counts = [...this.counts].sort(([, a], [, b]) => a - b);
    this.counts.clear();
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const parts = counts.map(([outcome, count]) => `${count} ${outcome}`);
    return `${counted(total, noun)}${total > 0 ? ": " : ""}${parts.join(", ")}.`;
  }
}
