// Every platform's rules, and the check that runs them.

import { Checker } from "../analysis/check";
import { unusedIgnore } from "../analysis/suppression";
import { PLATFORMS, platformOf } from "../dialects";
import { missingFile } from "../lowering/file-references";
import { invalidValue, missingField, unknownDocument, unknownField } from "../lowering/structure";
import type { Finding, RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import { missingTool } from "../rules/scenarios";
import { unusedSetting } from "../rules/settings";
import { TEXT_RULES } from "../rules/text";

const FILE_RULES = [...TEXT_RULES, missingTool, unusedSetting];
const STRUCTURE = [unknownDocument, unknownField, missingField, invalidValue, missingFile];
const ALL = [...FILE_RULES, ...STRUCTURE, ...PLATFORMS.flatMap(({ rules }) => rules), unusedIgnore];

/** Each rule's severity, explanation and example, by its code. */
export const RULES: ReadonlyMap<string, RuleInfo> = new Map(ALL.map((rule) => [rule.code, rule]));

const EXPLORED = new Set(ALL.flatMap(({ code, explored }) => (explored ? code : [])));
const CHECKER = new Checker(FILE_RULES, (dialect) => platformOf(dialect).rules, EXPLORED);

/** Every finding of a file, in the order of its text, at the levels that its project sets. */
export const check = (surroundings: Surroundings): Finding[] => CHECKER.check(surroundings);

const EARLY_CHECKER = new Checker(TEXT_RULES, (dialect) =>
  platformOf(dialect).rules.filter(({ textual, local }) => textual || local),
);

/**
 * The findings that rest on a file's own text: its syntax, fields, tokens and requests. They hold while the rest of
 * the project is still unread. A comment that silences none of them may yet silence another finding.
 */
export const earlyFindings = (surroundings: Surroundings): Finding[] =>
  EARLY_CHECKER.check(surroundings).filter(({ rule }) => rule !== unusedIgnore);
