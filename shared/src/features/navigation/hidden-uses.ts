// A rename is whole or refused. This looks for the places that may use a key, and that the rename would not reach.

import { entry } from "../../collections";
import { DIALECTS } from "../../dialects";
import { ARGUMENTS } from "../../model/dialect";
import { type Document, eachStep, type Name, readsOf, type Step, type Template, type Tool } from "../../model/document";
import { kindOf } from "../../model/file-names";
import { nameSpan, readSpan } from "../../model/spans";
import type { FileInProject } from "../../project/file-in-project";
import { schemaMentions } from "../../project/schema-mentions";
import { occurrencesIn } from "../../project/summary";
import { doubtfulIn } from "../../scenarios/format/mentions";
import { fullText } from "../../syntax/file-strings";
import type { Node, Span, StringNode } from "../../syntax/node";
import { sourceSpan, stringsIn } from "../../syntax/strings";
import { nearest } from "../../text/spelling";
import { tick } from "../../text/words";
import { documentWithCalls } from "./calls";
import { isCalled, isLocal, type Key, type KeyFinder } from "./keys";
import { coverageByShape, hidingMistake, placeIn, unreadableFile } from "./refusals";

type PossibleUse = readonly [where: Span, what: string];

const startsIn = (inner: Span, outer: Span) => outer.start <= inner.start && inner.start < outer.end;

