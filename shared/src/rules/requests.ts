// Hazards in an HTTP request, in any dialect: the platform accepts them, and a real call goes wrong.

import type { Rule } from "../analysis/rule";
import { ARGUMENTS } from "../model/dialect";
import type { RuleInfo } from "../model/finding";
import { readText } from "../model/spans";
import { sourceSpan } from "../syntax/strings";
import { tick } from "../text/words";
import { literalText } from "./literal-text";

export const untrustedHost: Rule = {
  code: "untrusted-host",
  severity: "warning",
  roots: [ARGUMENTS],
  parts: ["url"],
  explanation:
    "An argument stands before the URL's path, so the model chooses the host. Whoever talks to the model can then send the request, with its secrets, to a server of their own. Write the host out, or give the argument an `enum`.",
  read(read, scope) {
    const parts = scope.step?.request?.urlParts;
    if (!parts || read.start >= parts.hostEnd || scope.schemaOf(read)?.choices) return undefined;
    const advice = read.form === "slot" ? "Write the host out." : "Write the host out, or give the argument an `enum`.";
    return {
      message: `With ${tick(readText(read))} here the model chooses the host, and can be talked into sending this request anywhere. ${advice}`,
    };
  },
};

export const secretInUrl: Rule = {
  code: "secret-in-url",
  severity: "info",
  parts: ["url", "query"],
  explanation:
    "A secret is in the URL or its query, which servers and proxies write to their logs. Send it in a header, if the API takes one.",
  concerns: (root) => root?.secret,
  // A server logs the path and the query, and not what stands before them.
  read: ({ template, start }, { step }) =>
    template.place.part === "query" || start >= (step?.request?.urlParts?.hostEnd ?? 0) || start === 0
      ? { message: "A secret in the URL ends up in the receiver's logs. Send it in a header, if the API takes one." }
      : undefined,
};

export const DROPPED_FROM_URL: RuleInfo = {
  code: "dropped-from-url",
  severity: "warning",
  explanation:
    "A part of the URL never reaches the server. A `#` starts a fragment, which is not sent: write `%23` for the character itself.",
};

export const droppedFragment: Rule = {
  ...DROPPED_FROM_URL,
  local: true,
  kinds: ["http"],
  step({ request }, { dialect }, report) {
    const url = request?.url;
    const start = url?.value.includes("#") ? literalText(url.value, dialect).indexOf("#") : -1;
    if (!url || start < 0) return;
    report({
      span: sourceSpan(url, { start, end: url.value.length }),
      message: "A `#` ends what is sent of a URL, so the server never sees this. Write `%23` for the character itself.",
    });
  },
};
