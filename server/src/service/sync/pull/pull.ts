// `pull`: brings Talqing's changes into the files.
import { baseName, type Copy, type Fields, groupBy, type Link, listOf, newFileText, RESOURCES } from "#core";
import { createText } from "../../../host/files/write";
import type { Remote } from "../api/talqing";
import { readWorkspace, type Session } from "../session";
import { type FileChange, FileEdits } from "../steps/file-edits";
import { recordIds } from "../steps/ids";
import { type Checkout, type Local, nodeOf } from "../survey/checkout";
import { describe, draftOf, HOLDS_KEY, type Item, isConflict, mergeOf, type Paired } from "../survey/item";
import { Survey } from "../survey/survey";
import { PulledFolder } from "./pulled-folder";
import { pullSecretNames } from "./secret-names";

/** A file's change that has been collected, and is reported once the file is written. */
interface Update {
  readonly item: Paired;
  /** What the file is to mean, as it would be sent. */
  readonly content: Fields;
  readonly outcome: "updated" | "merged";
}

class Pull {
  /** The drafts that get a file in this run. */
  private readonly coming = new Set<Remote>();
  /** The new name of each tool, task and agent that this run has renamed. */
  private readonly renamed = new Map<Local, string>();

  constructor(
    private readonly survey: Survey,
    private readonly force: boolean,
    /** Where the drafts go that have no file yet. With no folders, only files that exist are pulled. */
    private readonly folders: readonly PulledFolder[] = [],
  ) {}

  async run(): Promise<void> {
    const { survey, folders } = this;
    const { job } = survey.session;
    // Two names may differ only in case. A fixed order gives the same draft the plain file name on every machine.
    const order = ({ name, id }: Remote) => `${name} ${id}`;
    const unpaired = survey.unpaired.toSorted((a, b) => (order(a) < order(b) ? -1 : 1));
    const arrivals = folders.flatMap((folder) =>
      unpaired
        .filter((remote) => remote.resource === folder.resource && this.mayCreate(remote, folder))
        .map((remote) => ({ remote, folder })),
    );
    for (const { remote } of arrivals) this.coming.add(remote);

    const picked = survey.chosen.filter((item) => survey.isPicked(item));
    survey.git.preload(
      ["HEAD"],
      picked.flatMap(({ local, state }) => (state === "same" ? [] : local.file.path)),
    );
    const files = [...groupBy(picked, ({ local }) => local.file.path).values()];
    for (const [index, items] of files.entries()) {
      job.progress("Pulled", index, files.length);
      await this.updateFile(items);
    }
    await this.followRenames();
    for (const [index, { remote, folder }] of arrivals.entries()) {
      job.progress("Created", index, arrivals.length);
      await this.create(remote, folder);
    }
    await recordIds(survey, picked);
  }

  /** Updates the items of one file with one write. */
  private async updateFile(items: readonly Item[]): Promise<void> {
    const { memory, session } = this.survey;
    const edits = new FileEdits();
    const updates = items.flatMap((item) => this.collect(item, edits) ?? []);
    const [first] = updates;
    if (!first) return;
    const { changes, refusal } = edits.result();
    const isRefused = refusal !== undefined && !this.force;
    if (isRefused) {
      const force = session.report.command("pull --force", first.item);
      const advice = `Make the same change by hand, or have ${force} put Talqing's text in place of the \`$file\`.`;
      session.report.say("conflict", first.item, `conflict: ${refusal}. Skipped.`, advice);
    }
    const copies = isRefused ? undefined : await session.report.attempt(first.item, () => this.write(changes));
    for (const { item, content, outcome } of updates) {
      const { local, remote } = item;
      session.report.count(local.resource.noun, copies ? outcome : "skipped");
      if (!copies) continue;
      const kept = copies.length > 0 && item === first.item ? ` What it held is in ${copies.join(" and ")}.` : "";
      const text = outcome === "merged" ? "merged Talqing's changes with yours, which are not pushed yet" : "updated";
      session.report.say("pulled", item, `${text}.${kept}`);
      const inStep = { draft: remote.content, file: local.resource.narrowed(remote.content, content) };
      await session.report.attempt(item, () => memory.remember(remote, inStep));
      const { name } = local.resource.copyOf(content);
      if (name && name !== local.name) this.renamed.set(local, name);
    }
  }

  /** Writes the changes, after keeping each text that git does not have. Returns where those copies are. */
  private write(changes: readonly FileChange[]): string[] {
    const { git, memory, session } = this.survey;
    const uncommitted = changes.filter(({ path, before }) => !git.isCommitted(path, before));
    const copies = uncommitted.map(({ path, before }) => session.job.shownPath(memory.keep(baseName(path), before)));
    for (const { write } of changes) write();
    return copies;
  }

