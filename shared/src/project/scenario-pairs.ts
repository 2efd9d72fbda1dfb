// Which scenario file belongs to which tool or agent, going by their names.
import { entry } from "../collections";
import { scenarioPathsOf, stemOf, toolPathsOf } from "../model/file-names";
import { folded } from "../text/paths";

export class ScenarioPairs {
  private readonly pathsByStem = new Map<string, Set<string>>();

  add(path: string): void {
    entry(this.pathsByStem, stemOf(path), () => new Set()).add(path);
  }

  delete(path: string): void {
    this.pathsByStem.get(stemOf(path))?.delete(path);
  }

  toolPathOf(scenarioPath: string): string | undefined {
    return this.partnersOf(scenarioPath, toolPathsOf)[0];
  }

  scenarioPathOf(toolPath: string): string | undefined {
    // Two tools whose names differ only in case may each have scenarios.
    const isForTwin = (path: string) => {
      const subject = this.toolPathOf(path);
      return subject !== undefined && subject !== toolPath && folded(subject) === folded(toolPath);
    };
    return this.partnersOf(toolPath, scenarioPathsOf).find((path) => !isForTwin(path));
  }

  /**
   * The files with the expected names, and then those whose names differ only in case, so that a project means the same
   * on any disk.
   */
  private partnersOf(path: string, expected: (path: string) => string[]): string[] {
    const paths = this.pathsByStem.get(stemOf(path)) ?? new Set();
    const others = [...paths].filter((each) => each !== path).sort();
    if (others.length === 0) return [];
    const names = expected(path);
    const alike = names.flatMap((name) => others.filter((each) => folded(each) === folded(name)));
    return [...names.filter((name) => paths.has(name)), ...alike];
  }
}
