// The page inside the panel. It draws the state that the extension sends, and sends back what the user does.
import type { Unsaved } from "#protocol";
import { type Choices, choiceOf, subjectOf } from "../choices";
import { type Delta, withDelta } from "../delta";
import { type CostlyPart, isCall, type PageState } from "../messages";
import { callTabs, callView, focusWantedInTurn, showCall } from "./call/call-view";
import { element, fill, onChange, saveState, send, setChildren, withCode } from "./dom";
import { wantedBy } from "./field-rules";
import { icon, iconButton } from "./icons";
import { layout, whenArranged } from "./layout";
import { showRest } from "./outcome";
import { focusWantedValue, runTabs, runView, showRun } from "./run-view";
import { showToolbar, toolbar, undoAll } from "./toolbar";

const problem = element("p", { className: "notice problem", role: "status", hidden: true });
const unsaved = element("p", { className: "notice unsaved", role: "alert", hidden: true });
const note = element("p", { className: "notice note", hidden: true });
const progress = element("div", { className: "progress", role: "progressbar", ariaLabel: "Running", hidden: true });
const main = element("main", { hidden: true });
document.body.append(progress, problem, main);

/** From this width on, the map stands beside the transcript. The style sheet has the same number. */
const wide = matchMedia("(min-width: 960px)");

let state: PageState | undefined;
/** The tool and scenario of which the user has asked to see every step. */
let unfolded: string | undefined;

const showProblem = onChange((text: string | undefined, hasPreview: boolean) => {
  problem.hidden = text === undefined;
  fill(problem, icon("warning"), element("span", {}, text, hasPreview && " The panel still shows its last result."));
});

const showNote = onChange((text: string | undefined) => {
  note.hidden = text === undefined;
  main.classList.toggle("noted", text !== undefined);
  fill(note, icon("warning"), element("span", {}, ...withCode(text ?? "")));
});

const showRefusal = onChange((refusal: Unsaved | undefined) => {
  if (!refusal) return;
  const close = iconButton("close", "Dismiss", () => send({ type: "dismiss" }));
  fill(unsaved, icon("warning"), element("span", {}, ...withCode(refusal.refusal)), close);
  if (refusal.turn !== undefined) focusWantedInTurn(refusal.turn);
  else if (refusal.fields) focusWantedValue();
});

const saveChoices = onChange((choices: Choices) => saveState({ choices }));
const askFor = onChange((part: CostlyPart | undefined) => send({ type: "inSight", part }));

function show(): void {
  if (!state) return;
  const { preview: view, choices, unsaved: refusal } = state;
  saveChoices(choices);
  progress.hidden = !state.isSlow;
  showProblem(state.problem, view !== undefined);
  main.hidden = !view;
  if (!view) return;

  const choice = choiceOf(choices);
  const subject = subjectOf(choices);
  const wanted = wantedBy(refusal, isCall(view) ? (view.turns[refusal?.turn ?? 0]?.groups ?? []) : view.groups);
  const tabs = isCall(view) ? callTabs : runTabs;
  setChildren(main, [toolbar, note, unsaved, isCall(view) ? callView : runView]);
  if (undoAll.parentElement !== tabs) tabs.firstElementChild?.after(undoAll);
  showToolbar(state, view);
  showNote(state.note);
  // A refusal may ask for the reply to any step.
  const needsDetails = layout.tab === "Flow" || refusal !== undefined || unfolded === subject;
  if (isCall(view)) askFor(wide.matches || layout.callTab === "Map" ? "map" : undefined);
  else askFor(needsDetails ? "details" : undefined);
  showRest.onclick = () => {
    unfolded = subject;
    show();
  };
  if (isCall(view)) showCall(subject, view, choice, wanted, state.map);
  else showRun(subject, view, choice.values, wanted);

  // A refusal that asks for fields is over once they all have a value.
  unsaved.hidden = !refusal || (refusal.fields !== undefined && wanted.size === 0);
  showRefusal(refusal);
}

window.addEventListener("message", ({ data: delta }: MessageEvent<Delta>) => {
  // A page that has just been loaded again waits for the whole state.
  if (!state && "parts" in delta) return;
  state = withDelta(state, delta);
  show();
});

wide.addEventListener("change", show);
whenArranged(show);
send({ type: "ready" });
