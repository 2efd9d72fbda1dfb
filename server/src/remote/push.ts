import { baseName, bodyOf, changesBetween, editedText, listOf, newFileText, talqingTools } from "#core";
import { progress, shownPath } from "../cli/terminal";
import { JobError } from "../service/job";
import { Checkout, type Local, nodeOf } from "./checkout";
import { Gate } from "./gate";
import { type InStep, Publisher } from "./publish";
import { describe, type Item, labelOf, type SyncRun } from "./session";
import type { Remote } from "./talqing";

export interface PushOptions {
  readonly force: boolean;
  readonly publish: boolean;
}

export async function push(session: SyncRun, paths: readonly string[], { force, publish }: PushOptions): Promise<void> {
  const { talqing, report } = session;
  const tools = talqingTools();
  const checkout = new Checkout(paths);
  const locals = session.chosenTools(tools, checkout, paths);
  const drafts = await talqing.all(tools);
  if (!force) confirmRegion(session, locals, drafts);

  const items = session.survey(tools, locals, drafts).items.filter(({ local }) => checkout.chosen.has(local.file));
  const gate = new Gate(tools, checkout, report, items);
  const job = new Push(session, gate, force);
  // A new tool may want the name that another is giving up.
  items.sort((a, b) => Number(!a.remote) - Number(!b.remote));
  for (const [index, item] of items.entries()) {
    progress("Pushed", index, items.length, "tools");
    report.count((await session.attempt(labelOf(item.local), () => job.one(item))) ?? "failed");
  }
  const summary = report.summary(tools.noun);
  if (publish) report.did(`${summary} ${await new Publisher(session, gate).all(job.valid)}`);
  else report.did(summary);
}

/** A wrong region takes the key, and has none of the tools. Pushing there would make each of them anew. */
function confirmRegion(session: SyncRun, locals: readonly Local[], drafts: readonly Remote[]): void {
  const ids = new Set(locals.flatMap(({ id }) => id ?? []));
  const isNew = locals.every(({ file }) => session.memoryOf(file.project).isEmpty);
  if (isNew && ids.size > 0 && !drafts.some(({ id }) => ids.has(id)))
    throw new JobError(
      `${session.connection.address} knows none of the ids in these files, so nothing was pushed. Is that the right region? If so, --force goes on.`,
    );
}

class Push {
  /** The tools whose drafts are now as their files, and in which Talqing has found no fault. */
  readonly valid: InStep[] = [];
  private readonly tools = talqingTools();

  constructor(
    private readonly session: SyncRun,
    private readonly gate: Gate,
    private readonly force: boolean,
  ) {}

  /** Returns what became of the tool, unless it failed. */
  async one(listed: Item): Promise<string | undefined> {
    const { session, tools } = this;
    const { local } = listed;
    let item = listed;
    if (this.maySave(item)) {
      const obstacle = await this.gate.obstacle(local.file);
      if (obstacle) return void session.report.fail(`${labelOf(local)}: ${obstacle}. Not pushed.`);
      // Talqing has no way to say "unless it has changed", so the last look comes as late as it can.
      if (item.remote) item = session.itemOf(tools, local, await session.talqing.reread(tools, item.remote));
    }
    if (this.maySave(item)) return this.save(item);
    if (item.state === "same") return (await this.settle(local, item.remote, false)) ? "unchanged" : undefined;

    const stands = `${labelOf(local)}: ${describe(item)}`;
    if (item.state === "remote" || item.state === "deleted") {
      const advice = item.remote ? "`tooldef pull` brings that here" : "`tooldef push --force` makes it again";
      session.report.note(`${stands}, and left so. ${advice}.`);
      return describe(item);
    }
    const advice = item.remote ? "overwrites the draft, and keeps a copy of it" : "makes it again";
    session.report.fail(`${stands}. Skipped.${"reason" in item ? "" : ` \`tooldef push --force\` ${advice}.`}`);
    return "skipped";
  }

  /** `--force` settles conflicts. An edit that only Talqing has is no conflict, and is never overwritten. */
  private maySave({ state }: Item): boolean {
    return ["local", "new", ...(this.force ? ["both", "unknown", "deleted", "orphaned"] : [])].includes(state);
  }

  private async save({ local, remote, state }: Item): Promise<string | undefined> {
    const { session, tools } = this;
    const { file } = local;
    const copy =
      remote &&
      state !== "local" &&
      session.memoryOf(file.project).keep(baseName(file.path), newFileText(tools, remote));
    const saved = await session.talqing.save(tools, remote, bodyOf(nodeOf(tools, local)));
    const outcome = remote ? "saved" : "created";
    session.report.did(
      `${labelOf(local)}: ${outcome} as a draft.${copy ? ` What it replaced is in ${shownPath(copy)}.` : ""}`,
    );

    const altered = changesBetween(tools, local.content, saved.content).map(({ path }) => path.join("."));
    if (altered.length > 0) session.report.note(`${labelOf(local)}: Talqing changed ${listOf(altered)} as it saved.`);
    return (await this.settle(local, saved, true)) ? outcome : `${outcome} with errors`;
  }

  /** All that follows a save, which a later run takes up if this one is cut off. Returns whether the draft is valid. */
  private async settle(local: Local, remote: Remote, isFresh: boolean): Promise<boolean> {
    const { session, tools } = this;
    const { file, content } = local;
    const memory = session.memoryOf(file.project);
    const base = { local: content, remote: remote.content };
    const { unvalidated } = memory.remember(tools.noun, remote.id, base, isFresh ? { unvalidated: true } : {});
    if (!local.id) file.write(editedText(tools, file.text, nodeOf(tools, local), { id: remote.id, content }));

    if (unvalidated) {
      const { errors, warnings } = await session.talqing.validate(tools, remote);
      for (const warning of warnings) session.report.note(`${labelOf(local)}: Talqing warns: ${warning}`);
      for (const error of errors) session.report.fail(`${labelOf(local)}: Talqing would not publish it: ${error}`);
      if (errors.length > 0) return false;
      memory.remember(tools.noun, remote.id, base, { unvalidated: false });
    }
    this.valid.push({ local, remote });
    return true;
  }
}
