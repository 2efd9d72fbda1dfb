import type { Rule } from "../model/finding";
import { toolPathsOf } from "../project/file-names";
import { headOf } from "../syntax/node";
import { baseName } from "../text/paths";
import { tick } from "../text/words";

const SCENARIOS = `{ "scenarios": [{ "name": "hangs up", "expect": { "ok": true } }] }`;

export const missingTool: Rule = {
  code: "missing-tool",
  severity: "warning",
  explanation: "A file `NAME.scenarios.json` has no `NAME.tool.json` beside it, so its scenarios have nothing to run.",
  example: {
    file: "a.scenarios.json",
    wrong: SCENARIOS,
    right: SCENARIOS,
    besideRight: { "a.tool.json": `{ "kind": "end_call" }` },
  },
  file({ document: { kind, path, syntax }, subject, isMember }, report) {
    if (kind !== "scenarios" || subject || !isMember || !syntax.root) return;
    const [expected = ""] = toolPathsOf(path);
    report({
      span: headOf(syntax.root),
      message: `These scenarios have no tool to run. Put ${tick(baseName(expected))} beside this file, or rename it.`,
    });
  },
};
