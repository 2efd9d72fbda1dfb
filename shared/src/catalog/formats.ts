// Chooses a file's format, among those of all platforms.

import { once } from "../collections";
import { DIALECTS, platformOf, TOOL_FORMATS } from "../dialects";
import type { Format, ToolFormat } from "../lowering/format";
import { lowerSyntax, lowerText } from "../lowering/lower";
import { unknownDocument, unknownDocumentAt } from "../lowering/structure";
import type { Document } from "../model/document";
import { type FileKind, kindOf } from "../model/file-names";
import { alternatives, childShape, concrete, object, type Shape } from "../model/shape";
import { Project, type ProjectFormats, type ProjectOptions } from "../project/project";
import { settingsFormat } from "../project/settings-format";
import { scenarioFormat } from "../scenarios/format/scenario-format";
import { field, isObject, membersOf, type Node } from "../syntax/node";
import { oversized } from "../syntax/parse";
import { lookalikeOf } from "./lookalikes";
import { RULES } from "./rules";

/** The fields that are offered in an empty file: those that decide its format. */
const FIRST_FIELDS = TOOL_FORMATS.filter(({ kind }) => kind === "tool").flatMap(({ shape, marks }) =>
  alternatives(shape)
    .flatMap((each) => (each.type === "object" ? [...each.fields] : []))
    .filter(([name]) => [...marks, "name", "description"].includes(name)),
);

const ANY_TOOL = object("a tool", Object.fromEntries(FIRST_FIELDS));

/** The format of a file that tooldef does not recognise. `shape` has the fields that completion offers in it. */
const unknown = (shape: Shape, lookalike?: string): Format => ({
  shape,
  lower(root, lowering) {
    lowering.report(unknownDocument, unknownDocumentAt(root, TOOL_FORMATS, lookalike));
    return { tools: [] };
  },
});
const UNKNOWN = unknown(ANY_TOOL);

const OWN_MARKS = TOOL_FORMATS.flatMap(({ marks, commonMarks }) =>
  marks.filter((mark) => !commonMarks?.includes(mark)),
);

function hasFieldOf(shape: Shape, root: Node): boolean {
  const fitting = concrete(shape, root);
  return membersOf(root).some(({ key }) => childShape(fitting, key.value));
}

function formatOfTools(root: Node, kind: FileKind): Format {
  const lookalike = lookalikeOf(root, OWN_MARKS);
  if (lookalike) return unknown(ANY_TOOL, lookalike);
  const format = toolFormatOf(root, kind);
  return format && format.kind !== "tool" && !hasFieldOf(format.shape, root)
    ? unknown(format.shape)
    : (format ?? UNKNOWN);
}

function toolFormatOf(root: Node, kind: FileKind): ToolFormat | undefined {
  if ((kind === "agent" || kind === "task") && isObject(root))
    return TOOL_FORMATS.find((format) => format.kind === kind);
  const marked = TOOL_FORMATS.find(({ marks }) => marks.some((mark) => field(root, mark)));
  return marked?.kind === "tool" ? marked : (TOOL_FORMATS.find(({ claims }) => claims?.(root, kind)) ?? marked);
}

export const settings = once(() => settingsFormat([...RULES.values()], DIALECTS));

const FORMATS: ProjectFormats = {
  of(path, { root }) {
    const kind = kindOf(path);
    if (kind === "settings") return settings();
    if (kind === "scenarios") return scenarioFormat(DIALECTS);
    return root ? formatOfTools(root, kind) : UNKNOWN;
  },
  ofScenariosFor(subject, surroundings) {
    const { agent, dialect, kind, path } = subject;
    const calls = agent && dialect && kind !== "task" ? platformOf(dialect).calls : undefined;
    return scenarioFormat(DIALECTS, subject, calls?.outlinerFor(surroundings, path));
  },
};

export const createProject = (folder: string, options?: ProjectOptions): Project =>
  new Project(folder, FORMATS, options);

/** Parses and lowers a file by itself. One that may have a `$file` needs `Project.lower`, which reads that file too. */
export const lower = (path: string, text: string, previous?: Document): Document =>
  lowerText(FORMATS, path, text, { previous });

/** The document for a file that is too large to be read. */
export const lowerOversized = (path: string): Document => lowerSyntax(UNKNOWN, path, oversized());
