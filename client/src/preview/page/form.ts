// The choice of tool and scenario, and the values to try.
import type { Input, PreviewChoice } from "#protocol";
import type { Picture } from "../messages";
import { element, send, showList } from "./dom";

type Option = readonly [value: string, label: string];

const field = (label: string, control: HTMLElement) =>
  element("label", {}, element("span", { title: label }, label), control);

function select(options: readonly Option[], chosen: string, onChoice: (value: string) => void): HTMLSelectElement {
  const list = element(
    "select",
    { onchange: () => onChoice(list.value) },
    ...options.map(([value, label]) => element("option", { value }, label)),
  );
  list.value = chosen;
  return list;
}

export function showChoices(parent: HTMLElement, { tools, tool, scenarios, scenario = "" }: Picture): void {
  const named = (names: readonly string[]) => names.map((name): Option => [name, name]);
  const choices = [
    { label: "Tool", options: named(tools), chosen: tool, choose: (tool: string) => send({ type: "choose", tool }) },
    {
      label: "Scenario",
      options: [["", "None: use stand-ins"] as const, ...named(scenarios)],
      chosen: scenario,
      tool,
      choose: (name: string) => send({ type: "choose", tool, scenario: name || undefined }),
    },
  ].slice(tools.length > 1 ? 0 : 1);
  // What is chosen is no reason to draw a list again, which would take the focus from it.
  showList(
    parent,
    choices,
    ({ label, options, chosen, choose }) => field(label, select(options, chosen, choose)),
    ({ chosen: _, ...rest }) => JSON.stringify(rest),
  );
  parent.querySelectorAll("select").forEach((list, index) => {
    list.value = choices[index]?.chosen ?? "";
  });
}

function control({ name, placeholder, choices }: Input, value: string): HTMLElement {
  const set = (text: string) => send({ type: "set", name, value: text });
  if (choices)
    return select(
      [["", placeholder ? `(${placeholder})` : "(not set)"], ...choices.map((choice): Option => [choice, choice])],
      value,
      set,
    );
  const input = element("input", {
    type: "text",
    value,
    placeholder,
    spellcheck: false,
    oninput: () => set(input.value),
  });
  return input;
}

export function showInputs(
  parent: HTMLElement,
  { inputs, tool, scenario }: Picture,
  values: PreviewChoice["values"],
): void {
  showList(
    parent,
    inputs,
    (input) => field(input.label, control(input, values[input.name] ?? "")),
    (input) => JSON.stringify([input, tool, scenario]),
  );
}
