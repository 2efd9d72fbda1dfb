// The view of an agent: a call as a transcript, and the project's map beside it or behind a tab.
import { counted, type PreviewChoice, type ProjectMap, type TranscriptTurn } from "#protocol";
import type { CallView } from "../../messages";
import { element, fill, link, onChange } from "../dom";
import { icon } from "../icons";
import { arrange, layout, tabList } from "../layout";
import { mapPane, showMap } from "../map/map";
import { openTurn, scrollToTurn, showTranscript, transcript } from "./transcript";

const headline = element("div", { className: "headline", role: "status" });
const verdict = element("div", {}, headline);
const scroller = element("div", { className: "scroller" }, transcript);
const transcriptPane = element(
  "div",
  { role: "tabpanel", ariaLabel: "Transcript", className: "conversation" },
  verdict,
  scroller,
);

/** The page puts its button to undo all edits at the end of this. */
export const callTabs = element("nav", {}, tabList("callTab", ["Transcript", "Map"]));
export const callView = element(
  "div",
  { className: "call" },
  callTabs,
  element("div", { className: "sides" }, transcriptPane, mapPane),
);

const showVerdict = onChange((turns: readonly TranscriptTurn[], session: string) => {
  const nameOf = (at: number) => (at === 0 ? "its start" : at === turns.length - 1 ? "its end" : `turn ${at}`);
  const unmet = turns.findIndex((turn) => turn.unmet.length > 0);
  const failed = turns.findIndex(({ error }) => error !== undefined);
  const guessed = turns.findIndex(({ isGuess }) => isGuess);
  const [wrong, words] = failed >= 0 ? [failed, "The call fails at "] : [unmet, "The call is not as expected at "];
  const length = turns.length > 2 ? `${counted(turns.length - 2, "turn")} of ` : "";
  const title =
    wrong >= 0
      ? [words, link(nameOf(wrong), () => scrollToTurn(wrong))]
      : [length ? "The call succeeds" : "The call starts"];
  const lack =
    wrong < 0 && guessed >= 0 && link(`Give the values that ${nameOf(guessed)} lacks.`, () => openTurn(guessed));
  verdict.className = `verdict ${wrong >= 0 ? "fails" : lack ? "guessed" : "succeeds"}`;
  fill(
    headline,
    icon(wrong >= 0 ? "error" : "pass"),
    element("strong", {}, ...title),
    element(
      "span",
      { className: "quiet" },
      wrong >= 0 ? "of " : length,
      link(session, () => openTurn(0)),
    ),
    lack && element("p", {}, "It rests on a guess. ", lack),
  );
});

/** A call that another feature has opened ends with the turn that matters. Any other call is read from its start. */
const scrollOnOpening = onChange((_subject: string, unsaved: string | undefined) =>
  unsaved === undefined ? scroller.scrollTo(0, 0) : scrollToTurn(-2),
);

export function showCall(
  subject: string,
  view: CallView,
  choice: PreviewChoice,
  wanted: ReadonlySet<string>,
  map: ProjectMap | undefined,
): void {
  callView.dataset.tab = layout.callTab;
  showVerdict(view.turns, view.session);
  showTranscript(subject, view, choice, wanted);
  showMap(map);
  scrollOnOpening(subject, choice.unsaved);
}

export function focusWantedInTurn(position: number): void {
  arrange({ callTab: "Transcript" });
  openTurn(position);
}
