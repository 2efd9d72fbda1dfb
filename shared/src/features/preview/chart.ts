// A tool's operations as a tree for the Flow tab, with the path that a run took.
import type { Step } from "../../model/document";
import type { Finding } from "../../model/finding";
import type { Caption, ChartNode } from "../../protocol/preview";
import type { Run } from "../../run/run";
import { touches } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import type { Captions } from "./captions";

const MOST_FAULTS = 5;

/** `findings` are in the order of the file. */
export function chartOf(
  steps: readonly Step[],
  findings: readonly Finding[],
  run: Run,
  captions: Captions,
  hide: Hide,
) {
  const ran = new Map(run.steps.map((step) => [step.path, step]));

  function chain(steps: readonly Step[], prefix: string, findings: readonly Finding[]): ChartNode[] {
    let next = 0;
    return steps.map((step, index) => {
      const path = prefix + index;
      const inside: Finding[] = [];
      for (let finding = findings[next]; finding && finding.span.start < step.node.end; finding = findings[++next]) {
        if (finding.span.start >= step.node.start) inside.push(finding);
      }
      const own = inside.filter(({ span }) => !step.branches.some(({ node }) => touches(node, span.start)));
      const record = ran.get(path);
      return {
        ...(captions.get(path) as Caption),
        path,
        state: record ? (record.failure ? "failed" : "run") : "not run",
        faults: own.slice(0, MOST_FAULTS).map(({ severity, message }) => ({ severity, message: hide(message) })),
        branches: step.branches.map(({ name, steps }) => ({
          name,
          taken: record?.branch === name,
          nodes: chain(steps, `${path}.${name}.`, inside),
        })),
      };
    });
  }

  return chain(
    steps,
    "",
    findings.filter(({ severity }) => severity === "error" || severity === "warning"),
  );
}
