// One field of the form. It is drawn once and then kept up to date, so that typing in it is never disturbed.
import type { Input } from "#protocol";
import { element, fill, onChange, withCode } from "./dom";
import { editFor } from "./field-rules";
import { icon, iconButton } from "./icons";

/** The HTML element that an input needs. If that changes, the field is built again. */
export const controlKind = ({ choices, takesOtherText, multiline }: Input) =>
  choices && !takesOtherText ? "select" : multiline ? "textarea" : "input";

/** `blank` is what the option with no text is called. */
export function showOptions(list: HTMLSelectElement, options: readonly string[], chosen: string, blank: string): void {
  fill(list, ...options.map((value) => element("option", { value }, value || blank)));
  list.value = chosen;
}

let count = 0;

export class Field {
  readonly element: HTMLElement;
  private readonly control: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
  private readonly label = element("label", {});
  private readonly about = element("p", { className: "about", id: `about-${++count}` });
  private readonly origin = element("span", { className: "origin" });
  /** The usual values of a field that takes any text. A datalist would show only those that match the text. */
  private readonly usual = element("select", {});
  private readonly omit: HTMLButtonElement;
  private readonly undo: HTMLButtonElement;
  private isTyping = false;

  constructor(
    private input: Input,
    fullLabel: string,
    set: (value?: string | null) => void,
  ) {
    const act = (value?: string | null) => () => {
      // The button may go away, and the focus must not go with it.
      this.control.focus();
      this.isTyping = false;
      set(value);
    };
    this.control = element(controlKind(input), { id: `field-${count}`, ariaLabel: fullLabel, spellcheck: false });
    this.control.setAttribute("aria-describedby", this.about.id);
    this.control.oninput = () => {
      this.isTyping = true;
      set(editFor(this.input, this.control.value));
    };
    this.control.onblur = () => {
      this.isTyping = false;
    };
    this.usual.ariaLabel = `Usual values for ${fullLabel}`;
    this.usual.onchange = () => act(this.usual.value)();
    this.label.htmlFor = this.control.id;
    this.omit = iconButton("omit", "Leave out", act(null));
    this.undo = iconButton("undo", "Undo the edit", act());
    this.element = element(
      "div",
      { className: "field" },
      this.label,
      element(
        "div",
        { className: "control" },
        this.control,
        this.origin,
        input.takesOtherText && element("span", { className: "usual" }, this.usual, icon("chevron")),
      ),
      element("div", { className: "tools" }, this.omit, this.undo),
      this.about,
    );
  }

  private readonly describe = onChange((input: Input) => {
    const { label, type, required, description, state, origin, value, choices = [] } = input;
    const { control } = this;
    fill(
      this.label,
      element("span", { className: "name" }, label),
      type && element("span", { className: "type" }, type),
      required && element("span", { className: "required" }, "required"),
    );
    fill(this.about, ...withCode(description ?? ""));
    this.origin.textContent = state === "given" && origin !== "edited" ? origin : "";
    this.element.dataset.state = state;
    control.ariaRequired = String(required === true);
    if (input.takesOtherText) showOptions(this.usual, choices, value, "");
    const lack = state === "given" ? "empty" : origin;
    if (!(control instanceof HTMLSelectElement)) control.placeholder = lack;
    else
      showOptions(control, choices.includes(value) ? choices : [value, ...choices], value, `(${input.blank ?? lack})`);
  });

  show(input: Input, isEdited: boolean, isWanted: boolean): void {
    this.input = input;
    this.describe(input);
    // The answer to one keystroke must not wipe out the next.
    if (!this.isTyping && this.control.value !== input.value) this.control.value = input.value;
    this.omit.hidden = !input.omissible || input.state === "absent";
    this.undo.hidden = !isEdited;
    this.element.classList.toggle("edited", isEdited);
    if (this.element.classList.contains("wanted") === isWanted) return;
    this.element.classList.toggle("wanted", isWanted);
    this.control.ariaInvalid = String(isWanted);
  }
}
