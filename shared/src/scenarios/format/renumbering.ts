// When a fix adds a step, this renumbers the paths in the scenarios that name steps by position.
import type { Scope } from "../../analysis/scope";
import { stepsByPath } from "../../model/document";
import type { Change } from "../../model/finding";
import { type Edit, insert, replace } from "../../syntax/edits";
import { lineBreakBefore } from "../../syntax/insert";
import { field, isString, itemsOf, membersOf, type Node, type StringNode } from "../../syntax/node";
import { containedNode, pickTool, scenariosIn } from "../scenario";

/** Where a step stands once another has been added at `added`. */
function shifted(path: string, added: string): string {
  const chain = added.replace(/\d+$/, "");
  if (!path.startsWith(chain)) return path;
  const first = Number(added.slice(chain.length));
  return chain + path.slice(chain.length).replace(/^\d+/, (index) => (+index < first ? index : `${+index + 1}`));
}

function editsIn(text: string, scenario: Node, added: string): Edit[] {
  const expect = containedNode(field(scenario, "expect"));
  const renumber = (node: StringNode) => {
    const path = shifted(node.value, added);
    return path === node.value ? [] : [replace(node, JSON.stringify(path))];
  };
  const byPath = [field(scenario, "results"), containedNode(field(expect, "steps"))].flatMap((each) => membersOf(each));
  const paths = itemsOf(containedNode(field(expect, "paths"))).filter(isString);
  return [
    ...byPath.flatMap(({ key }) => renumber(key)),
    // The new step runs wherever the step after it does.
    ...paths.flatMap((node) =>
      node.value === added
        ? insert(node.end, `,${lineBreakBefore(text, node) ?? " "}"${shifted(added, added)}"`)
        : renumber(node),
    ),
  ];
}

/** The change to a tool's scenarios that goes with a new step before `operation`, if they need any. */
export function renumbering({ surroundings, tool }: Scope, operation: Node): Change | undefined {
  const file = surroundings.scenarioFile;
  const [added] = [...stepsByPath(tool)].find(([, step]) => step.node === operation) ?? [];
  if (!file || added === undefined) return undefined;
  const edits = scenariosIn(file)
    .filter((scenario) => pickTool(surroundings.document, scenario.tool) === tool)
    .flatMap(({ node }) => editsIn(file.syntax.text, node, added));
  return edits.length > 0 ? { path: file.path, edits } : undefined;
}
