// The operation tree as a flowchart.
import type { ChartNode, StepView } from "#protocol";
import { element, send, showList } from "./dom";

type Steps = ReadonlyMap<string, StepView>;

const stateOf = (step: StepView | undefined) => (!step ? "skipped" : step.error === undefined ? "ran" : "failed");
const WORDS = { skipped: "not run", ran: "run", failed: "failed" };

function box({ path, kind, summary, faults }: ChartNode, steps: Steps): HTMLElement {
  const state = stateOf(steps.get(path));
  const worst = faults.find(({ severity }) => severity === "error") ?? faults[0];
  return element(
    "button",
    {
      className: `box ${worst?.severity ?? ""}`,
      title: [summary, ...faults.map(({ message }) => message)].filter(Boolean).join("\n\n"),
      ariaLabel: [`${path} ${kind}`, summary, WORDS[state], worst?.message].filter(Boolean).join(", "),
      onclick: () => send({ type: "reveal", path }),
    },
    element("span", { className: "kind" }, kind || "?"),
    state === "failed" && element("span", { className: "badge error" }, "failed"),
    worst && element("span", { className: `badge ${worst.severity}` }, worst.severity),
    summary && element("span", { className: "summary" }, summary),
  );
}

function item(node: ChartNode, steps: Steps): HTMLElement {
  const branches = node.branches.map(({ name, taken, nodes }) =>
    element(
      "div",
      { className: `branch ${taken ? "ran" : "skipped"}` },
      element("span", { className: "label" }, name),
      element("ol", { className: "chain" }, ...nodes.map((inner) => item(inner, steps))),
    ),
  );
  return element(
    "li",
    { className: stateOf(steps.get(node.path)) },
    box(node, steps),
    branches.length > 0 && element("div", { className: "branches" }, ...branches),
  );
}

/** What shows of a node. Its span moves with every keystroke, and is left out. */
const lookOf = ({ span: _, branches, ...node }: ChartNode, steps: Steps): unknown => [
  node,
  stateOf(steps.get(node.path)),
  branches.map(({ name, taken, nodes }) => [name, taken, nodes.map((inner) => lookOf(inner, steps))]),
];

export function showChart(list: HTMLElement, chart: readonly ChartNode[], run: readonly StepView[]): void {
  const steps = new Map(run.map((step) => [step.path, step]));
  showList(
    list,
    chart,
    (node) => item(node, steps),
    (node) => lookOf(node, steps),
  );
}
