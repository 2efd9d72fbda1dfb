// `.tooldef/`: the content that each file and its draft had when they were last equal, and copies of what sync replaced.
// Each tool, task and agent has a file of its own, so a run that is cut off loses nothing that it had finished.
import { createHash } from "node:crypto";
import {
  type Fields,
  fingerprint,
  fromRecord,
  type InStep,
  isFields,
  isSame,
  jsonText,
  listIn,
  numberAt,
  type Past,
  pathIn,
  RESOURCES,
  type Resource,
  safeStem,
  textAt,
  type Value,
  valueOfJson,
} from "#core";
import { ignoringErrors, isFile, listFolder, readText } from "../../../host/files/files";
import type { PrivateFolder } from "../../../host/files/private-folder";
import { type Git, NO_BRANCH } from "../../../host/git";
import type { Remote } from "../api/talqing";

export const MEMORY_FOLDER = ".tooldef";

const hash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);
export const digestOf = (value: Value): string => hash(fingerprint(value));

/** What is known of a draft. It holds only while the draft has the same content. */
export interface Notes {
  /** The draft has been saved, and Talqing has not yet found it valid. */
  readonly unvalidated?: boolean;
  /** The number of a version that has the same content. */
  readonly published?: number;
}

interface State extends InStep {
  /** The git branches on which this was the last state in step. */
  readonly branches: readonly string[];
}

interface Entry {
  /** Newest first. */
  readonly states: readonly State[];
  /** The digest of each content of the file that has been in step, newest first. */
  readonly earlier: readonly string[];
  readonly notes?: Notes & { readonly draft: string };
  /** The file that the draft was created from, until the file or the lock has the id. */
  readonly place?: string;
}

/** A save that is about to be sent. */
export interface Save {
  readonly resource: Resource;
  readonly id: string | undefined;
  readonly place: string;
  readonly content: Fields;
}

const [MOST_STATES, MOST_BRANCHES, MOST_EARLIER] = [10, 50, 500];
const EMPTY: Entry = { states: [], earlier: [] };

const textsAt = (record: Fields, key: string) => (listIn(record.get(key)) ?? []).map(String);
const notesIn = (record: Value | undefined, draft: string) => ({
  draft,
  unvalidated: isFields(record) && record.get("unvalidated") === true,
  published: numberAt(record, "published"),
});

export class Memory {
  private readonly name: string;
  private readonly entries = new Map<string, { entry: Entry; text: string }>();
  private readonly started = new Date().toISOString().replaceAll(":", "-");

  constructor(
    private readonly folder: PrivateFolder,
    address: string,
    private readonly env: string | undefined,
    private readonly git: Git,
  ) {
    this.name = `${safeStem(new URL(address).host)}-${hash(address)}`;
  }

  /** Whether a draft with this id has ever been in step with a file. */
  has(resource: Resource, id: string): boolean {
    return this.load(resource, id).entry.states.length > 0;
  }

  private read(name: string): string {
    return ignoringErrors(() => readText(pathIn(this.folder.path, name))) ?? "";
  }

  /** A damaged record counts as none. The worst that can come of that is a conflict. */
  private parse(resource: Resource, text: string): Entry {
    const record = valueOfJson(text);
    if (!isFields(record)) return EMPTY;
    if (record.has("remote")) return this.migrated(resource, record);
    const states = (listIn(record.get("states")) ?? []).filter(isFields).flatMap((state) => {
      const [draft, file = draft] = [state.get("draft"), state.get("file")];
      return isFields(draft) && isFields(file) ? { draft, file, branches: textsAt(state, "branches") } : [];
    });
    const notes = notesIn(record.get("notes"), textAt(record.get("notes"), "draft") ?? "");
    return { states, earlier: textsAt(record, "earlier"), notes, place: textAt(record, "place") };
  }

  /** Version 0.2 kept one state, with no branch. */
  private migrated(resource: Resource, record: Fields): Entry {
    const remote = record.get("remote");
    if (!isFields(remote)) return EMPTY;
    const draft = resource.copyOf(remote).content;
    const digest = digestOf(draft);
    return {
      states: [{ draft, file: draft, branches: [NO_BRANCH] }],
      earlier: [digest],
      notes: notesIn(record, digest),
    };
  }

  private load(resource: Resource, id: string) {
    const name = `${this.name}/${resource.noun}-${hash(id)}.json`;
    let loaded = this.entries.get(name);
    if (!loaded) {
      const text = this.read(name);
      loaded = { entry: this.parse(resource, text), text };
      this.entries.set(name, loaded);
    }
    return { name, ...loaded };
  }

