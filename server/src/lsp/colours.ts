// Colour for the tokens in a prompt's file.
import { SemanticTokensBuilder, SemanticTokensRequest } from "vscode-languageserver/node";
import { type TokenPart, tokenPartsIn } from "#core";
import type { Session } from "./session";

/** Indexes into the legend of `TOKEN_COLOURS`. */
const TYPES: Record<TokenPart["kind"], number> = { braces: 0, root: 1, path: 2 };

export function serveColours(session: Session): void {
  session.onCursor(SemanticTokensRequest.type, (view) => {
    if (!view.source) return undefined;
    const builder = new SemanticTokensBuilder();
    for (const { kind, start, end } of tokenPartsIn(view.inProject.document, view.source.offset)) {
      const { line, character } = view.text.positionAt(start);
      builder.push(line, character, end - start, TYPES[kind], 0);
    }
    return { data: builder.build().data };
  });
}
