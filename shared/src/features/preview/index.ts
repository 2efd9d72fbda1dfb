export { loadTranscript, preview } from "./preview";
export { type Editable, select, showsCall } from "./selection";
