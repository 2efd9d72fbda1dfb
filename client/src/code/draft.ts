// A code operation's source as a small TypeScript project in the extension's storage.
// VS Code's TypeScript support is at full strength only on real files.
import { randomUUID } from "node:crypto";
import { Uri, workspace } from "vscode";
import type { OpenedCode } from "#protocol";
import { exists } from "../edits";
import { COMPILER_OPTIONS } from "./compiler-options";
import { DRAFTS_FOLDER, type Origin, restored } from "./origin";

const write = (uri: Uri, text: string) => workspace.fs.writeFile(uri, Buffer.from(text));
const read = async (uri: Uri) => Buffer.from(await workspace.fs.readFile(uri)).toString();
const sibling = (source: Uri, name: string) => Uri.joinPath(source, "..", name);

export class Draft {
  private declarations: string | undefined;

  private constructor(
    readonly source: Uri,
    /** The operation that the draft came from. Undefined if that record is lost. */
    public origin: Origin | undefined,
    /** Saved text that did not reach the tool, so that this is the only copy. */
    public stranded: string | undefined,
    /** The draft's text at the last save that the extension heard of. */
    public saved: string | undefined,
  ) {}

  static async create(storage: Uri, tool: Uri, { name, text, declarations, anchor }: OpenedCode): Promise<Draft> {
    const folder = Uri.joinPath(Uri.file(storage.fsPath), DRAFTS_FOLDER, randomUUID().slice(0, 8));
    const source = Uri.joinPath(folder, `${name.replace(/[^\w.-]/g, "_").slice(0, 80)}.ts`);
    const draft = new Draft(source, { tool: tool.toString(), anchor }, undefined, text);
    await write(source, text);
    await Promise.all([draft.declare(declarations), draft.remember()]);
    return draft;
  }

  /**
   * A draft that another window made, or this one before it was reloaded. `missed` is text that was saved while the
   * extension was not running, as it is not in a window's first seconds.
   */
  static async restore(source: Uri): Promise<{ draft: Draft; missed: string | undefined }> {
    const kept = await read(sibling(source, "origin.json"))
      .then(JSON.parse)
      .catch(() => undefined);
    const origin = restored(kept);
    const text = await read(source).catch(() => undefined);
    const draft = new Draft(source, origin, !origin || kept.stranded ? text : undefined, kept?.saved);
    return { draft, missed: draft.saved === undefined || text === draft.saved ? undefined : text };
  }

  async declare(declarations: string): Promise<void> {
    if (declarations === this.declarations) return;
    this.declarations = declarations;
    await write(sibling(this.source, "tsconfig.json"), JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
    await write(sibling(this.source, "input.d.ts"), declarations);
  }

  /** Keeps the origin beside the source, where any window finds it. */
  async remember(): Promise<void> {
    const kept = { ...this.origin, stranded: this.stranded !== undefined, saved: this.saved };
    if (this.origin) await write(sibling(this.source, "origin.json"), JSON.stringify(kept));
  }

  async discard(): Promise<void> {
    const folder = Uri.joinPath(this.source, "..");
    // Another window that had it open may have done so.
    if (await exists(folder)) await workspace.fs.delete(folder, { recursive: true });
  }
}
