// `tooldef.lock.json`: the id that each tool, task and agent has in each environment.
import { isFields, LOCK_FILE, pathIn, type Value, valueOfJson } from "#core";
import { isFile, readText } from "../../../host/files/files";
import { createText, replaceText } from "../../../host/files/write";
import { Stop } from "../report";

/** Ids on Talqing, by a file's `id` or else its place in the project. */
type Ids = Map<string, string>;

const sorted = <T>(entries: Iterable<[string, T]>) =>
  Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));

export class IdLock {
  readonly path: string;
  /** The ids of the workspace that is used without `--env` are under `undefined`. */
  readonly sections = new Map<string | undefined, Ids>();
  /** The section of the environment that the job works on. */
  readonly ids: Ids;
  /** The files that have moved since the lock was written: the id of each new place, and the new place of each id. */
  private readonly moved = { ids: new Map<string, string>(), places: new Map<string, string>() };
  private text: string | undefined;
  private hasChanged = false;

  constructor(folder: string, env: string | undefined) {
    this.path = pathIn(folder, LOCK_FILE);
    if (isFile(this.path)) this.read();
    this.ids = this.sections.get(env) ?? new Map();
    this.sections.set(env, this.ids);
  }

  private read(): void {
    this.text = readText(this.path) ?? "";
    const damaged = () =>
      new Stop(
        "other",
        `${LOCK_FILE} is not as tooldef writes it. If git left a conflict in it, keep both sides' lines.`,
      );
    const membersOf = (value: Value | undefined) => {
      if (value !== undefined && !isFields(value)) throw damaged();
      return new Map(value);
    };
    const idsIn = (value: Value | undefined) => {
      const ids = membersOf(value);
      if ([...ids.values()].some((id) => typeof id !== "string")) throw damaged();
      return ids as Ids;
    };
    const root = membersOf(valueOfJson(this.text) ?? null);
    this.sections.set(undefined, idsIn(root.get("default")));
    for (const [name, ids] of membersOf(root.get("environments"))) this.sections.set(name, idsIn(ids));
  }

  idOf({ id, place }: { id?: string; place: string }): string | undefined {
    const known = (id && this.ids.get(id)) || this.moved.ids.get(place) || this.ids.get(place);
    return known && (this.moved.places.get(known) ?? place) === place ? known : undefined;
  }

  /** Makes `idOf` follow a moved file. The lock itself changes only with `set`. */
  follow(place: string, id: string): void {
    this.moved.ids.set(place, id);
    this.moved.places.set(id, place);
  }

  hasMoved(place: string): boolean {
    return this.moved.ids.has(place);
  }

  /** An id is kept under one key only, so a file that has moved or gained an `id` leaves no entry behind. */
  set(key: string, id: string): void {
    if (this.ids.get(key) === id) return;
    for (const [other, known] of this.ids) if (known === id) this.ids.delete(other);
    this.ids.set(key, id);
    this.hasChanged = true;
  }

  /** Returns whether there was anything to write. */
  write(): boolean {
    if (!this.hasChanged) return false;
    const filled = [...this.sections].filter(([, ids]) => ids.size > 0);
    const named = filled.flatMap(([name, ids]) =>
      name === undefined ? [] : [[name, sorted(ids)] as [string, object]],
    );
    const unnamed = filled.find(([name]) => name === undefined)?.[1];
    const record = { default: unnamed && sorted(unnamed), environments: named.length > 0 ? sorted(named) : undefined };
    const text = `${JSON.stringify(record, null, 2)}\n`;
    if (this.text === undefined) createText(this.path, text);
    else replaceText(this.path, this.text, text);
    [this.text, this.hasChanged] = [text, false];
    return true;
  }
}
