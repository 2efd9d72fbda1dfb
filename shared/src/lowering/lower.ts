import { formatOf, TOOL_FORMATS } from "../dialects";
import type { Format } from "../model/dialect";
import type { Document } from "../model/document";
import { alternatives, object } from "../model/shape";
import { kindOf } from "../project/file-names";
import { SETTINGS } from "../project/settings";
import { unknownDocument, unknownDocumentAt } from "../rules/structure";
import { scenarioFormat } from "../run/scenario-format";
import { parse, type Syntax } from "../syntax/parse";
import { reparse } from "../syntax/reparse";
import { Lowering } from "./lowering";

/** A file that has just been begun is offered the fields that would say what it is. */
const FIRST_FIELDS = TOOL_FORMATS.filter(({ kind }) => kind === "tool").flatMap(({ shape, marks }) =>
  alternatives(shape)
    .flatMap((each) => (each.type === "object" ? [...each.fields] : []))
    .filter(([name]) => [...marks, "name", "description"].includes(name)),
);

const UNKNOWN: Format = {
  shape: object("a tool", Object.fromEntries(FIRST_FIELDS)),
  lower(root, lowering) {
    lowering.report(unknownDocument, unknownDocumentAt(root, TOOL_FORMATS));
    return { tools: [] };
  },
};

/** Parses and lowers a file. Giving its `previous` version saves work, and uses that version up. */
export function lower(path: string, text: string, previous?: Document): Document {
  return lowerSyntax(path, previous ? reparse(previous.syntax, text) : parse(text));
}

export function lowerSyntax(path: string, syntax: Syntax, format = formatFor(path, syntax)): Document {
  const lowering = new Lowering(format);
  const { tools = [], agent, names } = syntax.root ? format.lower(syntax.root, lowering) : {};
  const { shape, dialect } = format;
  return { path, kind: kindOf(path), syntax, shape, dialect, tools, agent, names, findings: lowering.findings };
}

function formatFor(path: string, { root }: Syntax): Format {
  const kind = kindOf(path);
  if (kind === "settings") return SETTINGS;
  if (kind === "scenarios") return scenarioFormat(undefined);
  return (root && formatOf(root, kind)) ?? UNKNOWN;
}
