// Findings on what tools are called, in any dialect.

import type { Rule } from "../analysis/rule";
import { nameGroup } from "../project/facts";
import { relativeTo } from "../text/paths";
import { join, tick } from "../text/words";

export const duplicateName: Rule = {
  code: "duplicate-name",
  severity: "error",
  explanation:
    "Two tools have one name. Names must differ among a project's tools of one dialect, and among an agent's inline tools.",
  tool({ surroundings, tool, dialect }, report) {
    if (!tool.name || tool.role === "prose") return;
    const { path } = surroundings.document;
    const related = [];
    for (const fact of surroundings.facts(nameGroup(dialect, tool, path), tool.name.value)) {
      // A draft or an untitled copy is not a second tool.
      if (!fact.span || !surroundings.isAboutAnother(fact, tool) || (fact.path !== path && !surroundings.isMember))
        continue;
      if (related.push({ ...fact.span, path: fact.path, message: "Another tool of this name." }) === 5) break;
    }
    if (related.length === 0) return;
    const files = related.map((other) =>
      other.path === path ? "this file" : tick(relativeTo(surroundings.folder, other.path)),
    );
    report({
      span: tool.name,
      message: `Another tool is also called ${tick(tool.name.value)}, in ${join([...new Set(files)])}. A name must be unique, so rename one.`,
      related,
    });
  },
};
