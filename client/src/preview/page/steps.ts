// What each step of the run sends, says and stores.
import type { Row, StepView } from "#protocol";
import { element, send, showList } from "./dom";

const piece = ({ text, token, standIn }: Row["pieces"][number]) =>
  token === undefined ? text : element("mark", { title: token, className: standIn ? "stand-in" : "" }, text);

function card({ path, kind, note, error, rows, sends }: StepView): HTMLElement {
  return element(
    "li",
    { className: "step" },
    element(
      "header",
      {},
      element(
        "button",
        { className: "link", title: "Go to the source", onclick: () => send({ type: "reveal", path }) },
        `${path} ${kind}`,
      ),
      note && element("span", { className: "note" }, note),
      sends && element("button", { className: "action", onclick: () => send({ type: "copy", path }) }, "Copy as curl"),
    ),
    rows.length > 0 &&
      element(
        "dl",
        {},
        ...rows.flatMap(({ label, pieces }) => [element("dt", {}, label), element("dd", {}, ...pieces.map(piece))]),
      ),
    error !== undefined && element("p", { className: "failure" }, `Fails: ${error}`),
  );
}

export const showSteps = (list: HTMLElement, steps: readonly StepView[]): void => showList(list, steps, card);
