// Completion of a tool's name in a text for the model, such as a prompt.
import type { Scope } from "../../analysis/scope";
import { platformOf } from "../../dialects";
import type { FileInProject } from "../../project/file-in-project";
import type { StringNode } from "../../syntax/node";
import { decodedIndex, sourceSpan } from "../../syntax/strings";
import type { Completion } from "./completion";
import { LOOK_AROUND } from "./open-token";

/** What the model can call while it reads the texts of the scope's tool or agent. */
function callableNames(file: FileInProject, { tool, dialect }: Scope): Set<string> {
  const names = file.agentsOf(tool).flatMap(({ agent }) => platformOf(dialect).callableNames?.(file, agent) ?? []);
  return new Set(names.filter((name) => tool.role === "prose" || name !== tool.name?.value));
}

export function completeToolName(file: FileInProject, scope: Scope, node: StringNode, offset: number): Completion[] {
  if (!scope.tool.guidance?.().includes(node)) return [];
  const index = decodedIndex(node, offset);
  const before = node.value.slice(Math.max(0, index - LOOK_AROUND), index);
  if (/\{[^{}\s]*$|\{\{[^{}]*$/.test(before)) return [];
  // An editor asks at the start of every word of prose, so only names that start as the word does are offered.
  const [typed = ""] = /[\p{L}\p{N}_]*$/u.exec(before) ?? [];
  const [rest = ""] = (typed && /^\w*/.exec(node.value.slice(index, index + LOOK_AROUND))) || [];
  const span = sourceSpan(node, { start: index - typed.length, end: index + rest.length });
  return [...callableNames(file, scope)]
    .filter((name) => name.startsWith(typed))
    .map((name) => ({ label: name, kind: "tool", detail: "tool", span, text: name }));
}
