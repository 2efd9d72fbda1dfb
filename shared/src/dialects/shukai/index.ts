import type { ToolFormat } from "../../lowering/format";
import type { Dialect } from "../../model/dialect";
import { field } from "../../syntax/node";
import { createScanner } from "../../syntax/tokens";
import type { Platform } from "../platform";
import { commonExamples } from "./common-examples";
import { isUnmistakable } from "./hint";
import { lowerTool, triggersOf } from "./lower";
import { treatment } from "./places";
import { PREVIEW } from "./preview";
import { isAvailable, LETTERS, ROOTS, TOKEN_ROOTS } from "./roots";
import { RULES } from "./rules";
import { runner } from "./run";
import { SCENARIO_TERMS } from "./scenario-terms";
import { GIVEN, TOOL } from "./shapes";

// Assumed: a placeholder has no spaces inside its braces.
const grammar = { letters: LETTERS, spaces: false, roots: new Set(TOKEN_ROOTS), slotRoot: "args" };

const dialect: Dialect = {
  name: "Shukai",
  grammar,
  scan: createScanner(grammar),
  roots: ROOTS,
  slotAdvice: {
    url: "Give it the location `path`.",
    body: "The parameter is sent by its `location`, so take this out.",
  },
  keyPattern: {
    regex: new RegExp(`^[A-Za-z_][${LETTERS}]*$`),
    wanted: "made of ASCII letters, digits, `_` and `-`, with a letter or `_` first",
  },
  given: GIVEN,
  scenarios: SCENARIO_TERMS,
  consequence: () => "Shukai would send it as it stands.",
  unavailableRoots(tool) {
    const triggers = triggersOf(tool);
    // Where no triggers are written, reading `handoff` is what makes the tool deliver leads.
    const candidates = field(tool.node, "triggers") ? ["screen", "handoff"] : ["screen"];
    const lacking = candidates.filter((root) => triggers.some((trigger) => !isAvailable(root, trigger)));
    return triggers.length > 0 && !triggers.some((trigger) => isAvailable("user", trigger))
      ? [...lacking, "user"]
      : lacking;
  },
  treatment,
};

export const SHUKAI: Platform = {
  dialect,
  rules: RULES,
  commonExamples,
  runner,
  preview: PREVIEW,
};

export const SHUKAI_TOOL: ToolFormat = {
  dialect,
  kind: "tool",
  label: "a Shukai tool",
  marks: ["url"],
  commonMarks: ["url"],
  isUnmistakable,
  shape: TOOL,
  lower: lowerTool,
  snippet: {
    label: "Shukai tool",
    doc: "A request that the model makes for the signed-in visitor.",
    value: {
      name: "«find_order»",
      description: "«Look up one of the visitor's orders.»",
      method: "GET",
      url: "https://«api.example.com/orders»/{order}",
      headers: { Authorization: "Bearer {{user}}" },
      parameters: [{ name: "order", location: "path", type: "string", required: true }],
    },
  },
};