  /** Adds an item's change to `edits`. An item that has no change to make is counted and reported here. */
  private collect(item: Item, edits: FileEdits): Update | undefined {
    const { report } = this.survey.session;
    const { local, remote, state } = item;
    const { resource } = local;
    if (!remote) {
      if (state === "deleted" || state === "orphaned") report.say("note", item, "deleted on Talqing. The file stays.");
      return report.count(resource.noun, "only here");
    }
    if (state === "same") return report.count(resource.noun, "unchanged");
    if (state === "local") {
      report.say("note", item, "changed here, and left as it is.");
      return report.count(resource.noun, "changed here");
    }

    const skip = (kind: "conflict" | "failed", reason: string, canForce: boolean) => {
      const advice = `${report.command("pull --force", item)} takes Talqing's side, and keeps a copy of the file.`;
      report.say(kind, item, `${reason}. Skipped.`, canForce ? advice : undefined);
      return report.count(resource.noun, "skipped");
    };
    const { translation } = this.survey;
    const incoming = (content: Fields) => translation.incoming(resource, content, local, this.coming);
    const paired = item as Paired;
    if ("reason" in item) {
      // A broken file can only be replaced whole, so it must hold nothing else.
      const canForce = state === "broken" && nodeOf(local) === local.file.document.syntax.root;
      if (!canForce || !this.force) return skip("failed", item.reason, canForce);
      const id = local.id ?? (this.survey.session.env === undefined ? remote.id : undefined);
      edits.replace(local, { id, content: incoming(remote.content) });
      return { item: paired, content: remote.content, outcome: "updated" };
    }

    // `--force` takes the whole draft where the sides cannot be merged, or where the user has chosen this one file.
    const takesTheirs = this.force && this.survey.session.only !== undefined;
    const merged = item.state === "both" && !takesTheirs ? mergeOf(paired, item.base) : undefined;
    const isMerged = merged?.conflicts.length === 0;
    if (isConflict(item) && state !== "behind" && !isMerged && !this.force) {
      const places = merged ? `, in ${listOf(merged.conflicts.map((path) => path.join(".")))}` : "";
      return skip("conflict", describe(item) + places, true);
    }
    const content = merged && isMerged ? merged.value : draftOf(paired);
    const overridden = translation.overriddenIn(resource, content);
    if (overridden && !this.force) return skip("conflict", `conflict: ${overridden}`, false);
    const unwritable = this.folders.length === 0 && translation.linkWithoutFile(local, content);
    if (unwritable) {
      const name = `${unwritable.noun} ${translation.nameOf(unwritable)}`;
      return skip("failed", `its draft now uses the ${name}, which has no file here. Pull with no paths first`, false);
    }
    if (overridden) report.say("note", item, `${overridden}, or the next push replaces Talqing's.`);
    edits.add(local, ({ id }) => ({ id, content: incoming(content) }));
    return { item: paired, content, outcome: isMerged ? "merged" : "updated" };
  }

  private readonly newName = (link: Link): string => {
    const target = this.survey.translation.localOf(link);
    return (target?.name === link.text && this.renamed.get(target)) || link.text;
  };

  /** Updates each reference by name to something that was renamed on Talqing. */
  private async followRenames(): Promise<void> {
    if (this.renamed.size === 0) return;
    const { items, session } = this.survey;
    for (const item of items) {
      const { resource, isPlain } = item.local;
      const edits = new FileEdits();
      const withNewNames = ({ id, content }: Copy) => ({ id, content: resource.mapLinks(content, this.newName) });
      if (!isPlain || !edits.add(item.local, withNewNames)) continue;
      if (await session.report.attempt(item, () => this.write(edits.result().changes)))
        session.report.say("pulled", item, "now uses the new name of what was renamed on Talqing.");
    }
  }

  private mayCreate(remote: Remote, folder: PulledFolder): boolean {
    const { job, report, talqing } = this.survey.session;
    const { resource, name } = remote;
    const unreadable = folder.unreadableFor(remote);
    const problem = talqing.requests.holdsKey([remote.id, remote.content])
      ? `the ${resource.noun} ${name}: ${HOLDS_KEY}`
      : unreadable && `${job.shownPath(unreadable)}: it may be ${name}, but cannot be read. Mend it or remove it`;
    const isExcluded = folder.excludes(name);
    if (problem && !isExcluded) report.say("failed", undefined, `${problem}. Skipped.`);
    if (problem || isExcluded) report.count(resource.noun, isExcluded ? "excluded" : "skipped");
    return !problem && !isExcluded;
  }

  private async create(remote: Remote, folder: PulledFolder): Promise<void> {
    const { lock, memory, session, translation } = this.survey;
    const { job, report, env } = session;
    const { resource, id, name } = remote;
    const isCreated = await report.succeeds({ remote }, () => {
      const { path, place } = folder.claim(name);
      const incoming = translation.incoming(resource, remote.content, undefined, this.coming);
      const content = resource.mapLinks(incoming, this.newName);
      createText(path, newFileText(resource, { id: env === undefined ? id : undefined, content }));
      if (env !== undefined) lock.set(place, id);
      memory.remember(remote, { draft: remote.content, file: remote.content });
      report.say("pulled", job.shownPath(path), "created.");
    });
    report.count(resource.noun, isCreated ? "created" : "skipped");
  }
}

/** Pulls only what the chosen files hold. */
export const pullFiles = (survey: Survey, force: boolean): Promise<void> => new Pull(survey, force).run();

/** Pulls the whole workspace, with the drafts that have no file yet and the secrets' names. */
export async function pullAll(session: Session, checkout: Checkout, force: boolean): Promise<void> {
  const { talqing, report } = session;
  const secrets = await talqing.secretNames();
  const remotes = await readWorkspace(session);
  if (secrets.length + remotes.length === 0)
    return report.say(
      "empty",
      undefined,
      `${talqing.requests.connection.address} has no tools, agents or secrets, so nothing was written. Is that the right region? A wrong region looks empty.`,
    );
  const folders = RESOURCES.map((resource) => new PulledFolder(checkout, resource));
  await new Pull(new Survey(session, checkout, remotes), force, folders).run();
  await report.attempt("the secrets' names", () => pullSecretNames(session, checkout.project, secrets));
}
