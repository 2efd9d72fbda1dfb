// A call as a list of turns, each of which can be changed or removed, or have another put before it.
import type { PreviewChoice, TranscriptTurn } from "#protocol";
import type { CallView } from "../../messages";
import { type Child, element, fill, onChange, send, setChildren } from "../dom";
import { Form } from "../form";
import { iconButton } from "../icons";
import { Composer } from "./composer";
import { eventLine, failureLine } from "./events";

// A position counts the transcript's turns: 0 is the call's opening, and the last is its end.
// The extension counts only the turns between those two, so it gets a position less 1.

export const transcript = element("ol", { className: "transcript", ariaLabel: "Transcript" });

const form = new Form();
const editor = element("div", { className: "editor" }, form.element);
const composer = new Composer(addTurn, () => change({ inserting: undefined }));

interface Editing {
  /** The position of the turn whose form is open. */
  readonly open?: number;
  /** The position before which the composer stands. Undefined means at the end of the call. */
  readonly inserting?: number;
  /** A turn that has been asked for and has not come yet, and how many turns there were without it. */
  readonly added?: { readonly position: number; readonly count: number };
}

let editing: Editing = {};
let redraw = () => {};
let turnCount = 0;

function change(part: Editing): void {
  editing = { ...editing, ...part };
  redraw();
}

function addTurn(written: string): void {
  const position = editing.inserting ?? turnCount - 1;
  send({ type: "insert", turn: position - 1, written });
  change({ open: undefined, inserting: undefined, added: { position, count: turnCount } });
}

function removeTurn(position: number): void {
  send({ type: "remove", turn: position - 1 });
  change({ open: undefined, inserting: undefined });
}

export function openTurn(position: number): void {
  change({ open: position });
  items[position]?.element.scrollIntoView({ block: "nearest" });
  form.focus();
}

/** A negative position counts from the end. */
export const scrollToTurn = (position: number): void =>
  items.slice(0, turnCount).at(position)?.element.scrollIntoView({ block: "center" });

/** A turn's element stays while its content is drawn anew, so that typing in its form is not disturbed. */
class TurnItem {
  readonly element = element("li", { className: "turn" });
  private readonly content = element("div", { className: "content" });
  private readonly tools = element("div", { className: "turn-tools" });
  private readonly edit = iconButton("edit", "", () =>
    editing.open === this.position ? change({ open: undefined }) : openTurn(this.position),
  );

  constructor(private readonly position: number) {}

  private readonly draw = onChange((turn: TranscriptTurn, store: string, isLast: boolean) => {
    const { position } = this;
    const isTurn = position > 0 && !isLast;
    const name = isTurn ? `turn ${position}` : isLast ? "the end of the call" : "the start of the call";
    const insert = () => {
      change({ inserting: position });
      composer.focus();
    };
    const buttons: Child[] = [
      isTurn && iconButton("add", `Add a turn before ${name}`, insert),
      turn.groups.length > 0 && Object.assign(this.edit, { title: `Change ${name}`, ariaLabel: `Change ${name}` }),
      isTurn && iconButton("remove", `Remove ${name}`, () => removeTurn(position)),
    ];
    fill(this.tools, ...buttons);
    fill(
      this.content,
      turn.said !== undefined &&
        element(
          "p",
          { className: "bubble person" },
          element("span", { className: "unseen" }, "The person: "),
          turn.said,
        ),
      ...turn.events.map((event) => eventLine(event, store)),
      turn.error !== undefined && failureLine(turn.error),
      ...turn.unmet.map((text) => failureLine(text)),
    );
    this.element.dataset.number = isTurn ? String(position) : "";
    this.element.classList.toggle("spoken", turn.said !== undefined);
    this.element.classList.toggle("failed", turn.error !== undefined || turn.unmet.length > 0);
    this.element.hidden = this.content.children.length === 0;
  });

  show(turn: TranscriptTurn, store: string, isLast: boolean, isEdited: boolean): void {
    const isOpen = editing.open === this.position;
    this.draw(turn, store, isLast);
    this.edit.ariaPressed = String(isOpen);
    this.element.classList.toggle("open", isOpen);
    this.element.classList.toggle("edited", isEdited);
    setChildren(this.element, [this.content, this.tools, ...(isOpen ? [editor] : [])]);
  }
}

const items: TurnItem[] = [];
let shownSubject: string | undefined;

/** Once a new turn has come, it is brought into sight. Its form opens if it lacks something. */
function revealAddedTurn({ turns }: CallView): void {
  const { added } = editing;
  if (!added || turns.length === added.count) return;
  const turn = turns[added.position];
  change({ added: undefined });
  if (turn?.groups.length && (turn.error !== undefined || turn.isGuess)) openTurn(added.position);
  items[added.position]?.element.scrollIntoView({ block: "nearest" });
}

export function showTranscript(
  subject: string,
  view: CallView,
  choice: PreviewChoice,
  wanted: ReadonlySet<string>,
): void {
  const { turns, store } = view;
  const last = turns.length - 1;
  if (subject !== shownSubject) editing = {};
  [shownSubject, turnCount] = [subject, turns.length];
  const turnAt = (position: number) => (position > 0 && position < last ? position - 1 : undefined);
  const valuesAt = (position: number) =>
    turnAt(position) === undefined ? choice.values : (choice.turns?.[position - 1]?.values ?? {});

  redraw = () => {
    const elements = turns.map((turn, position): HTMLElement => {
      const item = items[position] ?? new TurnItem(position);
      const values = valuesAt(position);
      items[position] = item;
      item.show(
        turn,
        store,
        position === last,
        turn.groups.some(({ inputs }) => inputs.some(({ name }) => values[name] !== undefined)),
      );
      return item.element;
    });
    const before = Math.min(editing.inserting ?? last, last);
    const next = turns[before - 1]?.next;
    if (next) composer.show(next);
    composer.element.classList.toggle("inserting", before < last);
    setChildren(transcript, next ? elements.toSpliced(before, 0, composer.element) : elements);

    const { open } = editing;
    const groups = open === undefined ? undefined : turns[open]?.groups;
    if (open !== undefined && groups)
      form.show(`${subject} ${open} ${last}`, groups, valuesAt(open), wanted, turnAt(open));
  };
  redraw();
  revealAddedTurn(view);
}
