// Every platform's rules, and the check that asks them.

import { Checker } from "../analysis/check";
import { earlyCheck } from "../analysis/early";
import { unusedIgnore } from "../analysis/suppression";
import { PLATFORMS, platformOf } from "../dialects";
import { invalidValue, missingField, unknownDocument, unknownField } from "../lowering/structure";
import type { Finding, RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import { missingTool } from "../rules/scenarios";
import { TEXT_RULES } from "../rules/text";

const FILE_RULES = [...TEXT_RULES, missingTool];
const STRUCTURE = [unknownDocument, unknownField, missingField, invalidValue];
const ALL = [...FILE_RULES, ...STRUCTURE, ...PLATFORMS.flatMap(({ rules }) => rules), unusedIgnore];

/** What each finding is, by its code. */
export const RULES: ReadonlyMap<string, RuleInfo> = new Map(ALL.map((rule) => [rule.code, rule]));

const CHECKER = new Checker(FILE_RULES, (dialect) => platformOf(dialect).rules);

/** Every finding of a file, in the order of its text, at the levels that its project sets. */
export const check = (surroundings: Surroundings): Finding[] => CHECKER.check(surroundings);

/** The findings of a file that no other file of its project can take back. */
export const earlyFindings = earlyCheck(FILE_RULES, (dialect) => platformOf(dialect).rules);
