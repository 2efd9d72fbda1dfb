import type { Rule } from "../../../analysis/rule";
import { invalidPath, unknownPath, unreadableKey, unreturnedPath } from "./paths";
import { spokenTimestamp } from "./speech";

/** The rules on what values are, and on what comes of them. */
export const VALUE_RULES: readonly Rule[] = [invalidPath, unreturnedPath, unknownPath, unreadableKey, spokenTimestamp];
