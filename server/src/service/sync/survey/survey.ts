// What every sync job starts with: it pairs one project's files with the workspace's drafts, and judges each pair.
import { fileFaultsOf, isInStep, labelOf, listOf, type Past, pair, pathIn, RESOURCES, standingOf, textAt } from "#core";
import { attempt } from "../../../host/files/files";
import { PrivateFolder } from "../../../host/files/private-folder";
import { Git } from "../../../host/git";
import type { Remote } from "../api/talqing";
import type { Session } from "../session";
import type { Checkout, Local } from "./checkout";
import { type DeletedSettings, deletedSettingsOf } from "./deleted-settings";
import { History } from "./history";
import { IdLock } from "./id-lock";
import { BROKEN, HOLDS_KEY, type Item, LACKS_FILE, subjectOf } from "./item";
import { MEMORY_FOLDER, Memory } from "./memory";
import { movesIn } from "./moves";
import { Translation } from "./translation";
import { refuseOtherEnvironment } from "./wrong-workspace";

export class Survey {
  readonly git: Git;
  readonly memory: Memory;
  readonly lock: IdLock;
  readonly translation: Translation;
  /** Every tool of the project, then every task, then every agent. */
  readonly items: readonly Item[];
  /** The drafts that no file has. */
  readonly unpaired: readonly Remote[];
  /** Whether this checkout had never been in step with this workspace when the job started. */
  readonly isNewWorkspace: boolean;
  private readonly history: History;
  private readonly deleted = new Map<Local, DeletedSettings>();

  constructor(
    readonly session: Session,
    readonly checkout: Checkout,
    readonly remotes: readonly Remote[],
  ) {
    const { env, talqing } = session;
    const { folder, settings } = checkout.project;
    const locals = checkout.locals();
    this.git = new Git(folder);
    const records = new PrivateFolder(pathIn(folder, MEMORY_FOLDER));
    this.memory = new Memory(records, talqing.requests.connection.address, env, this.git);
    this.lock = new IdLock(folder, env);
    refuseOtherEnvironment(session, settings, this.lock, locals, remotes);
    const expected = locals.map((local) => ({ resource: local.resource, id: this.lock.idOf(local) ?? local.id }));
    // Workspaces of one region share an address, so only their ids tell them apart.
    this.isNewWorkspace = ![...remotes, ...expected].some(({ resource, id }) => id && this.memory.has(resource, id));
    const vars = env === undefined ? undefined : settings.environments.get(env);
    this.translation = new Translation(locals, remotes, vars, this.lock.ids);
    this.history = new History(this.git, this.translation, checkout.project, this.lock, env);
    attempt(() => this.recoverPendingSaves());

    const kinds = RESOURCES.map((resource) => {
      const ofKind = <T extends Local | Remote>(all: readonly T[]) => all.filter((each) => each.resource === resource);
      return { resource, files: ofKind(locals), drafts: ofKind(remotes) };
    });
    const moves = kinds.flatMap(({ resource, files, drafts }) =>
      movesIn(resource, files, drafts, this.lock, this.translation),
    );
    for (const { local, draft } of moves) this.lock.follow(local.place, draft.id);
    const matched = kinds.map(({ files, drafts }) => this.match(files, drafts));
    const pairs = matched.flatMap((each) => each.pairs);
    for (const { local, remote, rival } of pairs) if (remote && !rival) this.translation.pair(local, remote);
    this.unpaired = matched.flatMap((each) => each.unpaired);
    this.items = pairs.map(({ local, remote, rival }): Item => {
      if (!rival) return this.judge(local, remote);
      const reason = `it has the same ${rival.by} as ${labelOf(subjectOf(rival))}`;
      return { local, content: local.content, remote, state: "blocked", reason };
    });
    // A checkout that cannot be written to can still be compared.
    attempt(() => this.rememberWhatIsEqual());
  }

