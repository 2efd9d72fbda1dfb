// Where an agent or a stored task is named, and what stands in the way of renaming it.
import { type Document, stepsByPath } from "../../model/document";
import type { FileInProject } from "../../project/file-in-project";
import type { Span, StringNode } from "../../syntax/node";
import { contentOf } from "../../syntax/strings";
import { tick } from "../../text/words";
import { idClash, identifiedBy, referencesByName } from "./ids";
import { pathsOf } from "./keys";
import { spotAt } from "./locate";
import { hidingMistake, placeIn, unreadableFile } from "./refusals";
import { filesWith, type Mention } from "./tools";

/** An agent or a stored task that has a name, in its file. */
export interface NamedAgent {
  readonly kind: "agent" | "task";
  readonly document: Document;
  readonly name: StringNode;
}

const namedIn = (document: Document | undefined): NamedAgent | undefined =>
  document?.agent?.name && { kind: document.kind === "task" ? "task" : "agent", document, name: document.agent.name };

/** The agent or task whose name is at the cursor: as its own `name`, or in a reference to it. */
export function agentAt(file: FileInProject, offset: number): (NamedAgent & { span: Span }) | undefined {
  const node = spotAt(file, offset)?.node;
  if (!node) return undefined;
  const [referred] = identifiedBy(file, node).filter(({ kind, isByName }) => kind !== "tool" && isByName);
  const named = namedIn(referred ? file.documentAt(referred.path) : file.document);
  return named && (referred || named.name === node) ? { ...named, span: contentOf(node as StringNode) } : undefined;
}

/** The strings that mean an agent by its name, though they are no reference: in a team's handoff, or a scenario. */
function otherMentions(home: Document, { kind, document, name }: NamedAgent): StringNode[] {
  const isName = (node: StringNode) => node.value === name.value;
  if (home.kind === "scenarios") return document.dialect?.agentsNamedIn?.(home.syntax.root).filter(isName) ?? [];
  if (kind === "task") return [];
  const steps = home.tools.flatMap((tool) => [...stepsByPath(tool).values()]);
  return steps
    .flatMap(({ handsOffTo }) => handsOffTo ?? [])
    .filter((node) => isName(node) && node.value !== document.agent?.id);
}

export function placesOfAgent(file: FileInProject, named: NamedAgent): Mention[] {
  const { kind, document, name } = named;
  const places: Mention[] = [{ ...contentOf(name), path: document.path, role: "declaration" }];
  for (const home of filesWith(file, name.value)) {
    const nodes = new Set([...referencesByName(file, home, kind, name.value), ...otherMentions(home, named)]);
    for (const node of nodes) places.push({ ...contentOf(node), path: home.path, role: "mention" });
  }
  return places;
}

/** The refusal if a handoff finds the agent by the handoff's own name, which the model's tool is called after too. */
function handoffByName(file: FileInProject, name: string): string | undefined {
  for (const { path, agent } of filesWith(file, name)) {
    const handoff = agent?.generated?.find(({ node }) => node.value === name && agent.handsOffTo?.includes(node));
    if (handoff)
      return `${placeIn(file, path, handoff.node)} finds this agent by the handoff's own name, which also names the tool ${tick(handoff.name)}. Make that handoff refer to the agent first, or rename by hand.`;
  }
  return undefined;
}

/** Why an agent or a task cannot be given this name, or not everywhere. */
export function agentRenameRefusal(
  file: FileInProject,
  { kind, document, name }: NamedAgent,
  newName: string,
): string | undefined {
  if (!newName.trim()) return `The ${kind} needs a name.`;
  const otherCalled = (text: string) =>
    [...file.facts(`${kind} name`, text)].find(({ path }) => path !== document.path);
  const [other, twin] = [otherCalled(newName), otherCalled(name.value)];
  if (other?.span) return `The ${kind} at ${placeIn(file, other.path, other.span)} is already called ${tick(newName)}.`;
  if (twin?.span)
    return `The ${kind} at ${placeIn(file, twin.path, twin.span)} is also called ${tick(name.value)}, so a reference may mean either. Rename by hand.`;
  return (
    idClash(file, kind, newName, document.path) ??
    (kind === "agent" ? handoffByName(file, name.value) : undefined) ??
    unreadableFile(file, name.value) ??
    hidingMistake(file, name.value, pathsOf(file))
  );
}
