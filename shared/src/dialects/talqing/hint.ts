import { KINDS } from "./kinds";
export const TALQING_HINT = new RegExp(`"kind"\\s*:\\s*"(?:${[...KINDS.keys()].join("|")})"`);
