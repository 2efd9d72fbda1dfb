import { transform } from "sucrase";
import { SOURCE_FILE } from "./errors";
import { withLineMarks } from "./line-marks";

/** A tool's scenarios run the same few sources in turn. */
const recent = new Map<string, string>();
const MOST_RECENT = 8;

function compile(source: string): string {
  try {
    const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
    return code.replace(/^"use strict";/, "");
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    const stack = loc ? `at ${SOURCE_FILE}:${loc.line}` : "";
    throw Object.assign(new SyntaxError(`the code does not parse: ${message.replace(/ \(\d+:\d+\)$/, "")}`), { stack });
  }
}

/** A module as a script that is not strict, with its types gone and each line where it was. */
export function scriptOf(source: string): string {
  const script = recent.get(source) ?? withLineMarks(compile(source));
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(source, script);
  return script;
}
