// Headers that fail on every call, in any dialect.

import type { Rule } from "../analysis/rule";
import type { RuleInfo } from "../model/finding";
import { headerOf, isHeaderName } from "../model/request";
import { remove } from "../syntax/insert";
import { isString, isWithin, wholeOf } from "../syntax/node";
import { replaceInString, sourceSpan } from "../syntax/strings";
import { tick } from "../text/words";
import { secretRootOf } from "./credentials";
import { literalText } from "./literal-text";

export const INVALID_HEADER: RuleInfo = {
  code: "invalid-header",
  severity: "error",
  explanation:
    "A header cannot be sent, so the request fails on every call. Its name has a character that HTTP does not allow, such as a space, or it is a fixed `Content-Length` for a body whose length varies.",
};

export const invalidHeader: Rule = {
  ...INVALID_HEADER,
  local: true,
  kinds: ["http"],
  step({ request, templates }, { dialect }, report) {
    if (!request) return;
    for (const { key } of request.headers) {
      if (isHeaderName(key.value)) continue;
      const name = key.value.trim().replace(/:$/, "");
      const token = dialect.scan(key.value).find(({ form }) => form === "token");
      const edits = [replaceInString(key, { start: 0, end: key.value.length }, name)];
      report({
        span: key,
        message: `${tick(JSON.stringify(key.value))} is no header's name, so the request fails on every call. ${isHeaderName(name) ? `Write ${tick(name)}.` : "Write it with ASCII letters, digits and `-`."}`,
        coveredBy: token && { code: "token-not-resolved", span: sourceSpan(key, token) },
        fixes: () => (isHeaderName(name) && !headerOf(request, name) ? [{ title: "Trim the name", edits }] : []),
      });
    }

    const { body } = request;
    const length = body && headerOf(request, "content-length");
    if (!body || !isString(length) || length.value.includes("{{")) return;
    if (!templates.some(({ node, reads }) => reads.length > 0 && isWithin(node, body))) return;
    report({
      span: wholeOf(length),
      message:
        "The body has a token, so its length varies, and the request fails whenever it is not this one. Remove the header: the right one is added.",
      fixes: (text) => [{ title: "Remove the header", edits: remove(text, length) }],
    });
  },
};

export const basicNotEncoded: Rule = {
  code: "basic-not-encoded",
  severity: "warning",
  local: true,
  explanation:
    "A `Basic` credential has a `:` in it. The receiver wants `user:password` in base64, and nothing encodes it, so every call is refused. Keep the encoded pair in one secret: `printf %s 'user:password' | base64` prints it.",
  kinds: ["http"],
  step({ request }, { dialect }, report) {
    const header = request && headerOf(request, "authorization");
    if (!isString(header) || !/^\s*basic\s/i.test(header.value)) return;
    if (
      !literalText(header.value, dialect)
        .replace(/<[^<>]*>/g, "")
        .includes(":")
    )
      return;
    report({
      span: header,
      message: `\`Basic\` takes \`user:password\` in base64, and ${dialect.name} encodes nothing, so every call is refused. Keep the encoded pair in one secret, and write ${tick(`Basic {{${secretRootOf(dialect)}.BASIC_AUTH}}`)}.`,
    });
  },
};
