export { preview, previewAsCurl } from "./preview";
