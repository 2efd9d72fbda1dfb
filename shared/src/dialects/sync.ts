// Only Talqing has an API that we know of.
export { isPublishedAs, pinsIn } from "./talqing/sync/live";
export { bodyOf, talqingAgents, talqingTools } from "./talqing/sync/resources";
