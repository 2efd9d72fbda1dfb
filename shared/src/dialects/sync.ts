// What can be synced. Only Talqing has an API that we know of.
import type { Resource } from "../sync/resource";
import { talqingAgents } from "./talqing/sync/agents";
import { talqingTools } from "./talqing/sync/tools";

/** In the order in which they are saved: each may need those before it. */
export const RESOURCES: readonly Resource[] = [talqingTools, talqingAgents("task"), talqingAgents("agent")];
