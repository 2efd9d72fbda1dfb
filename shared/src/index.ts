// The core's API. The server imports this file, and nothing else of the core.

export { type Checkable, Checks } from "./analysis/checks";
export { dryRun } from "./catalog/dry-run";
export { explain } from "./catalog/explain";
export { createProject, lower, lowerOversized } from "./catalog/formats";
export { check, earlyFindings, RULES } from "./catalog/rules";
export { entry, groupBy, once, remembering } from "./collections";
export { TOOL_FORMATS } from "./dialects";
export * from "./dialects/sync";
export * from "./features/code";
export * from "./features/editing";
export * from "./features/files";
export * from "./features/import";
export * from "./features/map";
export * from "./features/navigation";
export * from "./features/preview";
export * from "./features/send";
export * from "./features/testing";
export { type Document, isAgentsOwn, runnableTools } from "./model/document";
export { isJsonName, isSkippedFolder, isSourceName, scenarioPathsOf, toolPathsOf } from "./model/file-names";
export {
  type Change,
  type Finding,
  type Fix,
  type Location,
  type RuleInfo,
  SEVERITIES,
  type Severity,
  safeFixOf,
  summaryOf,
} from "./model/finding";
export { jsonText } from "./model/print";
export type { HttpMessage } from "./model/request";
export {
  dig,
  type Fields,
  fromRecord,
  isFields,
  listIn,
  numberAt,
  textAt,
  type Value,
  valueIn,
  valueOfJson,
} from "./model/value";
export { FileInProject } from "./project/file-in-project";
export type { Project } from "./project/project";
export { OUTSIDE } from "./project/project";
export { environmentsIn } from "./project/settings";
export { changesByFile, type SourceFinding, type SourceUse, usesOfSource } from "./project/sources";
export * from "./protocol";
export * from "./run";
export * from "./scenarios";
export * from "./sync";
export { applyEdits, changedPart } from "./syntax/edits";
export { fileFaultsOf, fullText, offsetInJson } from "./syntax/file-strings";
export { formatText } from "./syntax/layout";
export { indentOf, lineEndOf } from "./syntax/lines";
export { type Node, spanOf } from "./syntax/node";
export { irregularitiesOf, isBroken, isTooLarge } from "./syntax/parse";
export { isInSource, placeOf, type ReadSource, readerOf, type Source, type SourceText } from "./syntax/sources";
export { credentialsIn, type Hide, Hider, isCredentialName, starredOut } from "./text/credentials";
export { Dictionary } from "./text/dictionary";
export { plainText } from "./text/markdown";
export * from "./text/paths";
export { nearest, nearestOrAll } from "./text/spelling";
export { clip, didYouMean, listOf, sentences } from "./text/words";
