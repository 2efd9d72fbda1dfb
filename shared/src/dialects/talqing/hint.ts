import { KINDS } from "./operations";
export const TALQING_HINT = new RegExp(`"kind"\\s*:\\s*"(?:${[...KINDS.keys()].join("|")})"`);
