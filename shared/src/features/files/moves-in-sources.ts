// The paths in `$file` and in imports, after files have moved.
import type { Document } from "../../model/document";
import type { Change } from "../../model/finding";
import type { Project } from "../../project/project";
import { type Edit, replace } from "../../syntax/edits";
import { pathNodeOf, textUnder } from "../../syntax/file-strings";
import { placeOf, type Source } from "../../syntax/sources";
import { pathFrom, referenceFrom } from "../../text/paths";
import type { Destination } from "./moves";

/** The path by which `holder` must name what it now names as `written`. Undefined if that stays true. */
function movedPath(holder: string, written: string, destination: Destination): string | undefined {
  const target = pathFrom(holder, written);
  const [newHolder, newTarget] = [destination(holder), destination(target)];
  return pathFrom(newHolder, written) === newTarget ? undefined : referenceFrom(newHolder, newTarget);
}

/** An import may leave out `.ts` or `/index.ts`, or have `.js` for `.ts`. It keeps that form. */
function movedImport(project: Project, holder: string, written: string, destination: Destination): string | undefined {
  const ending = /\.[jt]s$/.exec(written)?.[0] ?? "";
  const stem = written.slice(0, written.length - ending.length);
  const isThere = (path: string) => project.readSource(pathFrom(holder, path)).text !== undefined;
  const isFolder = /(?:^|\/)\.{0,2}$/.test(stem);
  const isIndex = !ending && (isFolder || (!isThere(`${stem}.ts`) && isThere(`${stem}/index.ts`)));
  const moved = movedPath(holder, isIndex ? `${stem}/index.ts` : `${stem}.ts`, destination);
  return moved?.replace(isIndex ? /(?<!\.)\/index\.ts$|\.ts$/ : /\.ts$/, ending);
}

function editsIn(project: Project, { path, syntax }: Document, destination: Destination): Edit[] {
  return (syntax.fileNodes ?? []).flatMap((node) => {
    const pathNode = pathNodeOf(node);
    const moved = pathNode && !/^\/|\\/.test(pathNode.value) && movedPath(path, pathNode.value, destination);
    const imports = (node.file?.imports ?? []).flatMap((span) => {
      const holder = placeOf(syntax.sources, span).source?.path ?? path;
      const text = movedImport(project, holder, textUnder(syntax, span).replace(/\\(["'])/g, "$1"), destination);
      return text === undefined ? [] : replace(span, text.replace(/["']/g, "\\$&"));
    });
    return moved ? [replace(pathNode, JSON.stringify(moved)), ...imports] : imports;
  });
}

/** Keeps each `$file` and each import true, whichever end of it moves. */
export function followInSources(project: Project, destination: Destination): Change[] {
  const users = new Set(project.sourcePaths().flatMap((path) => project.usersOf(path)));
  const isMoved = (path: string) => destination(path) !== path;
  // A file of which only types are imported is never read, so it is not among the sources.
  const mayChange = ({ asked, text = "" }: Source) => isMoved(asked) || /\btype\b/.test(text);
  return [...users].flatMap((path) => {
    const document = isMoved(path) || project.sourcesOf(path).some(mayChange) ? project.document(path) : undefined;
    const edits = document ? editsIn(project, document, destination) : [];
    return edits.length > 0 ? { path, edits } : [];
  });
}
