// Which operations the scenarios reach.
import { entry } from "../../collections";
import { type Document, type Step, stepsByPath, type Tool } from "../../model/document";
import { type Span, spanOf, wholeOf } from "../../syntax/node";

export interface ToolCoverage {
  /** The path of the tool's file, and the tool's index in that file. */
  readonly path: string;
  readonly index: number;
  readonly tool: string | undefined;
  /** How many scenarios run the tool. */
  readonly scenarios: number;
  readonly operations: readonly {
    readonly path: string;
    readonly kind: string;
    readonly span: Span;
    readonly runs: number;
  }[];
}

/** A step's text up to its branches, whose steps count by themselves. */
function ownSpan({ node, branches }: Step): Span {
  const first = Math.min(...branches.map((branch) => wholeOf(branch.node).start));
  const before = node.children.findLast(({ end }) => end <= first);
  return branches.length === 0 ? spanOf(node) : { start: node.start, end: before?.end ?? node.start + 1 };
}

interface Tally {
  readonly document: Document;
  readonly index: number;
  readonly scenarios: Set<unknown>;
  readonly runs: Map<string, number>;
}

/** Counts how often each operation runs. */
export class CoverageCounter {
  private readonly tallies = new Map<string, Tally>();

  private tallyOf(document: Document, index: number): Tally {
    return entry(this.tallies, `${index} ${document.path}`, () => ({
      document,
      index,
      scenarios: new Set(),
      runs: new Map(),
    }));
  }

  /** Lists the tools of a file, even if nothing runs them. */
  include(document: Document): this {
    for (const [index, { role }] of document.tools.entries()) if (role !== "prose") this.tallyOf(document, index);
    return this;
  }

  count(scenario: unknown, document: Document, tool: Tool, ran: readonly { readonly path: string }[]): void {
    const index = document.tools.indexOf(tool);
    if (!this.tallies.has(`${index} ${document.path}`)) this.include(document);
    const { scenarios, runs } = this.tallyOf(document, index);
    scenarios.add(scenario);
    for (const { path } of ran) runs.set(path, (runs.get(path) ?? 0) + 1);
  }

  coverage(): ToolCoverage[] {
    return [...this.tallies.values()].map(({ document, index, scenarios, runs }) => {
      const tool = document.tools[index] as Tool;
      const operations = [...stepsByPath(tool)].map(([path, step]) => ({
        path,
        kind: step.kind,
        span: ownSpan(step),
        runs: runs.get(path) ?? 0,
      }));
      return { path: document.path, index, tool: tool.name?.value, scenarios: scenarios.size, operations };
    });
  }
}

/** The operations of a file's tools, none of them run. */
export const coverageOf = (document: Document): ToolCoverage[] => new CoverageCounter().include(document).coverage();

/** Adds up what several files of scenarios reach of the same tools. */
export function totalCoverage(all: Iterable<ToolCoverage>): ToolCoverage[] {
  const totals = new Map<string, ToolCoverage>();
  for (const tool of all) {
    const key = `${tool.index} ${tool.path}`;
    const earlier = totals.get(key);
    const operations = tool.operations.map((each, at) => ({
      ...each,
      runs: each.runs + (earlier?.operations[at]?.runs ?? 0),
    }));
    totals.set(key, { ...tool, scenarios: tool.scenarios + (earlier?.scenarios ?? 0), operations });
  }
  return [...totals.values()];
}
