export { type Difference, differences, fingerprint, isSame } from "./compare";
export { FileStems, safeStem } from "./file-stems";
export { fileOfPlace, type Lock, type LockedIds, lockText, parseLock, placeIn } from "./lock";
export { merge, withConflictMarkers } from "./merge";
export { inPublishingOrder, reachableFrom } from "./order";
export { pair } from "./pairing";
export * from "./resource";
export * from "./standing";
