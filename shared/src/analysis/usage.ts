import type { Name, Read, Step, Template } from "../model/document";
import type { Scope } from "./scope";

/** Which of a tool's declarations and writes are read. When in doubt, a name counts as read. */
export class Usage {
  private readonly reached = new Set<Name>();
  /** The words of misspelt or unresolved tokens. Such a token has its own finding, so its key is not also called unused. */
  private readonly mentioned = new Set<string>();
  private readonly wholeRoots = new Set<string>();
  private readonly writes: Name[] = [];

  recordStep({ writes, readsAll }: Step): void {
    for (const write of writes) this.writes.push(write);
    if (readsAll) for (const root of readsAll) this.wholeRoots.add(root);
  }

  recordRead({ root, path }: Read, scope: Scope): void {
    const key = path[0];
    if (key === undefined) {
      this.wholeRoots.add(root);
      this.mentioned.add(root);
      return;
    }
    const names = scope.namesOf(root, key);
    if (names.length === 0) this.mentioned.add(key);
    // A read of a key counts for every earlier write of that key. Stop at a write that is marked already.
    for (let at = names.length - 1; at >= 0 && !this.reached.has(names[at] as Name); at--)
      this.reached.add(names[at] as Name);
  }

  /** Records the words of a string's tokens that are misspelt, or are not filled in there. */
  recordStrays({ node, inert, misses }: Template): void {
    for (const { start, end } of [...inert, ...misses])
      for (const word of node.value.slice(start, end).split(/[\s.{}[\]|]+/)) this.mentioned.add(word);
  }

  /** The writes that no later step is known to read. */
  unreached(): Name[] {
    return this.writes.filter((write) => !this.reached.has(write));
  }

  isUnread(name: Name): boolean {
    return !(name.sent || this.reached.has(name) || this.mentioned.has(name.key) || this.wholeRoots.has(name.root));
  }
}
