// Puts the text of each `{ "$file": … }` in its place before lowering starts, so that all else sees a plain string.
import type { RuleInfo } from "../model/finding";
import { concrete, type FileShape, type Shape, shapeAt } from "../model/shape";
import { pathNodeOf } from "../syntax/file-strings";
import { eachNode, field, type Node, type Span, spanOf } from "../syntax/node";
import type { Syntax } from "../syntax/parse";
import {
  FILE_KEY,
  type FileFault,
  type FileText,
  offsetOfSource,
  plainTextOf,
  type ReadSource,
  type Source,
} from "../syntax/sources";
import { pathFrom } from "../text/paths";
import { listOf, tick } from "../text/words";

export const missingFile: RuleInfo = {
  code: "missing-file",
  severity: "error",
  explanation:
    "A `$file`, or an import in code that has a file of its own, names a file that is missing, cannot be read, or lies outside the project. The path is relative to the file that it is written in.",
  example: () => {
    const agent = '{ "name": "Front desk", "prompt": { "$file": "./front-desk.md" } }';
    return { file: "a.agent.json", wrong: agent, right: agent, besideRight: { "front-desk.md": "Be brief." } };
  },
};

/** What a `$file` at a node's place may name. Undefined where none may stand. */
export function fileShapeAt(rootShape: Shape, node: Node): FileShape | undefined {
  const shape = shapeAt(rootShape, node);
  const known = shape && concrete(shape, undefined);
  return known?.type === "string" ? known.file : undefined;
}

const failed = (kind: FileFault["kind"], span: Span, message: string): FileText => ({
  value: "",
  pieces: [],
  faults: [{ kind, ...spanOf(span), message }],
});

/** Reads the files of one JSON file, and gives each its range of offsets. */
class Resolver {
  readonly sources: Source[] = [];

  constructor(
    private readonly path: string,
    private readonly read: ReadSource,
  ) {}

  private readonly open = (asked: string) => {
    const { text, problem, path = asked } = this.read(asked);
    const offset = offsetOfSource(this.sources.length);
    this.sources.push({ asked, path, text, problem });
    return text === undefined ? { problem: problem ?? "it cannot be read" } : { path, text, offset };
  };

  textOf(node: Node, { endings, compose }: FileShape): FileText {
    const pathNode = pathNodeOf(node);
    const other = node.children.find(({ key }) => key?.value !== FILE_KEY)?.key;
    if (other) return failed("invalid", other, `${tick(FILE_KEY)} must stand alone. Remove ${tick(other.value)}.`);
    if (!pathNode || !endings.some((ending) => pathNode.value.toLowerCase().endsWith(ending)))
      return failed(
        "invalid",
        pathNode ?? node,
        `${tick(FILE_KEY)} must be the path of a ${listOf(endings, "or")} file.`,
      );

    const entry = /^\/|^[a-z]+:|\\/i.test(pathNode.value)
      ? { problem: "a path must be relative to this file, and written with `/`" }
      : this.open(pathFrom(this.path, pathNode.value));
    if ("problem" in entry)
      return failed("missing", pathNode, `${tick(pathNode.value)} cannot be used: ${entry.problem}.`);
    return compose?.(entry, this.open) ?? plainTextOf(entry);
  }
}

/** Makes a node the string that it stands for or, with no text, the object that is written. */
function setText(node: Node, file: FileText | undefined): void {
  const value = file?.pieces.length ? file.value : undefined;
  const isSame = value === node.value && file?.faults.length === 0 && node.file?.faults.length === 0;
  Object.assign(node, { type: value === undefined ? "object" : "string", value, file });
  for (let outer: Node | undefined = node; outer && !isSame; outer = outer.parent) outer.memo = undefined;
}

/** The syntax with the text of its files in place. Its tree is changed in place, as by an edit. */
export function withFiles(syntax: Syntax, path: string, shape: Shape, read: ReadSource): Syntax {
  // A search that starts with the rare `$` is many times faster than one that starts with a quote.
  if (!syntax.root || !syntax.text.includes(`${FILE_KEY}"`)) return syntax;
  const resolver = new Resolver(path, read);
  const fileNodes: Node[] = [];
  eachNode(syntax.root, (node) => {
    const fileShape = node.file || field(node, FILE_KEY) ? fileShapeAt(shape, node) : undefined;
    if (fileShape) fileNodes.push(node);
    if (fileShape || node.file) setText(node, fileShape && resolver.textOf(node, fileShape));
  });
  return fileNodes.length > 0 ? { ...syntax, fileNodes, sources: resolver.sources } : syntax;
}
