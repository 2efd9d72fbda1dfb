// A run that the panel shows, and the form of the values that it ran with.
import { dryRun } from "../../catalog/dry-run";
import type { FileInProject } from "../../project/file-in-project";
import type { InputGroup, PreviewChoice, ReplyOwner } from "../../protocol/preview";
import type { Run } from "../../run/run";
import type { Host } from "../../run/world";
import { type Exchange, worldOf } from "../../scenarios/world";
import type { Hide } from "../../text/credentials";
import { type Captions, captionsOf } from "./captions";
import { hiderFor } from "./hider";
import { givenGroups, namesRead } from "./inputs";
import { replyGroups } from "./reply-inputs";
import type { Editable } from "./selection";

export interface ShownRun extends Editable {
  readonly file: FileInProject;
  readonly run: Run;
  readonly exchanges: readonly Exchange[];
  /** What the real clock said, in milliseconds since 1970. */
  readonly now: number;
  readonly captions: Captions;
  readonly hide: Hide;
}

/** `now` repeats the clock of an earlier run. */
export async function runToShow(file: FileInProject, editable: Editable, host: Host, now?: number): Promise<ShownRun> {
  const { dialect, tool, setup } = editable;
  const fresh = worldOf(setup, host);
  const world = { ...fresh, now: now ?? fresh.now };
  const run = await dryRun(file, tool, setup, world);
  const hide = hiderFor(file);
  const captions = captionsOf(editable.steps, dialect, hide);
  return { ...editable, file, run, exchanges: world.exchanges, now: world.now, captions, hide };
}

export const withoutCredentials = (group: InputGroup, hide: Hide): InputGroup => ({
  ...group,
  title: hide(group.title),
  inputs: group.inputs.map((input) => ({
    ...input,
    value: hide(input.value),
    description: input.description && hide(input.description),
    choices: input.choices?.map(hide),
  })),
});

/** The replies to the steps at the paths in `cutOff` get no fields. */
export function formOf(shown: ShownRun, cutOff?: ReadonlySet<string>): InputGroup[] {
  const { before, after } = givenGroups(shown.file, shown, namesRead(shown, shown.run));
  const groups = [...before, ...replyGroups(shown, shown.exchanges, shown.captions, cutOff), ...after];
  return groups.map((group) => withoutCredentials(group, shown.hide));
}

export const replyOwnersOf = ({ replyIds, exchanges }: ShownRun, { values, turns }: PreviewChoice): ReplyOwner[] =>
  replyIds.owners(
    exchanges.map(({ call }) => call),
    JSON.stringify([values, turns]),
  );
