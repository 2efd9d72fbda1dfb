// The inputs that only a turn of a call has: the person's words, the scenario that the turn is like, and the
// arguments of a tool that the platform makes, such as a handoff.
import type { Action } from "../../../dialects/calls";
import { ARGUMENTS } from "../../../model/dialect";
import { asText } from "../../../model/print";
import { type Fields, valueOfJson } from "../../../model/value";
import type { Edits, Input } from "../../../protocol/preview";
import { USER_INPUT } from "../../../protocol/transcript";
import { hasLines } from "../typed-text";

export const LIKE_INPUT = "like";
export const ARGUMENT_PREFIX = `${ARGUMENTS}.`;

const parametersOf = (action: Action | undefined) => (action && action.kind !== "tool" ? action.parameters : []);

/** The arguments of a handoff or a task, with what was typed for them. A tool's own are edited in its run's setup. */
export function builtInArguments(action: Action | undefined, args: Fields, values: Edits): Fields {
  const edited = new Map(args);
  for (const { name, type } of parametersOf(action)) {
    const text = values[ARGUMENT_PREFIX + name];
    if (text === null) edited.delete(name);
    else if (text !== undefined) edited.set(name, type === "string" ? text : (valueOfJson(text) ?? text));
  }
  return edited;
}

export const builtInInputs = (action: Action | undefined, args: Fields): Input[] =>
  parametersOf(action).map(({ name, type, required }) => {
    const value = args.get(name);
    return {
      name: ARGUMENT_PREFIX + name,
      label: name,
      type,
      required,
      value: value === undefined ? "" : asText(value),
      origin: value === undefined ? "left out" : "",
      state: value === undefined ? "absent" : "given",
      preset: value !== undefined,
      omissible: true,
    };
  });

export const userInput = (text: string): Input => ({
  name: USER_INPUT,
  label: "The person says",
  value: text,
  origin: "",
  state: "given",
  preset: true,
  multiline: hasLines(text),
});

export const likeInput = (like: string | undefined, scenarios: readonly string[]): Input => ({
  name: LIKE_INPUT,
  label: "like",
  description: "Takes the arguments and replies of one of the tool’s scenarios.",
  value: like ?? "",
  origin: like === undefined ? "no scenario" : "",
  state: like === undefined ? "absent" : "given",
  choices: ["", ...scenarios],
  blank: "no scenario",
});
