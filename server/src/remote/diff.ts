import {
  changesBetween,
  clip,
  counted,
  type Difference,
  editedText,
  type Fields,
  jsonText,
  listOf,
  type Resource,
  type ToolDiff,
  talqingTools,
  type Value,
} from "#core";
import { EXIT } from "../cli/command";
import { print, printable, secrets, styled } from "../cli/terminal";
import { Checkout, nodeOf } from "./checkout";
import { describe, type Item, labelOf, type SyncRun } from "./session";

type Change = Difference & { readonly side: ToolDiff["changes"][number]["side"] };

/** With a base, each side is compared with its own past. With none, the draft is compared with the file. */
function changesOf(session: SyncRun, tools: Resource, item: Item): Change[] {
  const { local, remote } = item;
  const between = (side: Change["side"], before: Fields, after: Fields) =>
    changesBetween(tools, before, after).map((change) => ({ ...change, side }));
  if (!remote || "reason" in item) return [];
  const base = session.recall(tools, local, remote.id);
  if (!base) return between("unknown", remote.content, local.content);
  return [...between("local", base.local, local.content), ...between("remote", base.remote, remote.content)];
}

const LONGEST_LINE = 400;

/** What went and what came. Of two texts with several lines, such as code, only the lines between the equal ends. */
function linesOf({ before, after }: Difference): [string[], string[]] {
  const spell = (value: Value | undefined) => (value === undefined ? [] : [jsonText(value)]);
  if (typeof before !== "string" || typeof after !== "string" || !(before + after).includes("\n"))
    return [spell(before), spell(after)];
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  const start = old.findIndex((line, index) => line !== fresh[index]);
  const [went, came] = start < 0 ? [[], fresh.slice(old.length)] : [old.slice(start), fresh.slice(start)];
  while (went.length > 0 && went.at(-1) === came.at(-1)) for (const lines of [went, came]) lines.pop();
  return [went, came];
}

function changeText(change: Change, isConflict: boolean): string[] {
  const side = { local: "changed here", remote: "changed on Talqing", unknown: "- on Talqing, + here" }[change.side];
  const [went, came] = linesOf(change);
  // A value that only one side has may be a whole branch. Its start is enough to know it by.
  const most = went.length > 0 && came.length > 0 ? Infinity : LONGEST_LINE;
  const marked = (mark: string, colour: "red" | "green") => (line: string) =>
    styled(colour, `    ${mark} ${clip(printable(line), most)}`);
  return [
    printable(`  ${change.path.join(".")}${isConflict ? ` (${side})` : ""}`),
    ...went.map(marked("-", "red")),
    ...came.map(marked("+", "green")),
  ];
}

export interface DiffOptions {
  readonly asJson: boolean;
  readonly remember: boolean;
}

export async function diff(
  session: SyncRun,
  paths: readonly string[],
  { asJson, remember }: DiffOptions,
): Promise<void> {
  const { report } = session;
  const tools = talqingTools();
  const checkout = new Checkout(paths);
  const locals = session.chosenTools(tools, checkout, paths);
  const { items, unpaired } = session.survey(tools, locals, await session.talqing.all(tools));
  const chosen = items.filter(({ local }) => checkout.chosen.has(local.file));
  const differing = chosen.filter(({ state }) => state !== "same");

  for (const { local, remote, state } of remember ? chosen : []) {
    if (state !== "same") continue;
    const [memory, base] = [session.memoryOf(local.file.project), { local: local.content, remote: remote.content }];
    await session.attempt(labelOf(local), () => memory.remember(tools.noun, remote.id, base));
  }

  for (const { remote } of differing) if (remote) secrets.addText(jsonText(remote.content));

  function asText(item: Item): string {
    const isConflict = item.state === "both" || item.state === "unknown";
    const changes = changesOf(session, tools, item).flatMap((change) => changeText(change, isConflict));
    return [styled("bold", printable(`${labelOf(item.local)}: ${describe(item)}`)), ...changes, ""].join("\n");
  }

  function asRecord(item: Item): ToolDiff {
    const { local, remote, state } = item;
    const canShow = remote && !("reason" in item);
    return {
      file: local.file.name,
      name: local.name ?? "",
      state,
      message: describe(item),
      changes: changesOf(session, tools, item).map(({ path, side }) => ({ path: path.join("."), side })),
      draft: canShow ? editedText(tools, local.file.text, nodeOf(tools, local), remote) : undefined,
    };
  }

  if (asJson) print(JSON.stringify({ tools: differing.map(asRecord) }, null, 2));
  else {
    for (const item of differing) print(asText(item));
    if (paths.length === 0 && unpaired.length > 0)
      report.note(
        `No file here has ${listOf(unpaired.map(({ name }) => report.hide(name)))}, which \`tooldef pull\` would bring.`,
      );
    report.note(
      `Compared ${counted(chosen.length, "tool")}: ${differing.length || "none"} ${differing.length > 1 ? "differ" : "differs"}.`,
    );
  }
  if (differing.length > 0) report.raiseTo(EXIT.failed);
}
