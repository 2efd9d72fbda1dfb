// The ids and names by which a file refers to a tool, a task or an agent.

import type { Rule } from "../../../analysis/rule";
import { respellings } from "../../../lowering/respellings";
import { invalidValue } from "../../../lowering/structure";
import { eachStep } from "../../../model/document";
import type { Problem } from "../../../model/finding";
import type { Referable } from "../../../model/shape";
import type { Surroundings } from "../../../project/file-in-project";
import { type StringNode, stringsUnder } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, sentences, tick } from "../../../text/words";
import { agentAndTasksOf, type TalqingAgent } from "../agent/model";
import { isKind } from "../operations";
import { consequence } from "../tokens/places";

export const isUuid = (text: string): boolean => /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text);

/** With `needsNearMatch`, a reference that leads nowhere is reported only if it looks like a slip. */
function faultOf(
  surroundings: Surroundings,
  kind: Referable,
  reference: StringNode,
  needsNearMatch = false,
): Problem | undefined {
  if (isUuid(reference.value)) return undefined;
  const found = surroundings.referredTo(kind, reference.value);
  // Two tools of one name have the finding `duplicate-name`.
  if (found.length > 1 && kind !== "tool")
    return {
      span: reference,
      message: `${tick(reference.value)} fits ${found.length} ${kind}s of the project, so it is not clear which is meant. Give each its own name.`,
      related: found.flatMap(({ path, span }) => (span ? { ...span, path, message: `One of the ${kind}s.` } : [])),
    };
  if (found.length > 0) return undefined;
  const meant = nearest(reference.value, surroundings.referencesTo(kind));
  if (needsNearMatch && meant.length === 0) return undefined;
  return {
    span: reference,
    message: sentences(
      `No ${kind} of the project has this name or \`id\`, and it is not a UUID.`,
      didYouMean(meant) || `Write the ${kind}'s name, or copy its id from Talqing.`,
      consequence("save"),
    ),
    fixes: () => respellings(contentOf(reference), meant),
  };
}

/** The entries of `tools` that list a tool again: once by its id, and once by its name. */
function repeatedTools(surroundings: Surroundings, { links }: TalqingAgent): Problem[] {
  const firstReferences = new Map<string, string>();
  return links.flatMap(({ id, hook }) => {
    const [tool] = hook ? [] : surroundings.referredTo("tool", id.value);
    if (!tool) return [];
    const place = `${tool.path}#${tool.tool}`;
    if (!firstReferences.has(place)) firstReferences.set(place, id.value);
    if (firstReferences.get(place) === id.value) return [];
    const message = `The tool ${tick(tool.name ?? id.value)} is listed by its name and by its id. Remove one of the two.`;
    return { span: id, message };
  });
}

export const invalidReference: Rule = {
  ...invalidValue,
  file(surroundings, report) {
    const { document } = surroundings;
    function judge(kind: Referable, reference: StringNode | undefined, needsNearMatch?: boolean): void {
      const fault = reference && faultOf(surroundings, kind, reference, needsNearMatch);
      if (fault) report(fault);
    }
    for (const agent of agentAndTasksOf(document)) {
      for (const { id } of agent.toolEntries) judge("tool", id);
      for (const { id } of agent.taskEntries) judge("task", id);
      for (const { id } of agent.handoffs) judge("agent", id);
      for (const fault of repeatedTools(surroundings, agent)) report(fault);
      for (const span of stringsUnder(agent.node, "mcps", "integration_id").filter(({ value }) => !isUuid(value)))
        report({ span, message: `An id is a UUID, and this is not one. Copy it from Talqing. ${consequence("save")}` });
    }
    // A tool is often kept without the agents that it hands off to.
    for (const { steps } of document.tools)
      eachStep(steps, (step) => isKind(step, "handoff") && judge("agent", step.config.target_agent_id, true));
  },
};
