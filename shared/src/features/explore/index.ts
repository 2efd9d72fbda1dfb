export { CodeCache } from "../../explore/code-cache";
export type { Unexplored } from "../../explore/search";
export * from "./explore-project";
export { affectedBy, filesBehind, filesInCalls } from "./reach";
export { exploreAndSave, type SavedFile } from "./save";
