import type { Document } from "../model/document";
import { kindOf } from "../model/file-names";
import type { Syntax } from "../syntax/parse";
import { parse } from "../syntax/parse";
import { reparse } from "../syntax/reparse";
import { snippetIn } from "../text/snippets";
import type { Format, Formats } from "./format";
import { Lowering } from "./lowering";
/** Parses and lowers a file. Giving its `previous` version saves work, and uses that version up. */
export function lowerText(formats: Formats, path: string, text: string, previous?: Document): Document {
  const parsed = previous ? reparse(previous.syntax, text) : parse(text);
  if (previous && parsed !== previous.syntax) useUp(previous);
  // The scraps of JSON in a pasted curl command or request are no tool.
  const syntax = parsed.errors.length > 0 && snippetIn(text) ? { ...parsed, root: undefined, remarks: [] } : parsed;
  return lowerSyntax(formats.of(path, syntax), path, syntax);
}

export function lowerSyntax(format: Format, path: string, syntax: Syntax): Document {
  const lowering = new Lowering(format);
  const { tools = [], agent, names } = syntax.root ? format.lower(syntax.root, lowering) : {};
  const { shape, dialect } = format;
  return { path, kind: kindOf(path), syntax, shape, dialect, tools, agent, names, findings: lowering.findings };
}

const USED_UP: PropertyDescriptor = {
  get() {
    throw new Error("This version of the file is used up: its tree has become the next version's.");
  },
};

/** Its nodes have moved, so whatever still reads them through it must fail, and not give wrong places. */
function useUp(document: Document): void {
  Object.defineProperty(document.syntax, "root", USED_UP);
  for (const part of ["tools", "agent", "names", "findings"]) Object.defineProperty(document, part, USED_UP);
}
