import { groupBy } from "../../collections";
import type { Change } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isPartial, type Occurrence } from "../../project/summary";
import { isRefusal, type Refusal } from "../../protocol/common";
import { replace } from "../../syntax/edits";
import type { Span } from "../../syntax/node";
import { baseName } from "../../text/paths";
import { tick, withArticle } from "../../text/words";
import { type KeyAtCursor, KeyFinder } from "./keys";
import { depthAt, isDefinition } from "./navigation";

function target(finder: KeyFinder, offset: number): KeyAtCursor | Refusal {
  const found = finder.at(offset);
  if (!found) return { refusal: "Only an argument, a variable, a secret or a stored key can be renamed." };
  const { root, key, read, dialect } = found;
  if (root.reach === "platform" || root.fixed?.has(key))
    return { refusal: `${dialect.name} chooses the name ${tick(`${root.name}.${key}`)}.` };
  if (read && depthAt(read, offset) > 0)
    return { refusal: `This is a part of the value. Only its key, ${tick(key)}, can be renamed.` };
  return found;
}

export function renameTarget(file: FileInProject, offset: number): { span: Span; key: string } | Refusal {
  return target(new KeyFinder(file), offset);
}

/** Why the key cannot be given a name. */
function objection(file: FileInProject, finder: KeyFinder, found: KeyAtCursor, name: string): string | undefined {
  const { dialect, root, key } = found;
  if (!dialect.keyPattern.regex.test(name))
    return `${tick(name)} cannot be read by a token. A name is ${dialect.keyPattern.wanted}.`;
  if (root.fixed?.has(name)) return `${dialect.name} itself supplies ${tick(`${root.name}.${name}`)}.`;

  // A key that comes from outside exists once anything reads it.
  const isOpen = !found.spot.scope?.isComplete(root) || root.reach === "project" || root.reach === "agent";
  const taken = finder
    .occurrences({ ...found, key: name })
    .find((each) => isDefinition(each) || (isOpen && each.role === "read"));
  if (taken)
    return `There is already ${withArticle(root.noun)} ${tick(name)}, in ${baseName(taken.path)}. The two would become one.`;

  const { document, project } = file;
  const unreadable = finder
    .filesOf(found)
    .find((path) =>
      path === document.path
        ? isPartial(document)
        : project.summary(path)?.partial && project.text(path)?.includes(key),
    );
  if (unreadable)
    return `${baseName(unreadable)} has a syntax error, which may hide uses of ${tick(key)}. Mend that first.`;
  return dialect.refusesKey?.(root.name, name);
}

export function rename(file: FileInProject, offset: number, name: string): Change[] | Refusal {
  const finder = new KeyFinder(file);
  const found = target(finder, offset);
  if (isRefusal(found)) return found;
  if (name === found.key) return [];
  const refusal = objection(file, finder, found, name);
  if (refusal) return { refusal };

  const editOf = (occurrence: Occurrence) => {
    const { addition } = occurrence;
    return addition ? replace(addition, addition.before + name + addition.after) : replace(occurrence, name);
  };
  return [...groupBy(finder.occurrences(found), ({ path }) => path)].map(([path, places]) => ({
    path,
    edits: places.map(editOf),
  }));
}
