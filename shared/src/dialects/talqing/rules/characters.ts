// Text that a header or a keypad cannot take.

import type { Rule } from "../../../analysis/rule";
import { invalidValue } from "../../../lowering/structure";
import { readSpan, readText } from "../../../model/spans";
import { INVALID_HEADER } from "../../../rules/headers";
import { BLANK, literalText } from "../../../rules/literal-text";
import { isString } from "../../../syntax/node";
import { escaped, replaceInString, sourceSpan } from "../../../syntax/strings";
import { tick } from "../../../text/words";
import { forKind } from "../operations";
import { NOT_ON_KEYPAD } from "../tokens/places";
import { PHONE_NUMBER_KEYS } from "../tokens/roots";

const NOT_IN_HEADERS = /[\0\r\n\P{ASCII}]/u;

export const invalidHeaderValue: Rule = {
  ...INVALID_HEADER,
  local: true,
  ...forKind("http", ({ request }, { dialect }, report) => {
    for (const header of request?.headers ?? []) {
      if (!isString(header) || !(NOT_IN_HEADERS.test(header.value) || /^[ \t]|[ \t]$/.test(header.value))) continue;
      const { value } = header;
      const text = literalText(value, dialect);
      // A lone token replaces its whole string, with the white space around it.
      if (text.trim().replaceAll(BLANK, "") === "" && dialect.scan(value).length === 1) continue;
      const [stranger] = NOT_IN_HEADERS.exec(text.trim()) ?? [];
      if (stranger === undefined && value.trim() === value) continue;
      const edits = [
        replaceInString(header, { start: 0, end: value.length - value.trimStart().length }, ""),
        ...(value.trim() ? [replaceInString(header, { start: value.trimEnd().length, end: value.length }, "")] : []),
      ];
      report({
        span: header,
        message: stranger
          ? `A header takes only ASCII text on one line, so ${tick(JSON.stringify(stranger))} fails the operation on every call. Leave it out, or encode it as the API asks.`
          : "This header starts or ends with white space, which fails the operation on every call. Trim it.",
        fixes: () => (stranger ? [] : [{ title: "Trim the value", edits }]),
      });
    }
  }),
};

/** Checks digits that hold a token. The shape of `send_dtmf` checks all other digits. */
export const invalidDigits: Rule = {
  ...invalidValue,
  local: true,
  ...forKind("send_dtmf", ({ templates: [template] }, { dialect }, report) => {
    if (!template) return;
    for (const read of template.reads) {
      if (read.root !== "system_vars" || !PHONE_NUMBER_KEYS.some((key) => key === read.path[0])) continue;
      report({
        span: readSpan(read),
        message: `${tick(readText(read))} starts with a \`+\`, which no keypad has, so this fails on every call. Take its digits in a \`code\` step first.`,
      });
    }
    const { node } = template;
    const text = literalText(node.value, dialect).replaceAll(BLANK, "0");
    // Talqing trims the digits when the tool is saved.
    const stranger = NOT_ON_KEYPAD.exec(text.trimEnd().replace(/^\s+/, ({ length }) => " ".repeat(length)));
    if (!stranger) return;
    report({
      span: sourceSpan(node, { start: stranger.index, end: stranger.index + stranger[0].length }),
      message: `No keypad has ${tick(escaped(stranger[0]))}, so this fails on every call. Use \`0-9 * # A-D\`, and \`w\` for a pause.`,
    });
  }),
};
