// What plain JSON support gives: an outline, folding, and growing selections.
import { type Document, eachStep, type Step } from "../../model/document";
import {
  eachNode,
  headOf,
  isContainer,
  isString,
  type Node,
  type NodeType,
  nodeAt,
  type Span,
  textOf,
  wholeOf,
} from "../../syntax/node";
import { irregularitiesOf, type Syntax } from "../../syntax/parse";
import { contentOf } from "../../syntax/strings";
import { clip } from "../../text/words";

export interface OutlineItem {
  readonly name: string;
  readonly detail?: string;
  readonly kind: NodeType | "operation";
  readonly span: Span;
  readonly head: Span;
  readonly children: OutlineItem[];
}

/** VS Code shows this many symbols for plain JSON. */
const MAX_ITEMS = 5000;

const summaryOfStep = (step: Step): string => clip(step.summary().slice(0, 200).replace(/\s+/g, " ").trim(), 80);

/** The outline of the file's JSON. An operation is one entry, whose only children are its branches. */
export function outline({ syntax: { root }, tools }: Document): OutlineItem[] {
  const steps = new Map<Node, Step>();
  for (const tool of tools) eachStep(tool.steps, (step) => steps.set(step.node, step));
  let room = MAX_ITEMS;

  function itemsFor(nodes: readonly Node[]): OutlineItem[] {
    const shown = nodes.slice(0, Math.max(0, room));
    room -= shown.length;
    return shown.map((node, index) => {
      const step = steps.get(node);
      const span = wholeOf(node);
      if (step?.kindNode) {
        const children = itemsFor(step.branches.map((branch) => branch.node));
        return {
          name: step.kind.trim() || "operation",
          detail: summaryOfStep(step),
          kind: "operation",
          span,
          head: step.kindNode,
          children,
        };
      }
      const name = clip(node.key?.value ?? textOf(node, "name") ?? String(index)).trim() || '""';
      return { name, kind: node.type, span, head: headOf(node), children: itemsFor(node.children) };
    });
  }
  return root ? itemsFor(steps.get(root)?.kindNode ? [root] : root.children) : [];
}

export function foldable(syntax: Syntax): (Span & { comment?: boolean })[] {
  const { root } = syntax;
  const spans: (Span & { comment?: boolean })[] = [];
  if (root) eachNode(root, (node) => isContainer(node) && spans.push(node));
  return spans.concat(irregularitiesOf(syntax, "comment").map(({ start, end }) => ({ start, end, comment: true })));
}

/** Ever larger spans around a position. */
export function selections({ root }: Syntax, offset: number): Span[] {
  const innermost = root && nodeAt(root, offset);
  const spans: Span[] = isString(innermost) ? [contentOf(innermost)] : [];
  for (let node = innermost; node; node = node.parent) spans.push(node, wholeOf(node));
  return spans.filter(({ start, end }) => start <= offset && offset <= end);
}
