// Only Talqing has an API that we know of.
export { isPublishedAs, numberAt, pinsIn } from "./talqing/sync/live";
export { bodyOf, talqingAgents, talqingTools, textAt } from "./talqing/sync/resources";
