// Changes to the project's files. They are collected first, so that a file of many tools is written and parsed once.
import {
  applyEdits,
  type Copy,
  type Edit,
  editOf,
  entry,
  type Fields,
  indentOf,
  isRefusal,
  lineEndOf,
  newFileText,
  valueIn,
  writeBack,
} from "#core";
import type { Target } from "../../target";
import { type Local, nodeOf } from "../survey/checkout";
import type { Paired } from "../survey/item";
import type { Translation } from "../survey/translation";

export interface FileChange {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  /** Throws a `FileError` if the file cannot be written, or has changed since it was read. */
  write(): void;
}

export class FileEdits {
  private readonly files = new Map<Target, { indent: string; lineEnd: string; edits: Edit[] }>();

  private editsOf(file: Target) {
    return entry(this.files, file, () => ({ indent: indentOf(file.text), lineEnd: lineEndOf(file.text), edits: [] }));
  }

  /** Makes `local` into what `change` gives for it as it is now. Returns whether that changes anything. */
  add(local: Local, change: (current: Copy) => Copy): boolean {
    const { resource, file } = local;
    const node = nodeOf(local);
    const { edits, ...layout } = this.editsOf(file);
    const current = resource.copyOf(valueIn(node));
    const edit = editOf(resource, { text: file.text, node, ...layout }, current, change(current));
    const isChange = edit.text !== file.text.slice(edit.start, edit.end);
    if (isChange) edits.push(edit);
    return isChange;
  }

  /** Replaces a whole file, which is too broken to be edited. */
  replace({ resource, file }: Local, wanted: Copy): void {
    this.editsOf(file).edits.push({ start: 0, end: file.text.length, text: newFileText(resource, wanted) });
  }

  /**
   * The writes that make the edits. A changed code or prompt goes into the file that it came from. Where it cannot,
   * `refusal` says why, and the writes put the text into the JSON, in place of its `$file`.
   */
  result(): { changes: FileChange[]; refusal?: string } {
    const changes: FileChange[] = [];
    let refusal: string | undefined;
    for (const [file, { edits }] of this.files) {
      if (edits.length === 0) continue;
      const inline = applyEdits(file.text, edits);
      const placed = writeBack(file.project, file.document, inline);
      if (isRefusal(placed)) refusal = placed.refusal;
      const { text: after, sources } = isRefusal(placed) ? { text: inline, sources: [] } : placed;
      for (const source of sources) changes.push({ ...source, write: () => file.writeSource(source) });
      if (after !== file.text)
        changes.push({ path: file.path, before: file.text, after, write: () => file.write(after) });
    }
    return { changes, refusal };
  }
}

/** The files as they would be if each item meant what `contentOf` gives. */
export function filesWith(translation: Translation, items: readonly Paired[], contentOf: (item: Paired) => Fields) {
  const edits = new FileEdits();
  for (const item of items) {
    const { local } = item;
    edits.add(local, ({ id }) => ({
      id,
      content: translation.incoming(local.resource, contentOf(item), local),
    }));
  }
  return edits.result().changes;
}
