// Which operations scenarios reach.
import { type Document, runnableTools, type Step, stepsByPath, type Tool } from "../../model/document";
import { type Span, spanOf, wholeOf } from "../../syntax/node";

export interface ToolCoverage {
  readonly tool: string | undefined;
  /** How many scenarios it has. */
  readonly scenarios: number;
  readonly operations: readonly {
    readonly path: string;
    readonly kind: string;
    readonly span: Span;
    readonly runs: number;
  }[];
}

/** For each scenario of a tool, the paths that it ran. */
export type Reached = ReadonlyMap<Tool, readonly (readonly string[])[]>;

/** A step's text, up to its branches, whose steps count by themselves. */
function ownSpan({ node, branches }: Step): Span {
  const first = Math.min(...branches.map((branch) => wholeOf(branch.node).start));
  const before = node.children.findLast(({ end }) => end <= first);
  return branches.length === 0 ? spanOf(node) : { start: node.start, end: before?.end ?? node.start + 1 };
}

export const coverageOf = (document: Document, reached: Reached = new Map()): ToolCoverage[] =>
  runnableTools(document).map((tool) => {
    const scenarios = reached.get(tool) ?? [];
    const runs = new Map<string, number>();
    for (const path of scenarios.flat()) runs.set(path, (runs.get(path) ?? 0) + 1);
    const operations = [...stepsByPath(tool)].map(([path, step]) => ({
      path,
      kind: step.kind,
      span: ownSpan(step),
      runs: runs.get(path) ?? 0,
    }));
    return { tool: tool.name?.value, scenarios: scenarios.length, operations };
  });
