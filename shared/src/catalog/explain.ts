import { PLATFORMS } from "../dialects";
import type { Example, RuleInfo } from "../model/finding";
import { paragraphs } from "../text/markdown";
import { clip } from "../text/words";

const block = (caption: string, json: string) =>
  `${caption}\n\n\`\`\`jsonc\n${json
    .split("\n")
    .map((line) => (/^(.)\1{60}/.test(line) ? clip(line) : line))
    .join("\n")}\n\`\`\``;

const neighbours = (files: Example["beside"] = {}) =>
  Object.entries(files).map(([name, json]) => block(`With this in \`${name}\`:`, json));

const shown = ({ note, wrong, right, beside, besideRight }: Example) => [
  note,
  ...neighbours(beside),
  block("Wrong:", wrong),
  block("Right:", right),
  ...neighbours(besideRight),
];

export const examplesOf = ({ code, example }: RuleInfo): Example[] =>
  example ? [example()] : PLATFORMS.flatMap(({ commonExamples }) => commonExamples()[code] ?? []);

/** A rule's page, in Markdown, without a heading. */
export const explain = (rule: RuleInfo): string =>
  paragraphs(
    `Default level: ${rule.severity}.${rule.autofix ? " Where there is one clear answer, `--fix` mends it." : ""}`,
    rule.explanation,
    ...examplesOf(rule).flatMap(shown),
  );
