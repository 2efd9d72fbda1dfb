// The result of the run: whether it succeeds, what the person hears, what the model is told, and what is sent.

import { counted, hasCard, type PanelStep, type Row } from "#protocol";
import type { RunView } from "../messages";
import { type Child, drawnOnce, element, fill, onChange, send, setChildren, withCode } from "./dom";
import { icon, iconButton } from "./icons";
import { layout, toggling } from "./layout";
import {
  assumptionOf,
  failure,
  isRequestLine,
  jsonOrText,
  marked,
  requestLine,
  rowList,
  sourceLink,
  thrownLink,
} from "./rows";

function card(step: PanelStep): HTMLElement {
  const { path, title, rows, sends, error } = step;
  const [first, ...rest] = rows;
  const line = step.icon === "request" && first && isRequestLine(first) ? first : undefined;
  return element(
    "li",
    { className: error === undefined ? "card" : "card failed" },
    element(
      "header",
      {},
      sourceLink(path, ...(line ? requestLine(line) : [icon(step.icon), element("span", {}, title)])),
      sends && iconButton("copy", "Copy as curl", () => send({ type: "copy", id: path })),
    ),
    // The card leaves out what the request stores, since the reply's fields show that.
    rowList(line ? rest.filter(({ label }) => label !== "stores") : rows, step.droppedHeaders),
    !line && assumptionOf(step),
    failure(step),
  );
}

const cardOf = drawnOnce(card);

const spoken = drawnOnce(({ label, pieces }: Row) =>
  label === "said"
    ? element("li", {}, element("q", {}, ...marked(pieces)))
    : element("li", {}, element("span", { className: "quiet" }, `${label}: `), ...marked(pieces)),
);

const proseCard = drawnOnce(({ label, pieces }: Row) =>
  element(
    "li",
    { className: "card" },
    element("h2", {}, label),
    element("p", { className: "text" }, ...marked(pieces)),
  ),
);

const section = (title: string, content: HTMLElement, ...tools: Child[]) =>
  element("section", { ariaLabel: title }, element("h2", {}, title, ...tools), content);

const headline = element("div", { className: "headline", role: "status" });
const guesses = element("ul", {});
const guessCount = element("span", {});
const assumed = element(
  "details",
  { className: "assumed" },
  element("summary", {}, icon("chevron"), guessCount),
  guesses,
);
export const verdict = element("div", { className: "verdict" }, headline, assumed);

const heard = element("ul", { className: "heard" });
const told = element("div", { className: "told" });
const exact = toggling(
  "exact",
  element("button", { className: "link", title: "Show the very text that the model gets" }, "exact text"),
);
const cardList = () => element("ol", { className: "cards" });
const [sent, done, prose] = [cardList(), cardList(), cardList()];
const nothingHeard = element("li", { className: "quiet" }, "nothing");
const nothingSent = element("li", { className: "quiet" }, "nothing");
const noProse = element("li", { className: "quiet" }, "The agent has no greeting and no prompt.");
const ends = element(
  "div",
  { className: "ends" },
  section("The person hears", heard),
  section("The model is told", told, exact),
);
export const showRest = element("button", { className: "link rest" });
const [sends, does] = [section("It sends", sent), section("It also does", done)];
export const outcome = element("div", { className: "outcome", role: "region", ariaLabel: "Outcome", tabIndex: 0 });

const guess = drawnOnce((step: PanelStep) =>
  element(
    "li",
    {},
    sourceLink(step.path, icon(step.icon), element("span", {}, step.title)),
    " ",
    ...withCode(`${step.assumption}`),
  ),
);

const showHeadline = onChange((error: string | undefined, last: PanelStep | undefined, summary: string) => {
  const isFailed = error !== undefined;
  fill(
    headline,
    icon(isFailed ? "error" : "pass"),
    element("strong", {}, isFailed ? "The run fails" : "The run succeeds"),
    !isFailed && element("span", { className: "quiet" }, summary),
    last && sourceLink(last.path, element("span", {}, `at ${last.title}`)),
    isFailed && element("p", {}, ...withCode(error), " ", last && thrownLink(last)),
  );
});

const showTold = onChange((pieces: Row["pieces"], isExact: boolean) =>
  fill(told, isExact ? element("span", { className: "exact" }, ...marked(pieces)) : jsonOrText(pieces)),
);

function showVerdict({ steps, counts, error, isProse }: RunView): void {
  const assumptions = steps.filter(({ assumption }) => assumption !== undefined);
  const summary = counted(counts.steps, "step");
  showHeadline(error, error === undefined ? undefined : steps.at(-1), summary);
  verdict.hidden = isProse && error === undefined;
  verdict.className = `verdict ${error !== undefined ? "fails" : counts.guesses > 0 ? "guessed" : "succeeds"}`;
  assumed.hidden = counts.guesses === 0;
  guessCount.textContent = `This rests on ${counted(counts.guesses, "assumption")}`;
  setChildren(guesses, assumptions.map(guess));
}

const orElse = (items: HTMLElement[], none: HTMLElement) => (items.length > 0 ? items : [none]);

export function showOutcome(view: RunView): void {
  const { steps, isProse } = view;
  showVerdict(view);
  if (isProse) {
    setChildren(prose, orElse(steps.flatMap(({ rows }) => rows).map(proseCard), noProse));
    setChildren(outcome, [prose]);
    return;
  }
  const isSending = (step: PanelStep) => step.sends || step.icon === "request";
  const others = steps.filter((step) => !isSending(step) && (step.error || hasCard(step)));
  setChildren(sent, orElse(steps.filter(isSending).map(cardOf), nothingSent));
  setChildren(done, others.map(cardOf));
  setChildren(heard, orElse(view.heard?.map(spoken) ?? [], nothingHeard));
  const exactText = layout.exact ? view.modelText : undefined;
  exact.hidden = !view.modelText;
  showRest.hidden = view.counts.cutOff === 0;
  showRest.textContent = `Show ${counted(view.counts.cutOff, "more step")}`;
  if (view.told) showTold(exactText ?? view.told, exactText !== undefined);
  setChildren(outcome, [...(view.told ? [ends] : []), sends, ...(others.length > 0 ? [does] : []), showRest]);
}

/** Scrolls to the first card that an edit has changed, unless a changed card is in sight already. */
export function revealChange(before: RunView, after: RunView): void {
  const changed = after.steps.filter((step, index) => step !== before.steps[index]).map(cardOf);
  const cards = changed.filter(({ isConnected }) => isConnected);
  const [first] = cards;
  if (!first || before.steps.length !== after.steps.length) return;
  const pane = outcome.getBoundingClientRect();
  const isInSight = (each: Element) => {
    const { top, bottom } = each.getBoundingClientRect();
    return (top >= pane.top - 1 && bottom <= pane.bottom + 1) || (top < pane.top + 1 && bottom > pane.bottom - 1);
  };
  if (!cards.some(isInSight)) first.scrollIntoView({ block: "nearest" });
}
