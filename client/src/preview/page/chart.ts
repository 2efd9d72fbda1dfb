// The operation tree as a flowchart.
import type { ChartNode } from "#protocol";
import { element, send, showList } from "./dom";

const CLASSES = { run: "ran", failed: "failed", "not run": "skipped" };

function box({ path, kind, summary, state, faults }: ChartNode): HTMLElement {
  const worst = faults.find(({ severity }) => severity === "error") ?? faults[0];
  return element(
    "button",
    {
      className: `box ${worst?.severity ?? ""}`,
      title: [summary, ...faults.map(({ message }) => message)].filter(Boolean).join("\n\n"),
      ariaLabel: [`${path} ${kind}`, summary, state, worst?.message].filter(Boolean).join(", "),
      onclick: () => send({ type: "reveal", path }),
    },
    element("span", { className: "kind" }, kind || "?"),
    state === "failed" && element("span", { className: "badge error" }, "failed"),
    worst && element("span", { className: `badge ${worst.severity}` }, worst.severity),
    summary && element("span", { className: "summary" }, summary),
  );
}

/** A node that has not changed keeps its element, also when the `if` around it is drawn again. */
const drawn = new WeakMap<ChartNode, HTMLElement>();

function branch({ name, taken, nodes }: ChartNode["branches"][number]): HTMLElement {
  const chain = element("ol", { className: "chain" });
  showChart(chain, nodes);
  return element(
    "div",
    { className: `branch ${taken ? "ran" : "skipped"}` },
    element("span", { className: "label" }, name),
    chain,
  );
}

function item(node: ChartNode): HTMLElement {
  const kept = drawn.get(node);
  if (kept) return kept;
  const branches = node.branches.length > 0 && element("div", { className: "branches" }, ...node.branches.map(branch));
  const made = element("li", { className: CLASSES[node.state] }, box(node), branches);
  drawn.set(node, made);
  return made;
}

export const showChart = (list: HTMLElement, nodes: readonly ChartNode[]): void => showList(list, nodes, item);
