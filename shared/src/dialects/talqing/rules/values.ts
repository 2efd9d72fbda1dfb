import type { Rule } from "../../../analysis/rule";
import { demandedSecret, unavailableGlobal, utcInCode } from "./code";
import { invalidPath, unknownPath, unreadableKey, unreturnedPath } from "./paths";
import { deadAir, spokenTimestamp } from "./speech";

/** The rules on what values are, and on what code and speech make of them. */
export const VALUE_RULES: readonly Rule[] = [
  invalidPath,
  unreturnedPath,
  unknownPath,
  unreadableKey,
  spokenTimestamp,
  deadAir,
  unavailableGlobal,
  utcInCode,
  demandedSecret,
];
