export { loadTranscript, preview } from "./preview";
export { showsCall } from "./selection";
