export { preview, previewAsCurl } from "./preview";
export { scenarioFileOf } from "./selection";