  private update({ resource, id }: Remote, change: (entry: Entry) => Partial<Entry>): void {
    const { name, entry: old, text: oldText } = this.load(resource, id);
    const entry = { ...old, ...change(old) };
    const { earlier, notes, place } = entry;
    const states = entry.states.map(({ branches, draft, file }) => ({
      branches,
      draft,
      file: isSame(file, draft) ? undefined : file,
    }));
    const text = jsonText(fromRecord({ states, earlier, notes: notes?.draft ? notes : undefined, place }));
    this.entries.set(name, { entry, text });
    if (text !== oldText) this.folder.write(name, text);
  }

  recall(resource: Resource, id: string): Omit<Past, "commits"> & Pick<Entry, "place"> {
    const { states, earlier, place } = this.load(resource, id).entry;
    const stateOn = (branch: string) => states.find(({ branches }) => branches.includes(branch));
    // A state from before the project was in git, or from version 0.2, can only be this branch's if there is no other.
    const branchless = () => (stateOn(NO_BRANCH) && !this.git.hasOtherBranches() ? stateOn(NO_BRANCH) : undefined);
    return {
      onBranch: stateOn(this.git.branch()) ?? branchless(),
      latest: states[0],
      place,
      ageOf(file) {
        const age = earlier.indexOf(digestOf(file));
        return age < 0 ? Infinity : age;
      },
    };
  }

  /** Records that the two sides are in step on a branch. */
  remember(remote: Remote, { draft, file }: InStep, branch = this.git.branch()): void {
    const isThis = (state: State) => isSame(state.draft, draft) && isSame(state.file, file);
    const [latest] = this.load(remote.resource, remote.id).entry.states;
    if (latest?.branches.includes(branch) && isThis(latest)) return;
    this.update(remote, ({ states, earlier }) => {
      const same = states.find(isThis);
      const besides = (branches: readonly string[] = []) => branches.filter((each) => each !== branch);
      const others = states
        .filter((each) => each !== same)
        .map((each) => ({ ...each, branches: besides(each.branches) }))
        .filter(({ branches }) => branches.length > 0);
      const newest = { draft, file, ...same, branches: [branch, ...besides(same?.branches)].slice(0, MOST_BRANCHES) };
      return {
        states: [newest, ...others].slice(0, MOST_STATES),
        earlier: [...new Set([digestOf(file), ...earlier])].slice(0, MOST_EARLIER),
      };
    });
  }

  notesOn({ resource, id, content }: Remote): Notes {
    const { notes } = this.load(resource, id).entry;
    return notes?.draft && notes.draft === digestOf(content) ? notes : {};
  }

  note(remote: Remote, notes: Notes): void {
    const { unvalidated = false, published } = { ...this.notesOn(remote), ...notes };
    this.update(remote, () => ({ notes: { draft: digestOf(remote.content), unvalidated, published } }));
  }

  setPlace(remote: Remote, place: string | undefined): void {
    this.update(remote, () => ({ place }));
  }

  /** Two environments may share an address, and a save that creates has no id to tell them apart by. */
  private get savePrefix(): string {
    return `saving-${hash(this.env ?? "")}-`;
  }

  /** Records a save before it is sent, since its answer may never come. Returns the function that drops the record. */
  recordPendingSave({ resource: { noun }, id, place, content }: Save): () => void {
    const name = `${this.name}/${this.savePrefix}${hash(noun + place)}.json`;
    this.folder.write(name, jsonText(fromRecord({ noun, id, place, content, branch: this.git.branch() })));
    return () => this.folder.remove(name);
  }

  /** The saves that an earlier run recorded and did not finish. */
  pendingSaves(): (Save & { branch: string; drop(): void })[] {
    return (ignoringErrors(() => listFolder(pathIn(this.folder.path, this.name))) ?? [])
      .filter(({ name }) => name.startsWith(this.savePrefix) && name.endsWith(".json"))
      .map(({ name }) => `${this.name}/${name}`)
      .flatMap((name) => {
        const record = valueOfJson(this.read(name));
        const resource = RESOURCES.find(({ noun }) => noun === textAt(record, "noun"));
        const content = isFields(record) && record.get("content");
        if (!resource || !isFields(content)) return [];
        const [id, place = "", branch = ""] = ["id", "place", "branch"].map((key) => textAt(record, key));
        return { resource, id, place, content, branch, drop: () => this.folder.remove(name) };
      });
  }

  /** Keeps a text that is about to be replaced, and returns the path of the copy. */
  keep(name: string, text: string): string {
    const nameFor = (count: number) => `replaced/${this.started}/${count > 1 ? `${count}-` : ""}${name}`;
    let count = 1;
    while (isFile(pathIn(this.folder.path, nameFor(count)))) count++;
    return this.folder.write(nameFor(count), text, { flush: true });
  }
}
