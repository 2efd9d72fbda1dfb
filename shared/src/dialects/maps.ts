// Apart from the list of platforms, so that only a map loads it. Only Talqing has agents.
export { type LocatedMap, mapOf } from "./talqing/map";
