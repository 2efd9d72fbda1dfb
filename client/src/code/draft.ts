// A code operation's source as a small TypeScript project in the extension's storage.
// VS Code's TypeScript support is at full strength only on real files.
import { randomUUID } from "node:crypto";
import { Uri, workspace } from "vscode";
import type { CodeAnchor, OpenedCode } from "#protocol";

const TSCONFIG = {
  // No DOM and no Node: the declarations have all that the platform provides.
  compilerOptions: {
    target: "es2022",
    module: "esnext",
    moduleDetection: "auto",
    lib: ["es2022"],
    types: [],
    strict: false,
    noEmit: true,
  },
};

/** Kept beside the source, so that a draft still finds its way back after the window is reloaded. */
interface Origin {
  tool: string;
  anchor: CodeAnchor;
  /** The last save did not reach the tool, so this file holds the only copy. */
  stranded?: boolean;
}

const write = (uri: Uri, text: string) => workspace.fs.writeFile(uri, Buffer.from(text));
const sibling = (source: Uri, name: string) => Uri.joinPath(source, "..", name);

export class Draft {
  private declarations: string | undefined;

  private constructor(
    readonly source: Uri,
    readonly origin: Origin,
  ) {}

  static async create(storage: Uri, tool: Uri, { name, text, declarations, anchor }: OpenedCode): Promise<Draft> {
    const source = Uri.joinPath(storage, randomUUID().slice(0, 8), `${name.replace(/[^\w.-]/g, "_").slice(0, 80)}.ts`);
    const draft = new Draft(source, { tool: tool.toString(), anchor });
    await write(source, text);
    await Promise.all([
      write(sibling(source, "tsconfig.json"), JSON.stringify(TSCONFIG)),
      draft.declare(declarations),
      draft.remember(),
    ]);
    return draft;
  }

  static async restore(source: Uri): Promise<Draft> {
    return new Draft(
      source,
      JSON.parse(Buffer.from(await workspace.fs.readFile(sibling(source, "origin.json"))).toString()),
    );
  }

  async declare(declarations: string): Promise<void> {
    if (declarations === this.declarations) return;
    this.declarations = declarations;
    await write(sibling(this.source, "input.d.ts"), declarations);
  }

  remember(): Thenable<void> {
    return write(sibling(this.source, "origin.json"), JSON.stringify(this.origin));
  }

  /** Moves the anchor along with an edit of the tool. */
  track(start: number, length: number, inserted: number): void {
    const { offset } = this.origin.anchor;
    if (offset === undefined || start > offset) return;
    this.origin.anchor = {
      ...this.origin.anchor,
      offset: start + length <= offset ? offset + inserted - length : undefined,
    };
  }

  discard(): Thenable<void> {
    return workspace.fs.delete(Uri.joinPath(this.source, ".."), { recursive: true });
  }
}
