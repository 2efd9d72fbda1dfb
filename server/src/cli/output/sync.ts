// The text that the sync commands print.
import {
  clip,
  type FieldChange,
  type FileText,
  labelOf,
  type Plan,
  planLines,
  type SyncDifference,
  sentences,
} from "#core";
import type { SyncEvent } from "../../service/sync";
import { inform, print, printable, styled } from "../terminal";
import { testsAsText } from "./tests";
import { findingText } from "./text";

/** Each further line becomes an item of a list. */
export const asLines = (text: string): string => text.split("\n").map(printable).join("\n  - ");

export const planText = (plan: Plan): string => `${planLines(plan).map(printable).join("\n")}\n`;

export function showEvent(event: SyncEvent): void {
  if ("findings" in event) for (const finding of event.findings) inform(findingText(finding));
  else if ("tests" in event) inform(testsAsText({ reports: event.tests, unreadable: [], untested: [] }));
  else if ("plan" in event) print(planText(event.plan));
  else {
    const { kind, text, advice } = event.message;
    (["saved", "published", "pulled", "outdated"].includes(kind) ? print : inform)(asLines(sentences(text, advice)));
  }
}

const LONGEST_LINE = 400;
const SIDES = { local: "changed here", remote: "changed on Talqing", unknown: "- on Talqing, + here" };

function changeLines({ path, side, removed, added }: FieldChange, namesSide: boolean): string[] {
  // A value that only one side has may be a whole branch, and its start is enough to recognise it.
  const most = removed.length > 0 && added.length > 0 ? Infinity : LONGEST_LINE;
  const marked = (mark: string, colour: "red" | "green") => (line: string) =>
    styled(colour, `    ${mark} ${clip(printable(line), most)}`);
  return [
    printable(`  ${path}${namesSide ? ` (${SIDES[side]})` : ""}`),
    ...removed.map(marked("-", "red")),
    ...added.map(marked("+", "green")),
  ];
}

export function differenceText(difference: SyncDifference): string {
  const { state, message, changes } = difference;
  const lines = changes.flatMap((change) => changeLines(change, state === "both" || state === "unknown"));
  return [styled("bold", printable(`${labelOf(difference)}: ${message}`)), ...lines, ""].join("\n");
}

export function differencesAsJson(differences: readonly SyncDifference[], texts: readonly FileText[]): string {
  // A file's text is given once, with its first entry. For a file of a thousand tools, once each would be gigabytes.
  const drafts = new Map(texts.map(({ file, text }) => [file, text]));
  const recordOf = ({ file, name, state, message, changes }: SyncDifference) => {
    const draft = changes.length > 0 ? drafts.get(file) : undefined;
    if (draft !== undefined) drafts.delete(file);
    return { file, name, state, message, changes: changes.map(({ path, side }) => ({ path, side })), draft };
  };
  const ofKind = (wanted: string) => differences.filter(({ noun }) => noun === wanted).map(recordOf);
  return JSON.stringify({ tools: ofKind("tool"), tasks: ofKind("task"), agents: ofKind("agent") }, null, 2);
}
