// The view of one tool's run: its outcome above, and its values or its flow below.
import type { Edits, InputGroup } from "#protocol";
import type { RunView } from "../messages";
import { chart, showChart } from "./chart";
import { element, onChange } from "./dom";
import { Form } from "./form";
import { iconButton } from "./icons";
import { arrange, layout, sash, tabList, toggling } from "./layout";
import { outcome, revealChange, showOutcome, verdict } from "./outcome";

const form = new Form();
const enlarge = toggling("enlarged", iconButton("enlarge", "Enlarge the flow"));
const valuesPane = element("div", { role: "tabpanel", ariaLabel: "Values" }, form.element);
const flowPane = element("div", { role: "tabpanel", ariaLabel: "Flow", className: "flow" }, chart);

/** The page puts its button to undo all edits at the end of this. */
export const runTabs = element("nav", {}, tabList("tab", ["Values", "Flow"]), enlarge);

export const runView = element(
  "div",
  { className: "panes" },
  element("div", { className: "result" }, verdict, outcome),
  sash,
  element("div", { className: "work" }, runTabs, valuesPane, flowPane),
);

const showValues = onChange(
  (subject: string, groups: readonly InputGroup[], values: Edits, wanted: ReadonlySet<string>) =>
    form.show(subject, groups, values, wanted),
);

let last: { readonly subject: string; readonly view: RunView } | undefined;

/** Only the tab that is open is drawn. `subject` tells one tool and scenario from another. */
export function showRun(subject: string, view: RunView, values: Edits, wanted: ReadonlySet<string>): void {
  const isFlow = layout.tab === "Flow" && !view.isProse;
  runView.classList.toggle("prose", view.isProse);
  runView.classList.toggle("enlarged", isFlow && layout.enlarged);
  [valuesPane.hidden, flowPane.hidden, enlarge.hidden] = [isFlow, !isFlow, !isFlow];
  showOutcome(view);
  if (isFlow) showChart(view.chart, view.steps);
  else showValues(subject, view.groups, values, wanted);

  const before = last?.subject === subject ? last.view : undefined;
  last = { subject, view };
  if (!before) outcome.scrollTop = 0;
  else if (before.steps !== view.steps) requestAnimationFrame(() => revealChange(before, view));
}

export function focusWantedValue(): void {
  arrange({ tab: "Values" });
  form.focus();
}
