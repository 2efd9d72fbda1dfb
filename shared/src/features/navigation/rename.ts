// A rename is whole, or is refused with the reason and the file.
import { groupBy } from "../../collections";
import type { Change } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import { type Edit, replace } from "../../syntax/edits";
import type { Span } from "../../syntax/node";
import { escaped } from "../../syntax/strings";
import { KeyFinder } from "./keys";
import { fixedName, renameKey } from "./rename-key";
import { toolObjection } from "./rename-tool";
import { placesOf, toolAt } from "./tools";

interface Target {
  readonly span: Span;
  /** What it is called now. */
  readonly key: string;
  renameTo(name: string): (Edit & { path: string })[] | Refusal;
}

export function renameTarget(file: FileInProject, offset: number): Target | Refusal {
  const finder = new KeyFinder(file);
  const found = finder.at(offset);
  if (found) {
    const refusal = fixedName(file, found, offset);
    return refusal
      ? { refusal }
      : { span: found.span, key: found.key, renameTo: (name) => renameKey(file, finder, found, name) };
  }
  const tool = toolAt(file, offset);
  if (!tool) return { refusal: "Only an argument, a variable, a secret, a stored key or a tool can be renamed." };
  return {
    span: tool.span,
    key: tool.name.value,
    renameTo(name) {
      const refusal = toolObjection(file, tool, name);
      return refusal
        ? { refusal }
        : placesOf(file, tool).map((place) => ({ ...replace(place, escaped(name)), path: place.path }));
    },
  };
}

export function rename(file: FileInProject, offset: number, name: string): Change[] | Refusal {
  const target = renameTarget(file, offset);
  if (isRefusal(target)) return target;
  const edits = name === target.key ? [] : target.renameTo(name);
  return isRefusal(edits) ? edits : [...groupBy(edits, ({ path }) => path)].map(([path, edits]) => ({ path, edits }));
}
