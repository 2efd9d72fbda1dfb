// The lines of a transcript: who has the call, what is said, and what each tool sends and stores.
import type { Row, RunEvent, StoreChange, TranscriptEvent, TranscriptStep } from "#protocol";
import { agentBadge, inColourOf } from "../agent-badge";
import { type Child, element, link, send, withCode } from "../dom";
import { icon, iconButton } from "../icons";
import { isRequestLine, jsonOrText, marked, requestLine, rowList, sourceLink } from "../rows";

/** The keys of the parts that the user has unfolded, so that they stay open when their turn is drawn again. */
const unfolded = new Set<string>();

function foldable(key: string, className: string, summary: Child[], content: () => Child[]): HTMLElement {
  const details = element("details", { className }, element("summary", { className: "aside" }, ...summary));
  const unfold = () => details.children.length === 1 && details.append(element("div", {}, ...content()));
  details.ontoggle = () => (details.open ? unfolded.add(key) && unfold() : unfolded.delete(key));
  details.open = unfolded.has(key);
  if (details.open) unfold();
  return details;
}

const bubble = (agent: string, pieces: Row["pieces"]) =>
  inColourOf(
    agent,
    element("p", { className: "bubble" }, element("span", { className: "unseen" }, `${agent}: `), ...marked(pieces)),
  );

/** The model words such a line itself, so only its instructions are known. */
const heardLine = (agent: string, { label, pieces }: Row) =>
  label === "said"
    ? bubble(agent, pieces)
    : inColourOf(agent, element("p", { className: "bubble unworded" }, element("small", {}, label), ...marked(pieces)));

export const failureLine = (message: string, lead?: string): HTMLElement =>
  element(
    "p",
    { className: "failure" },
    icon("error"),
    element("span", {}, lead && element("b", {}, `${lead} `), ...withCode(message)),
  );

/** The last line of a part that is unfolded. */
const links = (id: string, ...more: Child[]) =>
  element(
    "p",
    { className: "links" },
    link("Go to the source", () => send({ type: "reveal", id })),
    ...more,
  );

function statusOf(status: string): HTMLElement {
  const tone = status === "" ? "guessed" : /^[123]/.test(status) ? "good" : "bad";
  return element("span", { className: `status ${tone}` }, status || "no reply given");
}

/** Each request of a step, with its headers and body folded away. */
function requestLines(step: TranscriptStep): HTMLElement[] {
  const starts = step.rows.flatMap((row, at) => (isRequestLine(row) ? at : []));
  return starts.map((start, nth) => {
    const parts = step.rows
      .slice(start + 1, starts[nth + 1])
      .filter(({ label }) => label === "header" || label === "body");
    const body = parts.find(({ label }) => label === "body");
    const status = step.statuses[nth];
    const summary = [
      element(
        "span",
        { className: "line" },
        ...requestLine(step.rows[start] as Row),
        status !== undefined && statusOf(status),
      ),
      body && element("span", { className: "glimpse" }, jsonOrText(body.pieces)),
    ];
    return foldable(`${step.id} ${nth}`, "request", summary, () => [
      rowList(parts, step.droppedHeaders),
      links(step.id, step.sends && link("Copy as curl", () => send({ type: "copy", id: step.id }))),
    ]);
  });
}

/** What these steps do shows as speech, as a change to the store, or as the next event. */
const WITHOUT_LINE: readonly string[] = ["request", "fork", "store", "speech", "spark", "person", "stop"];

function stepLines(agent: string, step: TranscriptStep, stopsRun: boolean): Child[] {
  const note = step.icon === "note" ? step.rows[0] : undefined;
  const text = note
    ? [element("span", { className: "quiet" }, "Tells the model: "), ...marked(note.pieces)]
    : [step.title];
  return [
    !WITHOUT_LINE.includes(step.icon) &&
      Object.assign(sourceLink(step.id, icon(step.icon), element("span", {}, ...text)), { className: "source aside" }),
    ...requestLines(step),
    ...step.heard.map((row) => heardLine(agent, row)),
    step.error !== undefined && !stopsRun && failureLine(step.error, "The tool goes on after a failure:"),
  ];
}

const changeLine = (store: string, { key, before, after }: StoreChange) =>
  element(
    "p",
    { className: "change" },
    icon("store"),
    element(
      "span",
      {},
      element("code", {}, element("span", { className: "quiet" }, `${store}.`), key),
      before ? " " : " = ",
      before && element("del", {}, jsonOrText(before)),
      before && " → ",
      jsonOrText(after),
    ),
  );

const argument = ({ label, pieces }: Row) =>
  element("span", { className: "argument" }, element("span", { className: "quiet" }, `${label} `), jsonOrText(pieces));

function runBlock(run: RunEvent, store: string): HTMLElement {
  const { id, name, hook, agent, steps, told } = run;
  const title = [icon(hook ? "hook" : id ? "tool" : "handoff"), element("span", { className: "name" }, name)];
  const header = element(
    "header",
    {},
    id ? sourceLink(id, ...title) : element("span", { className: "source" }, ...title),
    hook && element("span", { className: "tag" }, hook),
    id && iconButton("open", `Open as a run of ${name}`, () => send({ type: "openRun", id })),
    ...run.args.map(argument),
  );
  // A store's change stands after the last step that stores, and so before the words that tell of it.
  const lastStore = steps.findLastIndex(({ rows }) => rows.some(({ label }) => label === "stores"));
  const lines = steps.flatMap((step, at) => [
    ...stepLines(agent, step, run.error !== undefined && at === steps.length - 1),
    ...(at === lastStore ? run.changes.map((change) => changeLine(store, change)) : []),
  ]);
  return element(
    "div",
    { className: "run" },
    header,
    ...lines,
    told &&
      foldable(
        `${id} told`,
        "result-line",
        [
          icon("reply"),
          element(
            "span",
            { className: "glimpse" },
            element("span", { className: "quiet" }, "The model gets "),
            jsonOrText(told),
          ),
        ],
        () => [jsonOrText(told)],
      ),
    hook && run.error !== undefined && failureLine(run.error, "The hook fails, and the call goes on:"),
  );
}

function agentLine({ id, agent, verb, prompt }: TranscriptEvent & { kind: "agent" }): HTMLElement {
  const words = [agentBadge(agent), element("span", {}, element("b", {}, agent), ` ${verb}`), element("hr", {})];
  if (!id || !prompt) return inColourOf(agent, element("p", { className: "agent" }, ...words));
  const summary = [...words, element("span", { className: "quiet" }, "prompt"), icon("chevron")];
  return inColourOf(
    agent,
    foldable(id, "agent", summary, () => [element("p", { className: "text" }, ...marked(prompt)), links(id)]),
  );
}

export function eventLine(event: TranscriptEvent, store: string): HTMLElement {
  switch (event.kind) {
    case "run":
      return runBlock(event, store);
    case "agent":
      return agentLine(event);
    case "speech":
      return bubble(event.agent, event.text);
    case "warning":
      return element("p", { className: "fault" }, icon("warning"), element("span", {}, ...withCode(event.text)));
    case "end":
      return element("p", { className: "end" }, element("hr", {}), icon("phone"), event.text, element("hr", {}));
  }
}
