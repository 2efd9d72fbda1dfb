import type { Rule } from "../analysis/rule";
import { toolPathsOf } from "../model/file-names";
import { headOf } from "../syntax/node";
import { baseName } from "../text/paths";
import { tick } from "../text/words";

export const missingTool: Rule = {
  code: "missing-tool",
  severity: "warning",
  explanation: "A file `NAME.scenarios.json` has no `NAME.tool.json` beside it, so its scenarios have nothing to run.",
  file({ document: { kind, path, syntax }, subject, isMember }, report) {
    if (kind !== "scenarios" || subject || !isMember || !syntax.root) return;
    const [expected = ""] = toolPathsOf(path);
    report({
      span: headOf(syntax.root),
      message: `These scenarios have no tool to run. Put ${tick(baseName(expected))} beside this file, or rename it.`,
    });
  },
};
