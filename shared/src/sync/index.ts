export { numberAt, textAt } from "../model/value";
export { type Difference, isSame } from "./compare";
export { FileStems, safeStem } from "./file-stems";
export { pair } from "./pairing";
export { type Copy, changesBetween, editedText, isPlainJson, newFileText, type Resource } from "./resource";
export { type Base, type Standing, standingOf } from "./standing";
