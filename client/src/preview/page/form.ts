// The values to try, in their groups.
import type { Edits, InputGroup } from "#protocol";
import { element, send, setChildren } from "./dom";
import { controlKind, Field } from "./field";
import { icon } from "./icons";

interface Group {
  readonly element: HTMLElement;
  readonly title: HTMLElement;
  readonly list: HTMLElement;
  fields: Map<string, Field>;
}

function groupFor({ isReply }: InputGroup): Group {
  const list = element("div", {});
  const title = element(isReply ? "code" : "span", {});
  const name = isReply ? [icon("reply"), "Reply to", title] : [title];
  const summary = element("summary", {}, icon("chevron"), ...name);
  return { element: element("details", { open: true }, summary, list), title, list, fields: new Map() };
}

export class Form {
  readonly element = element("div", { className: "form" });
  private subject: string | undefined;
  private groups = new Map<string, Group>();

  /** Another `subject` gets new fields, even where they have the same names. `turn` is the turn of a call that they edit. */
  show(subject: string, all: readonly InputGroup[], values: Edits, wanted: ReadonlySet<string>, turn?: number): void {
    if (subject !== this.subject) this.groups.clear();
    this.subject = subject;
    this.groups = new Map(
      all.map((about) => {
        const group = this.groups.get(about.id) ?? groupFor(about);
        if (group.title.textContent !== about.title) group.title.textContent = about.title;
        group.fields = new Map(
          about.inputs.map((input) => {
            const { name, label } = input;
            const key = `${controlKind(input)} ${name}`;
            const fullLabel = about.isReply ? `${label} of ${about.title}` : name;
            const field =
              group.fields.get(key) ?? new Field(input, fullLabel, (value) => send({ type: "set", name, value, turn }));
            field.show(input, values[name] !== undefined, wanted.has(name));
            return [key, field];
          }),
        );
        setChildren(
          group.list,
          [...group.fields.values()].map((field) => field.element),
        );
        return [about.id, group];
      }),
    );
    setChildren(
      this.element,
      [...this.groups.values()].map((group) => group.element),
    );
  }

  /** Goes to the first field that a refusal to save asks for, or else to the first of all. */
  focus(): void {
    const field = this.element.querySelector(".wanted") ?? this.element.querySelector(".field");
    field?.closest("details")?.setAttribute("open", "");
    field?.querySelector<HTMLElement>(".control > *")?.focus();
  }
}
