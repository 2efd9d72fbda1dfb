// What stands at a position of a file.
import { Scope } from "../../analysis/scope";
import type { Name, Read, Step, Template } from "../../model/document";
import { nameSpan, readSpan } from "../../model/spans";
import type { FileInProject } from "../../project/file-in-project";
import { schemaMentions } from "../../project/schema-mentions";
import { fileStringAt, offsetInJson } from "../../syntax/file-strings";
import { type Node, nodeAt, touches } from "../../syntax/node";
import { isInSource } from "../../syntax/sources";

export interface Spot {
  readonly node: Node;
  /** Set inside a tool. It is the scope just before the step that holds the position, if a step does. */
  readonly scope?: Scope;
  readonly template?: Template;
}

const holds = (node: Node, offset: number) => node.start <= offset && offset < node.end;

const isInnermost = (step: Step, offset: number) =>
  holds(step.node, offset) &&
  !step.branches.some(({ node, steps }) => holds(node, offset) && steps.some((inner) => holds(inner.node, offset)));

/** What holds the character at a position. In a source, that is the string whose text the source has. */
export function spotAt(file: FileInProject, position: number): Spot | undefined {
  const { syntax, dialect, tools } = file.document;
  if (!syntax.root || (isInSource(position) && !fileStringAt(syntax, position))) return undefined;
  const offset = offsetInJson(syntax, position);
  const node = nodeAt(syntax.root, offset);
  const tool = tools.find((each) => holds(each.node, offset));
  if (!tool || !dialect) return { node };
  const scope = new Scope(file, dialect, tool);
  if (!scope.walk((step) => isInnermost(step, offset))) scope.step = undefined;
  return { node, scope, template: scope.step?.templates.find((template) => template.node === node) };
}

export const readAt = ({ template }: Spot, offset: number): Read | undefined =>
  template?.reads.findLast((read) => touches(readSpan(read), offset));

/** The declaration, write or mention of a key at a position. */
export function nameAt({ document }: FileInProject, { node, scope }: Spot, offset: number): Name | undefined {
  const declared = [...(scope?.tool.declared.values() ?? [])].flatMap(({ names }) => [...names.values()].flat());
  const schema = scope?.tool.schema?.root;
  const mentioned = schema && holds(schema, offset) ? schemaMentions(schema).names : [];
  const names = [...declared, ...mentioned, ...(scope?.step?.writes ?? []), ...(document.names?.() ?? [])].filter(
    (name) => name.node === node,
  );
  return names.find((name) => touches(nameSpan(name), offset)) ?? names.find(({ key }) => key === node.value);
}
