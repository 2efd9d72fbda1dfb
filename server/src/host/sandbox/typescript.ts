import type { Node } from "@babel/types";
import { transform } from "sucrase";
import { SOURCE_FILE } from "./errors";
import { withLineMarks } from "./line-marks";
import { nodesOf } from "./nodes";

/** The source has something that the platform runs, and the sandbox cannot. The message names it. */
export class Unsupported extends Error {}

/** Sucrase cannot parse `with`, drops a namespace whole, and buries `"use strict"`. Most sources have none of them. */
const MAY_MISLEAD = /\bwith\s*[(/]|\b(?:namespace|module)\s+\S|use strict/;
/** Stands for `with` while Sucrase runs. `while` has the same grammar, and Sucrase leaves it alone. */
const WITH_IN_DISGUISE = "while/*with*/";

const TYPES_ONLY = /^TS(?:TypeAlias|Interface|Module)Declaration$/;

function isValue(statement: Node): boolean {
  const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
  return Boolean(node && !TYPES_ONLY.test(node.type) && !("declare" in node && node.declare));
}

function refuseNamespaces(nodes: readonly Node[]): void {
  const ambient = nodes.filter((node) => node.type === "TSModuleDeclaration" && node.declare);
  const isAmbient = (node: Node) =>
    ambient.some(({ start, end }) => Number(start) <= Number(node.start) && Number(node.end) <= Number(end));
  if (nodes.some((node) => node.type === "TSModuleBlock" && node.body.some(isValue) && !isAmbient(node)))
    throw new Unsupported("a `namespace` with values");
}

function withoutTypes(source: string): string {
  try {
    return transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    const stack = loc ? `at ${SOURCE_FILE}:${loc.line}` : "";
    throw Object.assign(new SyntaxError(`the code does not parse: ${message.replace(/ \(\d+:\d+\)$/, "")}`), { stack });
  }
}

function compile(source: string): string {
  const nodes = MAY_MISLEAD.test(source)
    ? nodesOf(source, { sourceType: "module", strictMode: false, plugins: ["typescript"] })
    : [];
  refuseNamespaces(nodes);
  const withs = new Set(nodes.flatMap(({ type, start }) => (type === "WithStatement" ? [start] : [])));
  const disguised = source.replace(/with/g, (word, at) => (withs.has(at) ? WITH_IN_DISGUISE : word));
  const script = withoutTypes(disguised).replaceAll(WITH_IN_DISGUISE, "with");
  const [program] = nodes;
  const isStrict = program?.type === "Program" && program.directives.some(({ value }) => value.value === "use strict");
  return isStrict ? script : script.replace(/^"use strict";/, "");
}

/** Scenarios and the search run the same sources many times. The core's `remembering` would bring the core into the worker. */
const recent = new Map<string, string>();
const MOST_RECENT = 256;

/** A module as a script, with its types gone and each line where it was. It is strict only if it says so. */
export function scriptOf(source: string): string {
  const script = recent.get(source) ?? withLineMarks(compile(source));
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(source, script);
  return script;
}
