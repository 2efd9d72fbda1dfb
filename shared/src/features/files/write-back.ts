// A pull works on a file with its text in place. This puts each `$file` back, and a changed text into its own files.
import { diffLines } from "diff";
import { groupBy } from "../../collections";
import type { Document } from "../../model/document";
import type { Project } from "../../project/project";
import { changesByFile, usesOfSource } from "../../project/sources";
import type { Refusal } from "../../protocol/common";
import { applyEdits, changedPart, type Edit, replace } from "../../syntax/edits";
import { pathNodeOf } from "../../syntax/file-strings";
import { lineEndOf } from "../../syntax/lines";
import { isString, type Node, type StringNode } from "../../syntax/node";
import { type Piece, type ReadSource, spanInSource } from "../../syntax/sources";
import { relativeTo } from "../../text/paths";
import { movableStrings } from "./extract";

/** Beyond this many changed lines, the change counts as one stretch. */
const MOST_CHANGED_LINES = 2000;

export interface SourceWrite {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface WrittenBack {
  /** The JSON file's new text. */
  readonly text: string;
  /** The files of code and prompts that change with it. */
  readonly sources: readonly SourceWrite[];
}

const pointerOf = (node: Node): string =>
  node.parent ? `${pointerOf(node.parent)}/${node.key?.value ?? node.parent.children.indexOf(node)}` : "";

/** How likely it is that `fresh` is the new version of `old`. Zero if there is no sign of that. */
function likeness(old: StringNode, fresh: StringNode): number {
  if (old.key?.value !== fresh.key?.value) return 0;
  const linesOf = ({ value }: StringNode) => new Set(value.split("\n").map((line) => line.trim()));
  const [before, after] = [linesOf(old), linesOf(fresh)];
  const shared = [...before].filter((line) => after.has(line)).length / Math.max(before.size, after.size);
  const isInPlace = pointerOf(old) === pointerOf(fresh);
  return (old.value === fresh.value ? 2 : shared > 0.5 || isInPlace ? shared : 0) + (isInPlace ? 0.25 : 0);
}

/** Pairs each old string with its new version. Operations may have moved, come and gone. */
function pair(olds: readonly StringNode[], freshes: readonly StringNode[]): [StringNode, StringNode][] {
  const candidates = olds.flatMap((old) => freshes.map((fresh) => ({ old, fresh, score: likeness(old, fresh) })));
  const taken = new Set<StringNode>();
  return candidates
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ old, fresh }) => !taken.has(old) && !taken.has(fresh) && taken.add(old).add(fresh))
    .map(({ old, fresh }) => [old, fresh]);
}

/** The smallest edits of each run of changed lines. */
function differences(before: string, after: string): Edit[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [changedPart(before, after)];
  const hunks: Edit[] = [];
  let at = 0;
  for (const { value, added, removed } of parts) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, text: "" });
    const hunk = hunks.at(-1) as Edit;
    if (added) hunk.text += value;
    else at += value.length;
    if (removed) hunk.end = at;
  }
  return hunks.map((hunk) => {
    const { start, end, text } = changedPart(before.slice(hunk.start, hunk.end), hunk.text);
    return { start: hunk.start + start, end: hunk.start + end, text };
  });
}

/** An edit of the joined text as an edit of one source. Undefined if it touches text that joining added or left out. */
function inSource(pieces: readonly Piece[], edit: Edit): Edit | undefined {
  if (edit.start === edit.end) {
    // Between two pieces, new lines go before what was left out, such as an `export`, and other text goes after it.
    const around = pieces.filter(({ start, end }) => start <= edit.start && edit.start <= end);
    const piece = edit.text.endsWith("\n") ? around[0] : around.at(-1);
    return piece && replace(spanInSource([piece], edit), edit.text);
  }
  const touched = pieces.filter(({ start, end }) => start < edit.end && edit.start < end);
  const isUnbroken = touched.every((piece, index) => index === 0 || touched[index - 1]?.to === piece.from);
  const isCovered = (touched[0]?.start ?? Infinity) <= edit.start && edit.end <= (touched.at(-1)?.end ?? 0);
  return isUnbroken && isCovered ? replace(spanInSource(pieces, edit), edit.text) : undefined;
}

/** A last line break does not count, so a file that had none needs a second once its text ends in one. */
function withEdits(before: string, edits: readonly Edit[]): string {
  const after = applyEdits(before, edits);
  return !/[\r\n]$/.test(before) && /[\r\n]$/.test(after) ? after + lineEndOf(before) : after;
}

/**
 * `text` is a new version of `document`, in which some `$file` may have given way to a string. Gives the text with
 * those put back, and the writes that make their files hold the new strings. Refuses if a change cannot be placed.
 */
export function writeBack(project: Project, document: Document, text: string): WrittenBack | Refusal {
  const { path, syntax } = document;
  if (!syntax.fileNodes) return { text, sources: [] };
  const fresh = project.lower(path, text);
  const kept = groupBy(fresh.syntax.fileNodes ?? [], (node) => pathNodeOf(node)?.value ?? "");
  const gone = syntax.fileNodes.filter(isString).filter((node) => !kept.get(pathNodeOf(node)?.value ?? "")?.pop());
  const nodesOf = (each: Document) => movableStrings(each).map(({ node }) => node);
  const pairs = pair([...gone, ...nodesOf(document)], nodesOf(fresh)).filter(([old]) => old.file);

  const edits: Edit[] = [];
  const cannot = (node: Node) => ({
    refusal: `the change to ${pathNodeOf(node)?.value} cannot be written into the files that its text comes from`,
  });
  for (const [old, { value }] of pairs) {
    const placed = differences(old.value, value).map((edit) => inSource(old.file?.pieces ?? [], edit));
    if (!placed.every((edit) => edit !== undefined)) return cannot(old);
    edits.push(...placed);
  }

  const sources: SourceWrite[] = [];
  const lookup = { document, sourcesAt: () => syntax.sources };
  for (const change of edits.length > 0 ? changesByFile(lookup, [{ edits }]) : []) {
    const uses = usesOfSource(project, change.path);
    const other = uses.find(({ user }) => user !== path) ?? uses[1];
    const name = (each: string) => relativeTo(project.folder, each);
    if (other)
      return {
        refusal: `the change is in ${name(change.path)}, which is shared with ${other.user === path ? "another part of this file" : name(other.user)}`,
      };
    const before = syntax.sources?.find((source) => source.path === change.path)?.text ?? "";
    sources.push({ path: change.path, before, after: withEdits(before, change.edits) });
  }

  const restored = applyEdits(
    text,
    pairs.map(([old, node]) => replace(node, syntax.text.slice(old.start, old.end))),
  );
  const read: ReadSource = (asked) => {
    const source = project.readSource(asked);
    const written = sources.find((each) => each.path === (source.path ?? asked));
    return written ? { path: written.path, text: written.after } : source;
  };
  // The proof: read back, the files give exactly the new strings.
  const { fileNodes = [] } = project.lower(path, restored, { read }).syntax;
  const texts = new Map(fileNodes.map((node) => [pointerOf(node), node.file?.faults.length ? undefined : node.value]));
  const wrong = pairs.find(([, node]) => texts.get(pointerOf(node)) !== node.value);
  return wrong ? cannot(wrong[0]) : { text: restored, sources };
}
