import { baseName, editedText, newFileText, type Resource, talqingAgents, talqingTools } from "#core";
import { EXIT } from "../cli/command";
import { progress, shownPath } from "../cli/terminal";
import { createText } from "../host/files/write";
import { Checkout, nodeOf } from "./checkout";
import { PulledFolder } from "./pulled-folder";
import { pullSecretNames } from "./secret-names";
import { describe, HOLDS_KEY, type Item, labelOf, type SyncRun } from "./session";
import type { Remote } from "./talqing";

export async function pull(session: SyncRun, force: boolean): Promise<void> {
  const { talqing, report, connection } = session;
  const [tools, agents] = [talqingTools(), talqingAgents()];
  // All is read before anything is written, and the files are read last, so that they are fresh.
  const secrets = await talqing.secretNames();
  const [drafts, configs] = [await talqing.all(tools), await talqing.all(agents)];
  if (secrets.length + drafts.length + configs.length === 0)
    return report.note(
      `${connection.address} has no tools, agents or secrets, so nothing was written. Is that the right region? Any other answers with empty lists.`,
    );

  const checkout = new Checkout([]);
  const { home } = checkout;
  checkout.include(home.paths());
  const job = new Pull(session, checkout, force);
  const summaries = [await job.all(tools, drafts), await job.all(agents, configs)];
  await session.attempt("the secrets' names", () => pullSecretNames(home, secrets, report));
  if (checkout.isIncomplete) report.raiseTo(EXIT.unable);
  report.did(summaries.join(" "));
}

class Pull {
  constructor(
    private readonly session: SyncRun,
    private readonly checkout: Checkout,
    private readonly force: boolean,
  ) {}

  /** Returns the summary. */
  async all(resource: Resource, remotes: readonly Remote[]): Promise<string> {
    const { session, checkout } = this;
    const folder = new PulledFolder(checkout, resource);
    const { items, unpaired } = session.survey(resource, checkout.locals(resource), remotes);
    // In one order on every machine, so that the same one of two with like names gets the plain file name.
    const order = ({ name, id }: Remote) => `${name} ${id}`;
    const jobs = [
      ...items.map((item) => ({ label: labelOf(item.local), run: () => this.update(resource, item) })),
      ...unpaired
        .sort((a, b) => (order(a) < order(b) ? -1 : 1))
        .map((remote) => ({
          label: `the ${resource.noun} ${remote.name}`,
          run: () => this.create(resource, remote, folder),
        })),
    ];
    for (const [index, { label, run }] of jobs.entries()) {
      progress("Pulled", index, jobs.length, `${resource.noun}s`);
      session.report.count((await session.attempt(label, run)) ?? "skipped");
    }
    return session.report.summary(resource.noun);
  }

  /** Like `create`, it returns what became of the tool, unless that was skipped. */
  private update(resource: Resource, item: Item): string | undefined {
    const { report } = this.session;
    const { local, remote, state } = item;
    const [{ file }, label] = [local, labelOf(local)];
    if (!remote) {
      if (state === "deleted" || state === "orphaned") report.note(`${label}: deleted on Talqing. The file stays.`);
      return "only here";
    }
    if (state === "local") {
      report.note(`${label}: changed here, and left as it is.`);
      return "changed here";
    }
    const isConflict = state !== "same" && state !== "remote";
    // A broken file can only be replaced whole, so it must be this tool's alone.
    const canForce = state === "broken" ? nodeOf(resource, local) === file.document.syntax.root : state !== "blocked";
    if (isConflict && !(this.force && canForce)) {
      const advice = canForce ? " `tooldef pull --force` takes Talqing's, and keeps a copy of the file." : "";
      return void report.fail(`${label}: ${describe(item)}. Skipped.${advice}`);
    }

    const memory = this.session.memoryOf(file.project);
    const { id, content } = state === "same" ? { ...local, id: remote.id } : remote;
    const text =
      state === "broken"
        ? newFileText(resource, remote)
        : editedText(resource, file.text, nodeOf(resource, local), { id, content });
    const hasChanged = text !== file.text;
    if (hasChanged) {
      const kept = isConflict ? ` What it held is in ${shownPath(memory.keep(baseName(file.path), file.text))}.` : "";
      file.write(text);
      const former = local.id && local.id !== id ? ` Its \`id\` was ${local.id}, which an agent may still name.` : "";
      report.did(`${label}: updated.${former}${kept}`);
    }
    memory.remember(resource.noun, id, { local: content, remote: remote.content });
    return hasChanged ? "updated" : "unchanged";
  }

  private create(resource: Resource, remote: Remote, folder: PulledFolder): string | undefined {
    const { report } = this.session;
    const { id, name, content } = remote;
    const text = newFileText(resource, remote);
    if (report.holdsKey(text)) return void report.fail(`the ${resource.noun} ${name}: ${HOLDS_KEY}. Skipped.`);
    if (folder.excludes(name)) return "excluded";
    const unreadable = folder.unreadableFor(name);
    if (unreadable)
      return void report.fail(
        `${shownPath(unreadable)}: it may be ${name}, but cannot be read. Mend it or remove it. Skipped.`,
      );

    const path = folder.claim(name);
    createText(path, text);
    this.session.memoryOf(folder.project).remember(resource.noun, id, { local: content, remote: content });
    report.did(`${shownPath(path)}: created.`);
    return "created";
  }
}
