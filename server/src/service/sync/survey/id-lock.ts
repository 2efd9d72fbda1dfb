// Reads and writes a project's `tooldef.lock.json`.
import { LOCK_FILE, type Lock, type LockedIds, lockText, parseLock, pathIn } from "#core";
import { isFile, readText } from "../../../host/files/files";
import { createText, replaceText } from "../../../host/files/write";
import { Stop } from "../report";

const DAMAGED = `${LOCK_FILE} is not as tooldef writes it. If git left a conflict in it, keep both sides' lines.`;

export class IdLock {
  readonly path: string;
  readonly sections: Lock;
  /** The section of the environment that the job works on. */
  readonly ids: LockedIds;
  /** The files that have moved since the lock was written: the id of each new place, and the new place of each id. */
  private readonly moved = { ids: new Map<string, string>(), places: new Map<string, string>() };
  private text: string | undefined;
  private hasChanged = false;

  constructor(folder: string, env: string | undefined) {
    this.path = pathIn(folder, LOCK_FILE);
    this.text = isFile(this.path) ? (readText(this.path) ?? "") : undefined;
    const sections = parseLock(this.text ?? "{}");
    if (!sections) throw new Stop("other", DAMAGED);
    this.ids = sections.get(env) ?? new Map();
    this.sections = sections.set(env, this.ids);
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
    const text = lockText(this.sections, this.text);
    if (this.text === undefined) createText(this.path, text);
    else replaceText(this.path, this.text, text);
    [this.text, this.hasChanged] = [text, false];
    return true;
  }
}