/** `root.`, `root?.`, `root["` and the like, at the end of a text. */
const OWNER = /(\w+)\s*(?:\??\.|\[)+\s*["'`]?$/;

/** Searches one file. */
class FileSearch {
  /** The offsets at which the key's name is a known use of a key, of any root. */
  private readonly understood: Set<number>;

  constructor(
    private readonly document: Document,
    private readonly key: Key,
    private readonly newName: string,
  ) {
    this.understood = new Set(occurrencesIn(document, () => true, key.key).map(({ start }) => start));
  }

  private get mayUse(): string {
    return `may use ${tick(this.key.key)}`;
  }

  /** Where the key's name is a whole word in a string, leaving out the known uses. */
  private wordsIn(node: StringNode): Span[] {
    const { key } = this.key;
    const found: Span[] = [];
    for (let start = node.value.indexOf(key); key && start >= 0; start = node.value.indexOf(key, start + 1)) {
      const word = { start, end: start + key.length };
      const isWhole = !/\w/.test(node.value.charAt(start - 1) + node.value.charAt(word.end));
      if (isWhole && !this.understood.has(sourceSpan(node, word).start)) found.push(word);
    }
    return found;
  }

  /** Whether a word is part of a failed attempt to read the key, such as a malformed token. */
  private isFailedRead({ value }: StringNode, word: Span, template: Template | undefined): boolean {
    const { name } = this.key.root;
    const read = template?.reads.find((each) => startsIn(word, each));
    if (read) return !read.known;
    if (template?.inert.some((each) => each.root === name && startsIn(word, each))) return true;
    const miss = template?.misses.find((each) => startsIn(word, each));
    if (!miss) return OWNER.exec(value.slice(Math.max(0, word.start - 40), word.start))?.[1] === name;
    const before = value.slice(miss.start, word.start).replace(/\W/g, "");
    return before === name || nearest(before, [name]).length > 0;
  }

  /** Whether a string that is not understood could declare, write or read the key. */
  private couldBeKey(node: StringNode, words: readonly Span[]): boolean {
    const { root } = this.key;
    if (node.value.includes(root.name)) return true;
    const isKey = node.parent?.key === node;
    const endsIt = words.some(
      ({ start, end }) => end === node.value.length && /^\.?$/.test(node.value.charAt(start - 1)),
    );
    return endsIt && (isLocal(root) || (!isKey && fullText(this.document.syntax).includes(root.name)));
  }

  /** The possible uses in the file's strings. `counts` says whether the key can be seen from a node. */
  *inStrings(counts: (node: Node) => boolean): Generator<PossibleUse> {
    const { syntax, tools, dialect, kind } = this.document;
    const templates = new Map<Node, Template>();
    const unsureWriters: Step[] = [];
    for (const tool of tools)
      eachStep(tool.steps, (step) => {
        for (const template of step.templates) templates.set(template.node, template);
        if (step.writesAnything) unsureWriters.push(step);
      });
    const guidance = new Set(tools.flatMap((tool) => tool.guidance?.() ?? []));

    for (const node of stringsIn(syntax.root)) {
      const words = this.wordsIn(node);
      const template = templates.get(node);
      if (!words[0] || (guidance.has(node) && !template) || !counts(node)) continue;
      const coverage = coverageByShape(this.document, node);
      if (coverage === "hidden") continue;
      const failedRead = kind !== "scenarios" && words.find((word) => this.isFailedRead(node, word, template));
      const isWritten =
        node.value.split(".").at(-1) === this.key.key && unsureWriters.some((step) => startsIn(node, step.node));
      if (failedRead && dialect && coverage === "read")
        yield [sourceSpan(node, failedRead), `${this.mayUse} in a way that tooldef cannot follow`];
      else if (failedRead || isWritten || (coverage === "unread" && this.couldBeKey(node, words)))
        yield [sourceSpan(node, words[0]), `${this.mayUse} in a part that tooldef does not understand`];
    }
  }

  *inTool(tool: Tool): Generator<PossibleUse> {
    const { root, key } = this.key;
    const steps: Step[] = [];
    eachStep(tool.steps, (step) => steps.push(step));
    // Code gets only the secrets that its tool spells out.
    const mayGet = !root.secret || stringsIn(tool.node).some(({ value }) => value.includes(key));
    for (const step of steps) {
      const { code, readsAll } = step;
      const readsKey = () => readsOf(step).some((read) => read.root === root.name && read.path[0] === key);
      const [ownKey] = code?.callsItself && readsKey() ? this.wordsIn(code.node) : [];
      if (code && ownKey)
        yield [sourceSpan(code.node, ownKey), `has a handler that calls itself, and may pass ${tick(key)} to itself`];
      if (!code || !readsAll?.includes(root.name) || !mayGet) continue;
      const computed = code.computed.find((each) => each.root === root.name);
      const [badImport] = code.node.file?.faults ?? [];
      if (badImport)
        yield [badImport, `has an error that keeps the code from being joined, and that code ${this.mayUse}`];
      else if (!code.parses) yield [code.node, `has code with a syntax error, which ${this.mayUse}`];
      else if (computed)
        yield [
          sourceSpan(code.node, computed),
          `has code that computes a key of ${tick(root.name)}, and so ${this.mayUse}`,
        ];
      else yield [code.node, `has code that passes all of ${tick(root.name)} on, and so ${this.mayUse}`];
    }
    if (!isLocal(root)) return;

    const declared = [...(tool.declared.get(root.name)?.names.keys() ?? [])];
    const known = new Set([...declared, ...steps.flatMap(({ writes }) => writes.map((write) => write.key))]);
    for (const read of known.has(key) ? steps.flatMap(readsOf) : []) {
      const [other] = read.path;
      if (read.root !== root.name || other === undefined || known.has(other) || other === this.newName) continue;
      if (!read.assigned && nearest(other, [key]).length > 0)
        yield [readSpan(read), `reads ${tick(other)}, which may be a misspelling of ${tick(key)}`];
    }
    for (const each of root.name === ARGUMENTS && tool.schema ? schemaMentions(tool.schema.root).obstacles : [])
      if ((each.key ?? key) === key) yield [each.node, `has a schema that ${each.reason}`];
  }

  /**
   * The possible uses in a scenario file. `reaches` says whether the key can be seen from the tool that a name is
   * about.
   */
  *inScenarios(toolText: string, reaches: (tool: Name["tool"]) => boolean): Generator<PossibleUse> {
    const { syntax } = this.document;
    const names = this.document.names?.() ?? [];
    const { root, key } = this.key;
    const isStore = root.reach === "run" || (root.reach === "project" && !root.secret);
    for (const name of syntax.root ? doubtfulIn(syntax.root, toolText, DIALECTS) : []) {
      if (name.key !== key || !(name.root === undefined ? isStore : isCalled(root, name.root))) continue;
      const span = nameSpan({ ...name, root: root.name });
      if (reaches(name.tool) && !this.understood.has(span.start)) yield [span, `expects a text that ${this.mayUse}`];
    }
    const verdicts = new Map<Node, Set<boolean>>();
    for (const name of names.filter((each) => each.key === key && isCalled(root, each.root)))
      if (entry(verdicts, name.node, () => new Set()).add(reaches(name.tool)).size > 1)
        yield [name.node, `gives ${tick(key)} to another tool as well`];
  }
}

/** Whether another file must be parsed and searched. Most files have the key's name only at known uses. */
function mayHide(file: FileInProject, path: string, { root, key }: Key): boolean {
  const [summary, text] = [file.project.summary(path), file.fullTextAt(path)];
  if (!summary || text === undefined) return false;
  const spellings = text.split(key).length - 1;
  if (summary.passesOn || spellings === 0) return summary.passesOn;
  if (isLocal(root) || kindOf(path) === "scenarios" || file.project.sourcesOf(path).length > 0) return true;
  const understood = summary.occurrences.filter((each) => each.key === key && text.startsWith(key, each.start));
  return new Set(understood.map(({ start }) => start)).size < spellings;
}

/** The reason not to rename a key, if a use of it may hide somewhere. */
export function hiddenUse(file: FileInProject, finder: KeyFinder, key: Key, newName: string): string | undefined {
  const { project } = file;
  const near = isLocal(key.root) && key.owner ? project.scenarioPathsOf(key.owner.path) : undefined;
  const paths = finder.filesOf(key);
  const obstacle = unreadableFile(file, key.key, near) ?? hidingMistake(file, key.key, paths);
  if (obstacle) return obstacle;

  const reaches = finder.mayReach(key);
  for (const path of paths) {
    const isAtHand = path === file.document.path;
    if (!isAtHand && !mayHide(file, path, key)) continue;
    const document = documentWithCalls(file, path);
    if (!document || (document.dialect ?? key.dialect) !== key.dialect) continue;
    const search = new FileSearch(document, key, newName);
    const tools = document.tools.filter((_, owner) => reaches(finder.ownerOf({ path, owner })));
    const reachesTool = (owner: Name["tool"]) => reaches(finder.ownerOf({ path, owner }));
    const counts = (node: Node) => {
      const tool = document.tools.find((each) => startsIn(node, each.node));
      return tool ? tools.includes(tool) : document.kind === "scenarios" ? reachesTool(undefined) : !isLocal(key.root);
    };
    const toolPath = document.kind === "scenarios" ? project.toolPathOf(path) : undefined;
    const toolText = toolPath === undefined ? undefined : project.fullText(toolPath);
    const searches = [
      ...tools.map((tool) => search.inTool(tool)),
      search.inStrings(counts),
      ...(toolText === undefined ? [] : [search.inScenarios(toolText, reachesTool)]),
    ];
    for (const uses of searches)
      for (const [where, what] of uses)
        return `${placeIn(file, path, where)} ${what}. Change that first, or rename by hand.`;
  }
  return undefined;
}
