// What one step sends, says and stores.
import type { PanelStep, Row } from "#protocol";
import { type Child, element, link, send, withCode } from "./dom";
import { icon } from "./icons";
import { type ColouredPiece, coloured } from "./json-colours";

function pieceNode({ text, token, standIn, colour }: ColouredPiece): Child {
  if (token === undefined) return colour ? element("span", { className: colour }, text) : text;
  const source = standIn ? (text.startsWith("<secret:") ? "secret" : "stand-in") : undefined;
  return element("mark", { title: token, className: source ?? colour ?? "" }, text);
}

/** Text in which each value of a token is highlighted. */
export const marked = (pieces: Row["pieces"]): Child[] => pieces.map(pieceNode);

export function jsonOrText(pieces: Row["pieces"], from = 0): HTMLElement {
  const colours = coloured(pieces, from);
  const made = element("span", { className: colours ? "json" : "text" });
  for (const each of colours ?? pieces) made.append(pieceNode(each) || "");
  return made;
}

/** A URL wraps between its parts. */
const breakable = (piece: ColouredPiece): Child[] =>
  piece.token === undefined
    ? piece.text.split(/(?<=[/?&])/).flatMap((text) => [text, element("wbr", {})])
    : [pieceNode(piece)];

export const isRequestLine = ({ label }: Row): boolean => /^[A-Z]+$/.test(label);

export function requestLine({ label, pieces: [first = { text: "" }, ...rest] }: Row): Child[] {
  const [origin = ""] = (first.token === undefined && /^https?:\/\/[^/?#]+(?=\/)/.exec(first.text)) || [];
  const path = [{ ...first, text: first.text.slice(origin.length) }, ...rest];
  return [
    element("span", { className: "method" }, label),
    element("span", { className: "url" }, element("span", { className: "host" }, origin), ...path.flatMap(breakable)),
  ];
}

function content({ label, pieces }: Row): Child[] {
  if (label === "header" || label === "log") return marked(pieces);
  return [jsonOrText(pieces, label === "stores" ? (pieces[0]?.text.indexOf(" = ") ?? 0) + 3 : 0)];
}

/** Neighbouring rows with the same label show that label once. */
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
    { className: "source", title: "Go to the source", onclick: () => send({ type: "reveal", id: path }) },
    ...children,
  );

export const thrownLink = ({ path, thrownAt }: PanelStep): Child =>
  thrownAt &&
  link(thrownAt.file ? `(${thrownAt.file}, line ${thrownAt.line})` : `(line ${thrownAt.codeLine} of the code)`, () =>
    send({ type: "reveal", id: path, thrown: true }),
  );

export const assumptionOf = ({ assumption }: PanelStep): Child =>
  assumption && element("p", { className: "guess" }, ...withCode(`Assumed: it ${assumption}.`));

export const failure = (step: PanelStep): Child =>
  step.error !== undefined &&
  element(
    "p",
    { className: "failure" },
    icon("error"),
    element("span", {}, ...withCode(step.error), " ", thrownLink(step)),
  );