  private match(locals: readonly Local[], remotes: readonly Remote[]) {
    const recall = ({ resource, id }: Remote) => this.memory.recall(resource, id);
    return pair(locals, remotes, [
      { by: "id", local: (local) => this.lock.idOf(local), remote: ({ id }) => id },
      { by: "id", local: ({ id }) => id, remote: ({ id }) => id },
      { by: "name", local: ({ name }) => name, remote: ({ name }) => name },
      // A draft that was renamed on Talqing, and a file that was renamed before it got its id.
      { by: "name", local: ({ name }) => name, remote: (remote) => textAt(recall(remote).latest?.file, "name") },
      { by: "id", local: ({ place }) => place, remote: (remote) => recall(remote).place },
    ]);
  }

  /** A save whose answer never came may have gone through. */
  private recoverPendingSaves(): void {
    const { memory } = this;
    for (const { resource, id, place, content, branch, drop } of memory.pendingSaves()) {
      const isSaved = (each: Remote) => (id ? each.id === id : each.name === textAt(content, "name"));
      const remote = this.remotes.find((each) => each.resource === resource && isSaved(each));
      if (remote) memory.note(remote, { unvalidated: true });
      if (remote && isInStep(resource, remote.content, content)) {
        memory.remember(remote, { draft: remote.content, file: content }, branch);
        if (!id) memory.setPlace(remote, place);
      }
      drop();
    }
  }

  private rememberWhatIsEqual(): void {
    for (const item of this.items) {
      if (item.state !== "same" && item.state !== "local") continue;
      const { local, remote, content } = item;
      const deleted = deletedSettingsOf(item, () => this.pastOf(local, remote));
      if (deleted) this.deleted.set(local, deleted);
      // The file is remembered with its deleted settings, so that each command names them until a push or a deploy has.
      if (item.state === "same")
        this.memory.remember(remote, { draft: remote.content, file: deleted?.from ?? content });
    }
  }

  /** Talqing keeps a setting that a save leaves out, which is not what someone who deletes it expects. */
  nameDeletedSettings(item: Item): void {
    const paths = this.deleted.get(item.local)?.paths;
    if (!paths) return;
    const text = `the file no longer has ${listOf(paths)}, but Talqing keeps what it has. To change a setting, give it a value.`;
    this.session.report.say("note", item, text);
  }

  pastOf(local: Local, remote: Remote): Past {
    return { ...this.memory.recall(local.resource, remote.id), commits: this.history.of(local, remote) };
  }

  /** Compares a file with its draft, if it has one, and works out which side has changed. */
  judge(local: Local, remote: Remote | undefined): Item {
    const { resource } = local;
    if (remote) this.translation.pair(local, remote);
    const content = this.translation.outgoing(local);
    const sides = remote ? [local.id, remote.id, content, remote.content] : [local.id, content];
    if (this.session.talqing.requests.holdsKey(sides.map((side) => side ?? null)))
      return { local, content, remote, state: "blocked", reason: HOLDS_KEY };
    if (!local.isPlain) return { local, content, remote, state: "broken", reason: BROKEN };
    if (fileFaultsOf(local.file.document.syntax).length > 0)
      return { local, content, remote, state: "blocked", reason: LACKS_FILE };
    if (remote) {
      const standing = standingOf(resource, content, remote.content, () => this.pastOf(local, remote));
      return { local, content, remote, ...standing };
    }

    const id = this.lock.idOf(local) ?? local.id;
    const past = id ? this.memory.recall(resource, id) : undefined;
    const last = past?.onBranch ?? past?.latest;
    return { local, content, state: !last ? "new" : isInStep(resource, last.draft, content) ? "deleted" : "orphaned" };
  }

  /** The items that the job is to work on. */
  get chosen(): Item[] {
    return this.items.filter(({ local }) => this.checkout.chosen.has(local.file));
  }

  /** Whether the user chose this item. If its file or draft has changed since the user saw it, that is reported. */
  isPicked(item: Item): boolean {
    const { only, report } = this.session;
    if (!only) return true;
    const seen = only.find(({ file, index }) => file === item.local.file.name && index === item.local.index);
    if (!seen) return false;
    const now = subjectOf(item);
    const hasChanged = (digest: "fileDigest" | "draftDigest") =>
      seen[digest] !== undefined && seen[digest] !== now[digest];
    const side = hasChanged("fileDigest") ? "the file" : hasChanged("draftDigest") ? "Talqing's draft" : undefined;
    if (side) report.say("failed", now, `${side} has changed since you chose it, so nothing was done with it.`);
    return !side;
  }
}
