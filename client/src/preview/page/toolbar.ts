// The top of the page: which tool and scenario are shown, and the buttons that act on the whole run.
import { counted } from "#protocol";
import { allValues, choiceOf, chosenTool } from "../choices";
import { type CallView, isCall, type PageState, type RunView } from "../messages";
import { element, fill, link, onChange, send } from "./dom";
import { showOptions } from "./field";
import { icon, iconButton } from "./icons";
import { toggling } from "./layout";

const UNNAMED = "Unnamed tool";

const back = element(
  "button",
  { className: "link back", onclick: () => send({ type: "back" }) },
  icon("chevron"),
  "Back to the call",
);
const title = element("h1", {});
const tools = element("select", { ariaLabel: "Tool", onchange: () => send({ type: "tool", tool: tools.value }) });
const scenarios = element("select", {
  ariaLabel: "Scenario",
  onchange: () => send({ type: "scenario", scenario: scenarios.value || undefined }),
});
const indent = toggling("indented", iconButton("indent", "Indent JSON"));
const actions = element("span", { className: "actions" });
const save = element("button", { className: "action", onclick: () => send({ type: "save" }) }, "Save as scenario");
const ofScenario = element("div", {}, scenarios, actions, save);

export const toolbar = element("div", { className: "toolbar" }, back, title, tools, indent, ofScenario);
export const undoAll = link("", () => send({ type: "reset" }));

const showTools = onChange((names: readonly string[], tool: string) => {
  title.textContent = tool || UNNAMED;
  title.hidden = names.length > 1;
  tools.hidden = !title.hidden;
  showOptions(tools, names, tool, UNNAMED);
});

const showScenarios = onChange(
  (names: readonly string[], unsaved: string | undefined, chosen: string | undefined, none: string) =>
    showOptions(scenarios, ["", ...names, ...(unsaved === undefined ? [] : [unsaved])], chosen ?? "", none),
);

const actionButton = (title: string) =>
  element("button", { className: "action secondary", onclick: () => send({ type: "action", title }) }, title);
const showActions = onChange((titles: readonly string[]) => fill(actions, ...titles.map(actionButton)));

export function showToolbar(state: PageState, view: RunView | CallView): void {
  const choice = choiceOf(state.choices);
  const label = chosenTool(state.choices).unsaved?.label;
  const isProse = !isCall(view) && view.isProse;
  showTools(view.tools, view.tool);
  showScenarios(
    view.scenarios,
    label,
    choice.unsaved === undefined ? view.scenario : label,
    isCall(view) ? "A new call" : "No scenario",
  );
  showActions(state.actions);
  back.hidden = !state.isFromCall;
  ofScenario.hidden = isProse;
  indent.hidden = isProse || isCall(view);
  actions.hidden = isCall(view) || state.actions.length === 0 || !view.steps.some(({ sends }) => sends);

  const count = allValues(choice).flatMap(Object.keys).length;
  undoAll.hidden = count === 0 && !choice.turns;
  undoAll.textContent = choice.turns ? "Undo all edits" : `Undo ${counted(count, "edit")}`;
}
