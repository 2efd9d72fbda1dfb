export { exportText, idsForNames } from "./export";
export { type Extraction, extractor, hasSeveralLines, movableStrings } from "./extract";
export { jsonSchemaOf, SCHEMA_SHAPES } from "./json-schema";
export { isOverlooked } from "./overlooked";
export { type SourceWrite, type WrittenBack, writeBack } from "./write-back";
