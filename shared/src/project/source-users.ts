import { entry } from "../collections";
import type { Source } from "../syntax/sources";

const pathsOf = (sources: readonly Source[]) => sources.flatMap(({ asked, path }) => [asked, path]);

/** For each file of code or a prompt, the JSON files that read it. It is listed as it was asked for, and by its real path. */
export class SourceUsers {
  private readonly users = new Map<string, Set<string>>();

  of(sourcePath: string): string[] {
    return [...(this.users.get(sourcePath) ?? [])].sort();
  }

  sourcePaths(): string[] {
    return [...this.users.keys()];
  }

  add(user: string, sources: readonly Source[]): void {
    for (const path of pathsOf(sources)) entry(this.users, path, () => new Set()).add(user);
  }

  delete(user: string, sources: readonly Source[]): void {
    for (const path of pathsOf(sources)) {
      const users = this.users.get(path);
      if (users?.delete(user) && users.size === 0) this.users.delete(path);
    }
  }
}
