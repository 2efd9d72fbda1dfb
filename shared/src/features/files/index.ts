export { exportText } from "./export";
export { jsonSchemaOf, SCHEMA_SHAPES } from "./json-schema";
export { isOverlooked } from "./overlooked";
