// The values to try, in their groups.
import type { InputGroup, PreviewChoice } from "#protocol";
import { element, setChildren } from "./dom";
import { controlKind, Field } from "./field";
import { icon } from "./icons";

export const form = element("div", { className: "form" });

interface Group {
  readonly element: HTMLElement;
  readonly title: HTMLElement;
  readonly list: HTMLElement;
  fields: Map<string, Field>;
}

let shownSubject: string | undefined;
let groups = new Map<string, Group>();

function groupFor({ isReply }: InputGroup): Group {
  const list = element("div", {});
  const title = element(isReply ? "code" : "span", {});
  const name = isReply ? [icon("reply"), "Reply to", title] : [title];
  const summary = element("summary", {}, icon("chevron"), ...name);
  return { element: element("details", { open: true }, summary, list), title, list, fields: new Map() };
}

/** Another `subject` gets new fields, even where they have the same names. */
export function showForm(
  subject: string,
  all: readonly InputGroup[],
  values: PreviewChoice["values"],
  wanted: Set<string>,
): void {
  if (subject !== shownSubject) groups.clear();
  shownSubject = subject;
  groups = new Map(
    all.map((about) => {
      const group = groups.get(about.id) ?? groupFor(about);
      if (group.title.textContent !== about.title) group.title.textContent = about.title;
      group.fields = new Map(
        about.inputs.map((input) => {
          const key = `${controlKind(input)} ${input.name}`;
          const field =
            group.fields.get(key) ?? new Field(input, about.isReply ? `${input.label} of ${about.title}` : input.name);
          field.show(input, values[input.name] !== undefined, wanted.has(input.name));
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
    form,
    [...groups.values()].map((group) => group.element),
  );
}

export function focusWanted(): void {
  const field = form.querySelector(".wanted");
  field?.closest("details")?.setAttribute("open", "");
  field?.querySelector<HTMLElement>(".control > *")?.focus();
}
