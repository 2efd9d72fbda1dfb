// The operations as a flow. Branches stand side by side where they have room, and are indented where they have not.

import type { ChartNode, PanelStep } from "#protocol";
import type { RunView } from "../messages";
import { drawnOnce, element, fill, onChange, setChildren, withCode } from "./dom";
import { icon, iconButton } from "./icons";
import { assumptionOf, failure, rowList, sourceLink } from "./rows";

const CLASSES = { run: "ran", failed: "failed", "not run": "skipped" };

export const chart = element("ol", { className: "chain" });

/** The paths of the steps whose details are open. */
const opened = new Set<string>();
let steps = new Map<string, PanelStep>();

function showDetails(details: HTMLElement): void {
  const step = steps.get(details.dataset.path as string);
  const isOpen = step !== undefined && opened.has(step.path);
  details.hidden = !isOpen;
  details.parentElement?.querySelector(".tool")?.setAttribute("aria-expanded", String(isOpen));
  if (!isOpen) return;
  fill(details, rowList(step.rows, step.droppedHeaders), assumptionOf(step), failure(step));
}

function box({ path, title, state, faults, icon: name }: ChartNode): HTMLElement {
  const details = element("div", { className: "details", hidden: true });
  details.dataset.path = path;
  const twisty = iconButton("chevron", `Details of ${title}`, () => {
    if (!opened.delete(path)) opened.add(path);
    showDetails(details);
  });
  twisty.ariaExpanded = "false";
  const link = sourceLink(path, icon(name), element("span", {}, title), state === "failed" && icon("error"));
  link.ariaLabel = `${title}, ${state}`;
  return element(
    "div",
    { className: "box" },
    element("header", {}, link, state !== "not run" && twisty),
    ...faults.map(({ severity, message }) =>
      element(
        "p",
        { className: `fault ${severity}` },
        icon(severity === "error" ? "error" : "warning"),
        element("span", {}, ...withCode(message)),
      ),
    ),
    details,
  );
}

function branch({ name, taken, nodes }: ChartNode["branches"][number]): HTMLElement {
  const chain = element("ol", { className: "chain" });
  setChildren(chain, nodes.map(item));
  return element(
    "div",
    { className: `branch ${taken ? "ran" : "skipped"}`, role: "group", ariaLabel: `${name}${taken ? ", taken" : ""}` },
    element("span", { className: "label" }, name),
    chain,
  );
}

const item: (node: ChartNode) => HTMLElement = drawnOnce((node: ChartNode) =>
  element(
    "li",
    { className: CLASSES[node.state] },
    box(node),
    node.branches.length > 0 && element("div", { className: "branches" }, ...node.branches.map(branch)),
  ),
);

export const showChart = onChange((nodes: RunView["chart"], ran: RunView["steps"]) => {
  steps = new Map(ran.map((step) => [step.path, step]));
  setChildren(chart, nodes.map(item));
  if (opened.size > 0) chart.querySelectorAll<HTMLElement>(".details").forEach(showDetails);
});
