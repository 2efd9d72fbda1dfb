// What one step sends, says and stores.
import type { PanelStep, Row } from "#protocol";
import { type Child, element, send, worded } from "./dom";
import { icon } from "./icons";
import { coloured, type Stretch } from "./json-colours";

function stretch({ text, token, standIn, colour }: Stretch): Child {
  if (token === undefined) return colour ? element("span", { className: colour }, text) : text;
  const source = standIn ? (text.startsWith("<secret:") ? "secret" : "stand-in") : undefined;
  return element("mark", { title: token, className: source ?? colour ?? "" }, text);
}

/** What a token brought is marked. */
export const marked = (pieces: Row["pieces"]): Child[] => pieces.map(stretch);

export function jsonOrText(pieces: Row["pieces"], from = 0): HTMLElement {
  const stretches = coloured(pieces, from);
  const made = element("span", { className: stretches ? "json" : "text" });
  for (const each of stretches ?? pieces) made.append(stretch(each) || "");
  return made;
}

/** A URL wraps between its parts. */
const breakable = (piece: Stretch): Child[] =>
  piece.token === undefined
    ? piece.text.split(/(?<=[/?&])/).flatMap((text) => [text, element("wbr", {})])
    : [stretch(piece)];

export const isRequestLine = ({ label }: Row): boolean => /^[A-Z]+$/.test(label);

export const requestLine = ({ label, pieces }: Row): Child[] => [
  element("span", { className: "method" }, label),
  element("span", { className: "url" }, ...pieces.flatMap(breakable)),
];

function content({ label, pieces }: Row): Child[] {
  if (label === "header" || label === "log") return marked(pieces);
  return [jsonOrText(pieces, label === "stores" ? (pieces[0]?.text.indexOf(" = ") ?? 0) + 3 : 0)];
}

/** Rows of one label stand under it together. */
export const rowList = (rows: readonly Row[], droppedHeaders: readonly string[] = []): Child =>
  rows.length + droppedHeaders.length > 0 &&
  element(
    "dl",
    {},
    ...droppedHeaders.flatMap((name, index) => [
      index === 0 && element("dt", {}, "dropped"),
      element("dd", { className: "dropped" }, element("del", {}, name), " has no value, so the header is not sent"),
    ]),
    ...rows.flatMap((row, index) => [
      row.label !== rows[index - 1]?.label && element("dt", {}, row.label),
      element("dd", { className: row.label === "header" ? "quiet" : "" }, ...content(row)),
    ]),
  );

export const sourceLink = (path: string, ...children: Child[]): HTMLElement =>
  element(
    "button",
    { className: "source", title: "Go to the source", onclick: () => send({ type: "reveal", path }) },
    ...children,
  );

export const thrownLink = ({ path, thrownAt }: PanelStep): Child =>
  thrownAt &&
  element(
    "button",
    { className: "link", onclick: () => send({ type: "reveal", path, thrown: true }) },
    `(line ${thrownAt.codeLine} of the code)`,
  );

export const assumptionOf = ({ assumption }: PanelStep): Child =>
  assumption && element("p", { className: "guess" }, ...worded(`Assumed: it ${assumption}.`));

export const failure = (step: PanelStep): Child =>
  step.error !== undefined &&
  element(
    "p",
    { className: "failure" },
    icon("error"),
    element("span", {}, ...worded(step.error), " ", thrownLink(step)),
  );
