import type { Lowering } from "../../../lowering/lowering";
import { unknownField } from "../../../lowering/structure";
import type { Branch, Read, Step } from "../../../model/document";
import { typedFields } from "../../../model/typed-fields";
import { field, isOn, itemsOf, type Node, stringField, textOf } from "../../../syntax/node";
import { KINDS } from "../operations";
import type { Kind, OperationOf, StepParts } from "../operations/kind";
import { REQUEST_ROOTS } from "../tokens/roots";
import { OPERATION } from "./operation-shape";
import { hasMisplacedPublishing, lowerPublishing } from "./publishing";
import { checkSequence, checkWrites } from "./rules";

const NONE: readonly never[] = [];
const NO_PARTS: StepParts = {};

export function lowerChain(nodes: readonly Node[], lowering: Lowering): Step[] {
  const steps = nodes.map((node) => lowering.reuse(node, lowerOperation));
  checkSequence(steps, lowering);
  return steps;
}

function lowerOperation(node: Node, lowering: Lowering): Step {
  const before = lowering.findings.length;
  const templates = lowering.walk(node, OPERATION);
  const kindNode = stringField(node, "kind");
  const definition = kindNode && KINDS.get(kindNode.value);
  if (!kindNode || !definition) return unknownOperation(node);

  const faults = lowering.findings.length > before ? lowering.findings.slice(before) : NONE;
  const hasUnknownField = faults.some(({ rule }) => rule === unknownField);
  const configNode = field(node, "config");
  const config = typedFields(configNode, definition.shape);
  const continuesOnError = textOf(node, "on_error") === "continue";
  const own = definition.lower?.(config, { configNode, continuesOnError, templates, faults, lowering }) ?? NO_PARTS;
  const { hasResult } = definition;
  const published = hasResult ? lowerPublishing(node, kindNode.value, continuesOnError) : undefined;

  // Every operation has the same properties in the same order, which keeps the rules' code optimised.
  const operation: OperationOf = {
    node,
    kind: kindNode.value,
    kindNode,
    definition,
    config,
    configNode,
    continuesOnError,
    isSilent: hasResult === true && isOn(node, "silent"),
    isInBackground: hasResult === true && isOn(node, "background_execution"),
    templates,
    writes: published?.writes ?? own.writes ?? NONE,
    writesAnything:
      published?.hidesKey || own.writesAnything || (hasUnknownField && hasMisplacedPublishing(node, published?.node)),
    // The tokens in an unknown field have not been looked at.
    readsAll: hasUnknownField ? REQUEST_ROOTS : own.readsAll,
    branches: definition.branches ? lowerBranches(node, definition.branches, own.tests, lowering) : NONE,
    request: own.request,
    code: own.code,
    tests: own.tests,
    handsOffTo: own.handsOffTo,
    hasResult,
    resultPaths: published?.paths,
    summary: () => definition.summary(operation),
    quietUnder: undefined,
  };
  checkWrites(operation, published?.node, lowering);
  return operation;
}

/** An operation whose `kind` is missing or unknown. It may read and write anything. */
const unknownOperation = (node: Node): Step => ({
  node,
  kind: textOf(node, "kind") ?? "",
  kindNode: field(node, "kind"),
  templates: NONE,
  writes: NONE,
  writesAnything: true,
  readsAll: REQUEST_ROOTS,
  branches: NONE,
  summary: () => "",
});

const lowerBranches = (
  node: Node,
  branches: NonNullable<Kind["branches"]>,
  tested: Read | undefined,
  lowering: Lowering,
): Branch[] =>
  Object.keys(branches).flatMap((name, index) => {
    const list = field(node, name);
    const ensures = index === 0 ? tested : undefined;
    return list ? { name, node: list, steps: lowerChain(itemsOf(list), lowering), ensures } : [];
  });
