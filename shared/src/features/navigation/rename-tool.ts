// Why a tool cannot be renamed.

import { valueFault } from "../../lowering/values";
import { concrete, shapeAt } from "../../model/shape";
import { agentIn, agentKey, nameGroup } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import type { StringNode } from "../../syntax/node";
import { contentOf, sourceSpan, stringsIn } from "../../syntax/strings";
import { namingsOf } from "../../text/tool-names";
import { tick } from "../../text/words";
import { idClash } from "./ids";
import { pathsOf } from "./keys";
import { coverageByShape, hidingMistake, placeIn, unreadableFile } from "./refusals";
import {
  agentKeysOf,
  declarationOf,
  filesWith,
  type Mention,
  type NamedTool,
  scenarioTags,
  toolsCalled,
  turnsNaming,
} from "./tools";

/** Another tool that already has the name: a stored tool of the same platform, or any tool of the same agent. */
function otherToolCalled(
  file: FileInProject,
  { document, tool }: NamedTool,
  name: string,
): Omit<Mention, "role"> | undefined {
  if (!document.dialect) return undefined;
  const agents = file.agentsOf(tool, document.path).map(({ agent }) => agent);
  const keys = new Set(agents.map(agentKey));
  const stored = [...file.facts(nameGroup(document.dialect, { role: "stored" }, document.path), name)]
    .flatMap(({ path }) => toolsCalled(file.documentAt(path), name))
    .find((each) => tool.role !== "inline" || agentKeysOf(file, each.tool, each.document).some((key) => keys.has(key)));
  if (stored) return declarationOf(stored);
  for (const { path, task } of agents) {
    const home = file.documentAt(path);
    const node =
      toolsCalled(home, name).find((each) => each.tool.task === task)?.name ??
      (home && agentIn(home, task)?.generated?.find((each) => each.name === name)?.node);
    if (node) return { ...contentOf(node), path };
  }
  return undefined;
}

/** Why a tool cannot be given this name, or why changing its `places` would not be enough. */
export function toolRenameRefusal(
  file: FileInProject,
  named: NamedTool,
  name: string,
  places: readonly Mention[],
): string | undefined {
  const shape = shapeAt(named.document.shape, named.name);
  const fault = shape && valueFault({ ...named.name, value: name }, concrete(shape, named.name));
  if (fault || !name.trim()) return fault?.message ?? "A tool needs a name.";
  const other = otherToolCalled(file, named, name);
  if (other) return `There is already a tool ${tick(name)}, at ${placeIn(file, other.path, other)}.`;

  const { value } = named.name;
  const clash = named.tool.role === "stored" ? idClash(file, "tool", name, named.document.path) : undefined;
  const obstacle = clash ?? unreadableFile(file, value) ?? hidingMistake(file, value, pathsOf(file));
  if (obstacle) return obstacle;
  const reached = new Set(places.map(({ path, start }) => `${start} ${path}`));
  for (const home of filesWith(file, value)) {
    const isLost = (node: StringNode) =>
      namingsOf(value, node.value).some((span) => !reached.has(`${sourceSpan(node, span).start} ${home.path}`)) &&
      coverageByShape(home, node) === "unread";
    const lost = stringsIn(home.syntax.root).find((node) => node.parent?.key !== node && isLost(node));
    if (lost)
      return `${placeIn(file, home.path, lost)} names ${tick(value)} in a part that tooldef does not understand. Change that first, or rename by hand.`;
    const shared = turnsNaming(file, home.path, named).find(
      ({ tools }) => new Set(tools?.map(({ tool }) => tool)).size > 1,
    );
    if (shared)
      return `${placeIn(file, home.path, shared.node)} may mean this ${tick(value)} or another. Rename by hand.`;
  }
  const twin = toolsCalled(named.document, value).find(({ tool }) => tool.node.start !== named.tool.node.start);
  const [tag] = file.project
    .scenarioPathsOf(named.document.path)
    .flatMap((path) =>
      scenarioTags(twin && file.documentAt(path)).flatMap((each) =>
        each.value === value ? placeIn(file, path, each) : [],
      ),
    );
  return tag && `${tag} may mean this ${tick(value)} or another. Rename by hand.`;
}
