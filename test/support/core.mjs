// Projects in memory, for tests of the core. The first file is the one at hand, and ▮ marks a cursor.
import { applyEdits, check, createProject, FileInProject, fixAll, placeOf, quickFixes, usesOfSource } from "#core";
import { textOf } from "./tools.mjs";

const FOLDER = "/project";
const isFileMap = (input) => typeof input === "object" && Object.keys(input).some((name) => /\.jsonc?$/.test(name));
const isSource = (path) => /\.(?:ts|md|txt)$/.test(path);

export const nameOf = (path) => path.slice(FOLDER.length + 1);

/** `input` is the content of `a.tool.json`, or the contents of files by their names. ▮ may stand in a source too. */
export function open(input) {
  const all = Object.entries(isFileMap(input) ? input : { "a.tool.json": input });
  const marked = new Map(all.map(([name, content]) => [`${FOLDER}/${name}`, textOf(content)]));
  const texts = new Map([...marked].map(([path, text]) => [path, text.replace("▮", "")]));
  const readSource = (path) => (texts.has(path) ? { text: texts.get(path) } : { problem: "there is no such file" });
  const project = createProject(FOLDER, { readSource });
  const documents = [...texts].flatMap(([path, text]) => (isSource(path) ? [] : project.lower(path, text)));
  for (const document of documents) project.set(document);
  for (const document of documents.slice(1)) project.dropTree(document.path);
  const [document] = documents;
  const [sourcePath, source] = [...marked].find(([path, text]) => isSource(path) && text.includes("▮")) ?? [];
  const use = source && usesOfSource(project, sourcePath).find(({ user }) => user === document.path);
  return {
    project,
    texts,
    inProject: new FileInProject(document, project),
    text: document.syntax.text,
    cursor: use ? use.offset + source.indexOf("▮") : marked.get(document.path).indexOf("▮"),
  };
}

/** The text under a span, after the name of its file if that is a source. */
export function shownSpan({ sources, text }, span) {
  const { source, start, end } = placeOf(sources, span);
  return source ? `${nameOf(source.path)}: ${source.text.slice(start, end)}` : text.slice(start, end);
}

/** Each finding as its code and the text that it covers. Hints are left out, unless `all` are asked for. */
export function findings(input, { all = false } = {}) {
  const { inProject } = open(input);
  return check(inProject)
    .filter(({ severity }) => all || severity !== "hint")
    .map(({ rule, span }) => `${rule.code} ${shownSpan(inProject.document.syntax, span)}`);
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
