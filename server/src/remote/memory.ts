// `.tooldef/`: what a project and an address last had in common, and what `--force` has replaced.
import { createHash } from "node:crypto";
import { type Base, fromRecord, isFields, isSame, jsonText, numberAt, pathIn, safeStem, valueOfJson } from "#core";
import { isFile, listFolder, readText, unlessBroken } from "../host/files/files";
import { createText, replaceText } from "../host/files/write";

/** What is known of the remote side. It holds for as long as that does not change. */
interface Notes {
  /** It has been saved, and Talqing has not yet found it valid. */
  readonly unvalidated?: boolean;
  /** The version that has the same content. */
  readonly published?: number;
}

export interface Remembered extends Base, Notes {}

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** One file for each tool and agent, so that a run that is cut off has lost nothing that it finished. */
export class Memory {
  private readonly root: string;
  private readonly folder: string;
  private readonly started = new Date().toISOString().replaceAll(":", "-");

  constructor(projectFolder: string, address: string) {
    this.root = pathIn(projectFolder, ".tooldef");
    this.folder = pathIn(this.root, `${safeStem(new URL(address).host)}-${digest(address)}`);
  }

  /** Whether nothing has ever been in step with this address. */
  get isEmpty(): boolean {
    return !unlessBroken(() => listFolder(this.folder))?.some(({ name }) => name.endsWith(".json"));
  }

  private pathOf(noun: string, id: string): string {
    return pathIn(this.folder, `${noun}-${digest(id)}.json`);
  }

  /** A damaged record is none: the worst that comes of that is a conflict. */
  recall(noun: string, id: string): Remembered | undefined {
    const record = valueOfJson(unlessBroken(() => readText(this.pathOf(noun, id))) ?? "");
    if (!isFields(record)) return undefined;
    const remote = record.get("remote");
    const local = record.get("local") ?? remote;
    if (!isFields(local) || !isFields(remote)) return undefined;
    const unvalidated = record.get("unvalidated") === true;
    return { local, remote, unvalidated, published: numberAt(record, "published") };
  }

  /** Returns the notes as they now stand. */
  remember(noun: string, id: string, { local, remote }: Base, notes: Notes = {}): Notes {
    const old = this.recall(noun, id);
    const still = old && isSame(old.remote, remote) ? old : undefined;
    const { unvalidated = false, published } = { ...still, ...notes };
    if (still && isSame(still.local, local) && still.unvalidated === unvalidated && still.published === published)
      return still;

    const record = { remote, local: isSame(local, remote) ? undefined : local, unvalidated, published };
    const [path, text] = [this.pathOf(noun, id), jsonText(fromRecord(record))];
    if (isFile(path)) replaceText(path, readText(path) ?? "", text);
    else this.create(path, text);
    return record;
  }

  /** Keeps a text that is about to be replaced, and says where. */
  keep(name: string, text: string): string {
    const pathFor = (count: number) =>
      pathIn(this.root, `replaced/${this.started}/${count > 1 ? `${count}-` : ""}${name}`);
    let count = 1;
    while (isFile(pathFor(count))) count++;
    this.create(pathFor(count), text);
    return pathFor(count);
  }

  private create(path: string, text: string): void {
    const ignore = pathIn(this.root, ".gitignore");
    if (!isFile(ignore)) createText(ignore, "*\n");
    createText(path, text);
  }
}
