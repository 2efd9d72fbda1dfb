export { exportText, idsForNames } from "./export";
export { type Extraction, extractor, hasSeveralLines, movableStrings } from "./extract";
export { jsonSchemaOf, SCHEMA_SHAPES } from "./json-schema";
export { followMoves, type Move } from "./moves";
export { isOverlooked } from "./overlooked";
export { type Refactoring, refactorings } from "./refactorings";
export { type TokenPart, tokenPartsIn } from "./token-colours";
export { type SourceWrite, type WrittenBack, writeBack } from "./write-back";
