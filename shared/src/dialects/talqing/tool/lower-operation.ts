import { compact, EMPTY } from "../../../collections";
import type { Lowering } from "../../../lowering/lowering";
import { unknownField } from "../../../lowering/structure";
import type { Branch, Read, Step } from "../../../model/document";
import { typedFields } from "../../../model/typed-fields";
import { field, isOn, itemsOf, type Node, stringField, textOf } from "../../../syntax/node";
import { KINDS, kindNamed } from "../operations";
import type { Kind, OperationOf, StepParts } from "../operations/kind";
import { REQUEST_ROOTS } from "../tokens/roots";
import { OPERATION } from "./operation-shape";
import { hasMisplacedPublishing, lowerPublishing } from "./publishing";
import { checkSequence, checkWrites } from "./rules";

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
  const kind = kindNamed(kindNode?.value);
  const definition = kind && KINDS.get(kind);
  if (!kindNode || !kind || !definition) return unknownOperation(node);

  const faults = lowering.findings.length > before ? lowering.findings.slice(before) : EMPTY;
  const hasUnknownField = faults.some(({ rule }) => rule === unknownField);
  const configNode = field(node, "config");
  const config = typedFields(configNode, definition.shape);
  const continuesOnError = textOf(node, "on_error") === "continue";
  const own = definition.lower?.(config, { configNode, continuesOnError, templates, faults, lowering }) ?? NO_PARTS;
  const { hasResult } = definition;
  const published = hasResult ? lowerPublishing(node, kind, continuesOnError) : undefined;

  // Every operation has the same properties in the same order, which keeps the rules' code optimised.
  const operation: OperationOf = {
    node,
    kind,
    kindNode,
    definition,
    config,
    configNode,
    continuesOnError,
    isSilent: hasResult === true && isOn(node, "silent"),
    isInBackground: hasResult === true && isOn(node, "background_execution"),
    templates: compact(templates),
    writes: compact(published?.writes ?? own.writes ?? EMPTY),
    writesAnything:
      published?.hidesKey || own.writesAnything || (hasUnknownField && hasMisplacedPublishing(node, published?.node)),
    // The tokens in an unknown field have not been looked at.
    readsAll: hasUnknownField ? REQUEST_ROOTS : own.readsAll,
    branches: definition.branches ? lowerBranches(node, definition.branches, own.tests, lowering) : EMPTY,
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
  templates: EMPTY,
  writes: EMPTY,
  writesAnything: true,
  readsAll: REQUEST_ROOTS,
  branches: EMPTY,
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
