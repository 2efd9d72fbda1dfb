export { preview, previewAsCurl, scenarioFileOf } from "./preview";
