// Projects in memory, for tests of the core. The first file is the one at hand, and ▮ marks a cursor.
import { applyEdits, check, createProject, FileInProject, fixAll, lower, quickFixes } from "#core";
import { textOf } from "./tools.mjs";

const FOLDER = "/project";
const isFileMap = (input) => typeof input === "object" && Object.keys(input).some((name) => /\.jsonc?$/.test(name));

export const nameOf = (path) => path.slice(FOLDER.length + 1);

/** `input` is the content of `a.tool.json`, or the contents of files by their names. */
export function open(input) {
  const files = Object.entries(isFileMap(input) ? input : { "a.tool.json": input });
  const project = createProject(FOLDER);
  const documents = files.map(([name, content]) => lower(`${FOLDER}/${name}`, textOf(content).replace("▮", "")));
  for (const document of documents) project.set(document);
  for (const document of documents.slice(1)) project.dropTree(document.path);
  const [document] = documents;
  return {
    project,
    inProject: new FileInProject(document, project),
    text: document.syntax.text,
    cursor: textOf(files[0][1]).indexOf("▮"),
  };
}

/** Each finding as its code and the text that it covers. Hints are left out, unless `all` are asked for. */
export function findings(input, { all = false } = {}) {
  const { inProject, text } = open(input);
  return check(inProject)
    .filter(({ severity }) => all || severity !== "hint")
    .map(({ rule, span }) => `${rule.code} ${text.slice(span.start, span.end)}`);
}

export const messages = (input) => check(open(input).inProject).map(({ message }) => message);
export const severities = (input) => check(open(input).inProject).map(({ severity }) => severity);
export const fixed = (input) => fixAll(open(input).inProject).text;

/** The text that each quick fix of the file's first finding leaves, by the fix's title. */
export function fixes(input) {
  const { inProject, project, text } = open(input);
  const first = check(inProject).find(({ severity }) => severity !== "hint");
  const offered = quickFixes(inProject, first.span).filter(({ finding }) => finding.span.start === first.span.start);
  return Object.fromEntries(
    offered.map(({ fix }) => [fix.title, applyEdits(fix.path ? (project.text(fix.path) ?? "") : text, fix.edits)]),
  );
}
