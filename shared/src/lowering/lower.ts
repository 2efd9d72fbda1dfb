import type { Document } from "../model/document";
import { kindOf } from "../model/file-names";
import { parse, type Syntax } from "../syntax/parse";
import { reparse } from "../syntax/reparse";
import { type ReadSource, readerOf } from "../syntax/sources";
import { snippetIn } from "../text/snippets";
import { withFiles } from "./file-references";
import type { Format, Formats } from "./format";
import { Lowering } from "./lowering";

export interface LowerOptions {
  /** The file's last version. Passing it saves work, but its tree is reused, so it must not be read afterwards. */
  readonly previous?: Document;
  /** Reads the files that the file names with `$file`. Without it, each of them is reported as missing. */
  readonly read?: ReadSource;
}

/** Parses and lowers a file. */
export function lowerText(formats: Formats, path: string, text: string, options: LowerOptions = {}): Document {
  const { previous, read = readerOf() } = options;
  const parsed = previous ? reparse(previous.syntax, text) : parse(text);
  // JSON inside a pasted curl command or request must not be checked as a tool.
  const json =
    parsed.errors.length > 0 && snippetIn(text) ? { ...parsed, root: undefined, irregularities: [] } : parsed;
  const format = formats.of(path, json);
  const syntax = withFiles(json, path, format.shape, read);
  if (previous && (parsed !== previous.syntax || syntax.fileNodes)) invalidate(previous);
  return lowerSyntax(format, path, syntax);
}

export function lowerSyntax(format: Format, path: string, syntax: Syntax): Document {
  const lowering = new Lowering(format);
  const { tools = [], agent, names } = syntax.root ? format.lower(syntax.root, lowering) : {};
  const { shape, dialect } = format;
  return { path, kind: kindOf(path), syntax, shape, dialect, tools, agent, names, findings: lowering.findings };
}

const INVALID: PropertyDescriptor = {
  get() {
    throw new Error("This version of the file is used up: its tree has become the next version's.");
  },
};

/** The old document's nodes have moved, so reading it must throw instead of giving wrong positions. */
function invalidate(document: Document): void {
  Object.defineProperty(document.syntax, "root", INVALID);
  for (const part of ["tools", "agent", "names", "findings"]) Object.defineProperty(document, part, INVALID);
}
