// Definition, references, highlights, rename, and symbols across the workspace.
import {
  DefinitionRequest,
  DocumentHighlightKind,
  DocumentHighlightRequest,
  LSPErrorCodes,
  type Location as LspLocation,
  type Position,
  PrepareRenameRequest,
  ReferencesRequest,
  RenameRequest,
  ResponseError,
  SymbolKind,
} from "vscode-languageserver/node";
import {
  definitions,
  type FileInProject,
  highlights,
  isDefinition,
  isRefusal,
  type Location,
  projectSymbols,
  type Refusal,
  references,
  rename,
  renameTarget,
} from "#core";
import { Locator, rangeIn } from "./locator";
import type { Session } from "./session";
import { MOST_VIEWS, type View } from "./views";

const SYMBOL_KINDS = { tool: SymbolKind.Function, agent: SymbolKind.Class, key: SymbolKind.Variable };

function granted<T>(answer: T | Refusal): T {
  if (isRefusal(answer)) throw new ResponseError(LSPErrorCodes.RequestFailed, answer.refusal);
  return answer;
}

/** The places that any of the views finds, each once. */
function placesFrom(
  views: readonly View[],
  position: Position,
  find: (file: FileInProject, offset: number) => readonly Location[],
): LspLocation[] {
  const all = views
    .slice(0, MOST_VIEWS)
    .flatMap(({ text, inProject, locator }) =>
      find(inProject, text.offsetAt(position)).map((each) => locator.location(each)),
    );
  return [
    ...new Map(
      all.map((each) => [`${each.range.start.line}:${each.range.start.character} ${each.uri}`, each]),
    ).values(),
  ];
}

/** In TypeScript or Markdown, whatever is no key and no tool's name is renamed by the editor's support for that language. */
const isForOwnLanguage = ({ source, text, inProject }: View, position: Position) =>
  source !== undefined && references(inProject, text.offsetAt(position)).length === 0;

export function serveNavigation(session: Session): void {
  const { connection, workspace } = session;
  session.onCursor(DefinitionRequest.type, (_, { position }, views) => placesFrom(views, position, definitions));
  session.onCursor(ReferencesRequest.type, (_, { position, context }, views) =>
    placesFrom(views, position, (file, offset) =>
      references(file, offset).filter((each) => context.includeDeclaration || !isDefinition(each)),
    ),
  );
  session.onCursor(DocumentHighlightRequest.type, ({ text, inProject, source }, { position }) => {
    const found = highlights(inProject, text.offsetAt(position)).map((each) => ({
      range: rangeIn(text, each),
      kind: isDefinition(each) ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    }));
    // An empty list would keep the editor from asking the file's own language.
    return source && found.length === 0 ? undefined : found;
  });
  session.onCursor(PrepareRenameRequest.type, (view, { position }) => {
    if (isForOwnLanguage(view, position)) return undefined;
    const { span, key } = granted(renameTarget(view.inProject, view.text.offsetAt(position)));
    return { range: rangeIn(view.text, span), placeholder: key };
  });
  session.onEdit(RenameRequest.type, (view, { position, newName }) => {
    if (isForOwnLanguage(view, position)) return undefined;
    return view.locator.edit(granted(rename(view.inProject, view.text.offsetAt(position), newName)));
  });
  connection.onWorkspaceSymbol(({ query }) =>
    session.guarded("workspace symbols", () =>
      workspace.allProjects().flatMap((project) => {
        const locator = new Locator(workspace, project);
        return projectSymbols(project, query).map((symbol) => ({
          name: symbol.name,
          kind: SYMBOL_KINDS[symbol.kind],
          containerName: symbol.container,
          location: locator.location(symbol),
        }));
      }),
    ),
  );
}
