import type { Rule } from "../../../analysis/rule";
import { invalidPath, unknownPath, unreadableKey } from "./paths";
import { spokenTimestamp } from "./speech";

/** The rules on what values are, and on what comes of them. */
export const VALUE_RULES: readonly Rule[] = [invalidPath, unknownPath, unreadableKey, spokenTimestamp];
