// Definition, references, highlights, and the symbols of a project.
import { ARGUMENTS } from "../../model/dialect";
import type { Read } from "../../model/document";
import type { Location } from "../../model/finding";
import { keySpan, nameSpan } from "../../model/spans";
import { agentKey } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import type { Occurrence } from "../../project/summary";
import { type Span, touches } from "../../syntax/node";
import { offsetOfSource, sourceIndexAt } from "../../syntax/sources";
import { contentOf } from "../../syntax/strings";
import { baseName } from "../../text/paths";
import { agentAt, placesOfAgent } from "./agents";
import { scenariosNamedBy } from "./calls";
import { identifiedBy } from "./ids";
import { type KeyAtCursor, KeyFinder } from "./keys";
import { spotAt } from "./locate";
import { declarationOf, type Mention, placesOf, toolAt } from "./tools";

export const isDefinition = ({ role }: Pick<Occurrence, "role">): boolean => role === "declaration" || role === "write";

/** Which key of a read's path the cursor is on. */
export const depthAt = (read: Read, offset: number): number =>
  Math.max(
    0,
    read.path.slice(0, 200).findIndex((_, index) => touches(keySpan(read, index), offset)),
  );

/** Where the key at the cursor is declared or written. */
export function definitions(file: FileInProject, offset: number): Location[] {
  const named = fileNamedAt(file, offset);
  if (named) return [named];
  const finder = new KeyFinder(file);
  const found = finder.at(offset);
  if (!found) {
    const tool = toolAt(file, offset);
    return tool ? [declarationOf(tool)] : identifiedAt(file, offset);
  }
  const { read, root, key, spot } = found;
  const nested = nestedProperty(found, offset);
  if (nested) return [nested];
  // For a key that lives for one run, only the writes before the read count.
  const reaching = read && root.reach === "run" ? (spot.scope?.namesOf(root.name, key) ?? []) : [];
  if (reaching.length > 0) return reaching.map(nameSpan);
  const all = finder.occurrences(found).filter(isDefinition);
  const agents = root.reach === "agent" ? spot.scope?.agents.map(({ agent }) => agentKey(agent)) : undefined;
  return agents ? all.filter((each) => agents.includes(agentKey(finder.ownerOf(each) ?? each))) : all;
}

/** From a `$file` to the start of its file. The file that is named is the last to be joined. */
function fileNamedAt({ document }: FileInProject, offset: number): Location | undefined {
  const last = document.syntax.fileNodes?.find((node) => touches(node, offset))?.file?.pieces.at(-1);
  const start = last && offsetOfSource(sourceIndexAt(last.from));
  return start === undefined ? undefined : { start, end: start };
}

function nestedProperty({ read, spot }: KeyAtCursor, offset: number): Span | undefined {
  const schema = spot.scope?.tool.schema;
  const depth = read?.root === ARGUMENTS ? depthAt(read, offset) : 0;
  if (!read || !schema || depth === 0) return undefined;
  const property = schema.at(read.path.slice(0, depth))?.property(read.path[depth] ?? "");
  return property && contentOf(property.key);
}

/** From an id or a name to the tool, the task, the agent or the scenario that has it. */
function identifiedAt(file: FileInProject, offset: number): Location[] {
  const node = spotAt(file, offset)?.node;
  return (node ? [...identifiedBy(file, node), ...scenariosNamedBy(file, node)] : []).map(({ path, start, end }) => ({
    path,
    start,
    end,
  }));
}

export function references(file: FileInProject, offset: number): Mention[] {
  const finder = new KeyFinder(file);
  const found = finder.at(offset);
  if (found) return finder.occurrences(found);
  const tool = toolAt(file, offset);
  if (tool) return placesOf(file, tool);
  const agent = agentAt(file, offset);
  return agent ? placesOfAgent(file, agent) : [];
}

/** The references in the file itself. */
export function highlights(file: FileInProject, offset: number): Occurrence[] {
  const finder = new KeyFinder(file);
  const found = finder.at(offset);
  const all = found ? finder.occurrences(found, { files: [file.document.path] }) : [];
  return all.filter(({ start }) => sourceIndexAt(start) === sourceIndexAt(offset));
}

export interface ProjectSymbol extends Required<Location> {
  readonly name: string;
  readonly kind: "tool" | "agent" | "key";
  readonly container?: string;
}

/** The tools, agents and shared keys whose names have the letters of `query`, in its order. */
export function projectSymbols(project: Project, query: string): ProjectSymbol[] {
  const letters = [...query.toLowerCase()];
  const fits = (name: string) =>
    letters.reduce((from, letter) => (from < 0 ? from : name.toLowerCase().indexOf(letter, from) + 1 || -1), 0) >= 0;
  return project.paths().flatMap((path): ProjectSymbol[] => {
    const { owners = [], occurrences = [] } = project.summary(path) ?? {};
    const named = owners.flatMap(({ role, name, span, dialect }): ProjectSymbol[] =>
      name ? [{ ...span, path, name, kind: role === "prose" ? "agent" : "tool", container: dialect }] : [],
    );
    const keys = occurrences.filter(isDefinition).map(
      ({ root, key, start, end }): ProjectSymbol => ({
        start,
        end,
        path,
        name: `${root}.${key}`,
        kind: "key",
        container: baseName(path),
      }),
    );
    return [...named, ...keys].filter(({ name }) => fits(name));
  });
}
