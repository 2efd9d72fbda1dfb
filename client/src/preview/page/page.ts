import { type Delta, withDelta } from "../delta";
import type { PageState } from "../messages";
import { showChart } from "./chart";
import { element, send } from "./dom";
import { showChoices, showInputs } from "./form";
import { showSteps } from "./steps";

const section = (title: string, content: HTMLElement) =>
  element("details", { open: true }, element("summary", {}, title), content);

const problem = element("p", { className: "problem", role: "status", hidden: true });
const choices = element("div", { className: "fields" });
const inputs = element("div", { className: "fields" });
const chart = element("ol", { className: "chain" });
const steps = element("ol", { className: "steps" });
const outcome = element("p", { role: "status" });
const save = element("button", { className: "action", onclick: () => send({ type: "save" }) }, "Save as scenario");

const values = section("Values", inputs);
const main = element(
  "main",
  { hidden: true },
  element("div", { className: "toolbar" }, choices, save),
  values,
  section("Flow", element("div", { className: "chart" }, chart)),
  section("Steps", steps),
  outcome,
);
document.body.append(problem, main);

let state: PageState | undefined;

window.addEventListener("message", ({ data: delta }: MessageEvent<Delta>) => {
  // A page that has just been loaded again waits for the whole state.
  if (!state && "parts" in delta) return;
  state = withDelta(state, delta);
  if (state) show(state);
});

function show(data: PageState): void {
  const { preview } = data;
  problem.hidden = data.problem === undefined;
  problem.textContent = `${data.problem ?? ""}${preview ? " This is its last good state." : ""}`;
  main.hidden = !preview;
  if (!preview) return;

  showChoices(choices, preview);
  showInputs(inputs, preview, data.values);
  values.hidden = preview.inputs.length === 0;
  showChart(chart, preview.chart);
  showSteps(steps, preview.steps);
  outcome.className = preview.error === undefined ? "note" : "failure";
  outcome.textContent =
    preview.error === undefined ? "The run succeeds. Nothing was sent." : `The run fails: ${preview.error}`;
}

send({ type: "ready" });
