// The values to try, in their groups.
import type { InputGroup, PreviewChoice } from "#protocol";
import { element, setChildren } from "./dom";
import { controlKind, Field } from "./field";
import { icon } from "./icons";

export const form = element("div", { className: "form" });

interface Group {
  readonly element: HTMLElement;
  readonly list: HTMLElement;
  fields: Map<string, Field>;
}

let shownSubject: string | undefined;
let groups = new Map<string, Group>();

function groupFor({ title, isReply }: InputGroup): Group {
  const list = element("div", {});
  const name = isReply ? [icon("reply"), "Reply to", element("code", {}, title)] : [title];
  const summary = element("summary", {}, icon("chevron"), ...name);
  return { element: element("details", { open: true }, summary, list), list, fields: new Map() };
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
      const group = groups.get(about.title) ?? groupFor(about);
      group.fields = new Map(
        about.inputs.map((input) => {
          const key = `${controlKind(input)} ${input.name}`;
          const field = group.fields.get(key) ?? new Field(input);
          field.show(input, values[input.name] !== undefined, wanted.has(input.name));
          return [key, field];
        }),
      );
      setChildren(
        group.list,
        [...group.fields.values()].map((field) => field.element),
      );
      return [about.title, group];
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
