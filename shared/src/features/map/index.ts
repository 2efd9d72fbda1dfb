export { type LocatedMap, mapOf } from "../../dialects/maps";
export { mermaidOf } from "./mermaid";
