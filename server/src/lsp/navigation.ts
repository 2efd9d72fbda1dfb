// Definition, references, highlights, rename, and symbols across the workspace.
import {
  DefinitionRequest,
  DocumentHighlightKind,
  DocumentHighlightRequest,
  LSPErrorCodes,
  PrepareRenameRequest,
  ReferencesRequest,
  RenameRequest,
  ResponseError,
  SymbolKind,
} from "vscode-languageserver/node";
import {
  definitions,
  highlights,
  isDefinition,
  isRefusal,
  projectSymbols,
  type Refusal,
  references,
  rename,
  renameTarget,
} from "#core";
import { Locator, rangeIn } from "./locator";
import type { Session } from "./session";

const SYMBOL_KINDS = { tool: SymbolKind.Function, agent: SymbolKind.Class, key: SymbolKind.Variable };

function granted<T>(answer: T | Refusal): T {
  if (isRefusal(answer)) throw new ResponseError(LSPErrorCodes.RequestFailed, answer.refusal);
  return answer;
}

export function serveNavigation(session: Session): void {
  const { connection, workspace } = session;
  session.onFile(DefinitionRequest.type, ({ file, inProject, locator }, { position }) =>
    definitions(inProject, file.text.offsetAt(position)).map((each) => locator.location(each)),
  );
  session.onFile(ReferencesRequest.type, ({ file, inProject, locator }, { position, context }) =>
    references(inProject, file.text.offsetAt(position))
      .filter((each) => context.includeDeclaration || !isDefinition(each))
      .map((each) => locator.location(each)),
  );
  session.onFile(DocumentHighlightRequest.type, ({ file: { text }, inProject }, { position }) =>
    highlights(inProject, text.offsetAt(position)).map((each) => ({
      range: rangeIn(text, each),
      kind: isDefinition(each) ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    })),
  );
  session.onFile(PrepareRenameRequest.type, ({ file: { text }, inProject }, { position }) => {
    const { span, key } = granted(renameTarget(inProject, text.offsetAt(position)));
    return { range: rangeIn(text, span), placeholder: key };
  });
  session.onEdit(RenameRequest.type, ({ file, inProject, locator }, { position, newName }) =>
    locator.edit(granted(rename(inProject, file.text.offsetAt(position), newName))),
  );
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
