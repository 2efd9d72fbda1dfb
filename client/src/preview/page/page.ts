import { type Choices, choiceOf } from "../choices";
import { type Delta, withDelta } from "../delta";
import type { PageState } from "../messages";
import { chart, showChart } from "./chart";
import { element, fill, keep, onChange, send, worded } from "./dom";
import { showOptions } from "./field";
import { wantedBy } from "./field-rules";
import { focusWanted, form, showForm } from "./form";
import { icon, iconButton } from "./icons";
import { arrange, enlarge, indent, layout, sash, tabList, whenArranged } from "./layout";
import { outcome, revealChange, showOutcome, verdict } from "./outcome";

const problem = element("p", { className: "notice problem", role: "status", hidden: true });
const unsaved = element("p", { className: "notice unsaved", role: "alert", hidden: true });
const progress = element("div", { className: "progress", role: "progressbar", ariaLabel: "Running", hidden: true });
const title = element("h1", {});
const tools = element("select", { ariaLabel: "Tool", onchange: () => send({ type: "tool", tool: tools.value }) });
const scenarios = element("select", {
  ariaLabel: "Scenario",
  onchange: () => send({ type: "scenario", scenario: scenarios.value || undefined }),
});
const save = element("button", { className: "action", onclick: () => send({ type: "save" }) }, "Save as scenario");
const reset = element("button", { className: "link", onclick: () => send({ type: "reset" }) });
const valuesPane = element("div", { role: "tabpanel", ariaLabel: "Values" }, form);
const flowPane = element("div", { role: "tabpanel", ariaLabel: "Flow", className: "flow" }, chart);

const main = element(
  "main",
  { hidden: true },
  element("div", { className: "toolbar" }, title, tools, indent, element("div", {}, scenarios, save)),
  element(
    "div",
    { className: "panes" },
    element("div", { className: "result" }, verdict, outcome),
    sash,
    element("div", { className: "work" }, element("nav", {}, tabList, reset, enlarge), unsaved, valuesPane, flowPane),
  ),
);
document.body.append(progress, problem, main);

const UNNAMED = "Unnamed tool";

const showTools = onChange((names: readonly string[], tool: string) => {
  title.textContent = tool || UNNAMED;
  title.hidden = names.length > 1;
  tools.hidden = !title.hidden;
  showOptions(tools, names, tool, UNNAMED);
});

const showScenarios = onChange((names: readonly string[], scenario: string | undefined) =>
  showOptions(scenarios, ["", ...names], scenario ?? "", "No scenario"),
);

const showProblem = onChange((text: string | undefined, hasPicture: boolean) => {
  problem.hidden = text === undefined;
  fill(problem, icon("warning"), element("span", {}, text, hasPicture && " This is its last good state."));
});

const showUnsaved = onChange((text: string | undefined) => {
  if (text === undefined) return;
  const close = iconButton("close", "Dismiss", () => send({ type: "dismiss" }));
  fill(unsaved, icon("warning"), element("span", {}, ...worded(text)), close);
  arrange({ tab: "Values" });
  focusWanted();
});

const keepChoices = onChange((choices: Choices) => keep({ choices }));
const subjectOf = ({ choices, preview }: PageState) => JSON.stringify([choices.uri, preview?.tool, preview?.scenario]);

const NONE = new Set<string>();
const showValues = onChange(showForm);

let state: PageState | undefined;
/** The refusal to save asked for fields, so it is over once they all have a value. */
let asksForFields = false;

/** Only the tab that is open is drawn. */
function showTab(): void {
  if (!state?.preview) return;
  const { preview, choices } = state;
  const { values } = choiceOf(choices);
  const isFlow = layout.tab === "Flow";
  valuesPane.hidden = isFlow;
  flowPane.hidden = !isFlow;
  const wanted = state.unsaved === undefined ? NONE : wantedBy(state.unsaved, preview.groups);
  if (isFlow) showChart(preview.chart, preview.steps);
  else showValues(subjectOf(state), preview.groups, values, wanted);

  asksForFields = state.unsaved !== undefined && (asksForFields || wanted.size > 0);
  unsaved.hidden = state.unsaved === undefined || (asksForFields && wanted.size === 0);
  const edits = Object.values(values).filter((value) => value !== undefined).length;
  reset.hidden = edits === 0;
  reset.textContent = edits === 1 ? "Undo 1 edit" : `Undo ${edits} edits`;
}

function show(now: PageState, before: PageState | undefined): void {
  const { preview } = now;
  keepChoices(now.choices);
  progress.hidden = !now.isSlow;
  showProblem(now.problem, preview !== undefined);
  main.hidden = !preview;
  if (!preview) return;

  main.classList.toggle("prose", preview.isProse);
  if (preview.isProse && layout.tab === "Flow") arrange({ tab: "Values" });
  showTools(preview.tools, preview.tool);
  showScenarios(preview.scenarios, preview.scenario);
  showOutcome(preview);
  showTab();
  showUnsaved(now.unsaved?.refusal);
  const last = before && subjectOf(before) === subjectOf(now) && before.preview;
  if (!last) outcome.scrollTop = 0;
  else if (last.steps !== preview.steps) requestAnimationFrame(() => revealChange(last, preview));
}

window.addEventListener("message", ({ data: delta }: MessageEvent<Delta>) => {
  // A page that has just been loaded again waits for the whole state.
  if (!state && "parts" in delta) return;
  const before = state;
  state = withDelta(state, delta);
  if (state) show(state, before);
});

whenArranged(showTab);
send({ type: "ready" });
