export { definitions, highlights, isDefinition, projectSymbols, references } from "./navigation";
export { rename, renameTarget } from "./rename";
