import { lowerRequest } from "../../../lowering/http";
import type { Lowering } from "../../../lowering/lowering";
import { unknownField } from "../../../lowering/structure";
import type { Branch, Read, Step, Template } from "../../../model/document";
import { standsAlone } from "../../../model/spans";
import { field, itemsOf, type Node, stringField, textOf } from "../../../syntax/node";
import { lowerCode } from "../code/lower-code";
import { KINDS } from "../operations";
import { REQUEST_ROOTS } from "../tokens/roots";
import { checkHandoff } from "./handoffs";
import { lowerWrites } from "./lower-writes";
import { BRANCHES, OPERATION } from "./operation-shape";
import { checkSequence } from "./rules";

const NO_BRANCHES: Branch[] = [];

export function lowerChain(nodes: readonly Node[], lowering: Lowering): Step[] {
  const steps = nodes.map((node) => lowering.reuse(node, lowerOperation));
  checkSequence(steps, lowering);
  return steps;
}

function lowerOperation(node: Node, lowering: Lowering): Step {
  const before = lowering.findings.length;
  const templates = lowering.walk(node, OPERATION);
  const faults = lowering.findings.slice(before);
  const name = textOf(node, "kind") ?? "";
  const kind = KINDS.get(name);
  const config = field(node, "config");
  if (name === "handoff") checkHandoff(config, faults[0], lowering);

  const source = name === "code" ? stringField(config, "source_ts") : undefined;
  const code = source ? lowerCode(source, templates, lowering) : undefined;
  const { writes, unsure, paths } = lowerWrites(node, name, faults, lowering);
  // What stands in an unknown field, or in an operation of unknown kind, has not been looked at.
  const unread = !kind || faults.some(({ rule }) => rule === unknownField);
  const tests = name === "if" ? testedRead(config, templates) : undefined;
  return {
    node,
    kind: name,
    kindNode: field(node, "kind"),
    templates,
    writes,
    branches: name === "if" ? lowerBranches(node, tests, lowering) : NO_BRANCHES,
    request: name === "http" && config ? lowerRequest(config) : undefined,
    writesAnything: !kind || unsure,
    readsAll: unread ? REQUEST_ROOTS : code?.readsAll,
    summary: () => kind?.summary?.(config) ?? "",
    hasResult: kind?.result,
    resultPaths: paths,
    tests,
    code: code?.code,
  };
}

const lowerBranches = (node: Node, tested: Read | undefined, lowering: Lowering): Branch[] =>
  Object.keys(BRANCHES).flatMap((name) => {
    const list = field(node, name);
    const ensures = name === "then" ? tested : undefined;
    return list ? { name, node: list, steps: lowerChain(itemsOf(list), lowering), ensures } : [];
  });

/** The value that an `if` tests with `exists`. */
function testedRead(config: Node | undefined, templates: readonly Template[]): Read | undefined {
  const left = textOf(config, "op") === "exists" ? field(config, "left") : undefined;
  const read = templates.find(({ node }) => node === left)?.reads[0];
  return read && standsAlone(read) ? read : undefined;
}
