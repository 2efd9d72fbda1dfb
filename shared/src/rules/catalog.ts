import { DIALECTS } from "../dialects";
import type { Example, Rule } from "../model/finding";
import { paragraphs } from "../text/markdown";
import { clip } from "../text/words";
import { missingTool } from "./scenarios";
import { invalidValue, missingField, unknownDocument, unknownField } from "./structure";
import { unusedIgnore } from "./suppression";
import { TEXT_RULES } from "./text";

const ALL = [
  ...TEXT_RULES,
  unknownDocument,
  unknownField,
  missingField,
  invalidValue,
  ...DIALECTS.flatMap(({ rules }) => rules),
  missingTool,
  unusedIgnore,
];

/** Every rule, by its code. */
export const RULES: ReadonlyMap<string, Rule> = new Map(ALL.map((rule) => [rule.code, rule]));

export const summaryOf = ({ explanation }: Rule): string => explanation.split(/(?<=\.) (?=[A-Z`])/)[0] as string;

const block = (caption: string, json: string) =>
  `${caption}\n\n\`\`\`jsonc\n${json
    .split("\n")
    .map((line) => (/^(.)\1{60}/.test(line) ? clip(line) : line))
    .join("\n")}\n\`\`\``;

const neighbours = (files: Example["beside"] = {}) =>
  Object.entries(files).map(([name, json]) => block(`With this in \`${name}\`:`, json));

const examples = ({ wrong, right, beside, besideRight }: Example) => [
  ...neighbours(beside),
  block("Wrong:", wrong),
  block("Right:", right),
  ...neighbours(besideRight),
];

/** A rule's page, in Markdown, without a heading. */
export const explain = (rule: Rule): string =>
  paragraphs(
    `Default level: ${rule.severity}.${rule.autofix ? " Where there is one clear answer, `--fix` mends it." : ""}`,
    rule.explanation,
    ...examples(rule.example),
  );
