import { KINDS } from "./kinds";

/** The seconds that an operation waits by default, and at most. */
export const timeoutOf = (kind: "http" | "code") =>
  KINDS.get(kind)?.config.timeout as { readonly default: number; readonly max: number };
