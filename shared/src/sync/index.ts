export { numberAt, textAt } from "../model/value";
export { indentOf } from "../syntax/lines";
export { type Difference, differences, fingerprint, isSame } from "./compare";
export { FileStems, safeStem } from "./file-stems";
export { merge, withConflictMarkers } from "./merge";
export { inPublishingOrder, reachableFrom } from "./order";
export { pair } from "./pairing";
export * from "./resource";
export * from "./standing";
