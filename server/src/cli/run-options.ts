// The options that choose a tool and its values, which `preview` and `send` share.
import type { Override } from "#core";
import { JobError } from "../service/job";
import type { NotRunnable, RunParams } from "../service/run-setup";
import type { Option, Values } from "./command";
import { findingText } from "./output/text";
import { inform } from "./terminal";

export const SET_OPTION: Option = {
  value: "NAME=VALUE",
  multiple: true,
  doc: "Gives a value, of its argument's type or else as JSON or text. May be repeated.",
};

function overrideOf(text: string): Override {
  const at = text.indexOf("=");
  if (at < 1) throw new JobError(`--set takes NAME=VALUE, as in args.id=3, and not \`${text}\`.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

export const runParamsOf = (path: string, values: Values): RunParams => ({
  path,
  tool: values.tool as string | undefined,
  scenario: values.scenario as string | undefined,
  overrides: ((values.set ?? []) as string[]).map(overrideOf),
});

/** Shows the file's errors, and ends the command. */
export function refuseNotRunnable({ file, errors }: NotRunnable, verb: string): never {
  for (const error of errors) inform(findingText(error));
  throw new JobError(`${file} cannot be read as a tool, so there is nothing to ${verb}.`);
}
