import { URI } from "vscode-uri";
import { withSlashes } from "../host/files/files";
import { speller } from "../host/files/spelling";

/** `fsPath` has a Windows drive letter in lower case, however the editor spelt it. */
export const pathOfUri = (uri: string, spell = speller()): string => spell(withSlashes(URI.parse(uri).fsPath));

export const uriOfPath = (path: string): string => URI.file(path).toString();

export const folderPaths = (uris: readonly string[]): string[] =>
  uris.filter((uri) => uri.startsWith("file:")).map((uri) => pathOfUri(uri.replace(/(?<=[^/])\/$/, "")));
