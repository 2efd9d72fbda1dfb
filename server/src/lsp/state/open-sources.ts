// The files that the editor has open, and that could be code or prompts. Only those that a tool names cost any work.
import type { TextDocument } from "vscode-languageserver-textdocument";
import { realPath } from "../../host/files/files";

export interface OpenSource {
  readonly text: TextDocument;
  /** The path by which the editor has the file, and then the one that a link leads to, if that is another. */
  readonly paths: readonly [string, ...string[]];
}

export class OpenSources {
  private readonly byUri = new Map<string, OpenSource>();

  open(text: TextDocument, path: string): OpenSource {
    const real = realPath(path) ?? path;
    const source: OpenSource = { text, paths: real === path ? [path] : [path, real] };
    this.byUri.set(text.uri, source);
    return source;
  }

  close(uri: string): void {
    this.byUri.delete(uri);
  }

  get(uri: string): OpenSource | undefined {
    return this.byUri.get(uri);
  }

  get all(): OpenSource[] {
    return [...this.byUri.values()];
  }

  at(path: string): OpenSource | undefined {
    return this.all.find(({ paths }) => paths.includes(path));
  }
}
