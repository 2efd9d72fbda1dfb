// Findings on how a request says who sends it, in any dialect.

import type { Report, Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import type { Dialect } from "../model/dialect";
import type { RuleInfo } from "../model/finding";
import { replace } from "../syntax/edits";
import { isString, type Node, nodeAt, type Span, wholeOf } from "../syntax/node";
import { credentialsIn, variableFor } from "../text/credentials";
import { tick } from "../text/words";

export const secretRootOf = ({ roots }: Dialect): string | undefined =>
  [...roots.values()].find(({ secret }) => secret)?.name;

/** Whether a span is in a value. Tokens are not filled in in keys or comments. */
function isInValue(part: Node, { start, end }: Span): boolean {
  const holder = nodeAt(part, start);
  return isString(holder) && holder !== holder.parent?.key && holder.start < start && end < holder.end;
}

/** Reports the credentials in parts of a file. `reading` says how a secret is read there. */
export function reportCredentials(
  parts: readonly (Node | undefined)[],
  reading: "token" | "code",
  { dialect, surroundings }: Scope,
  report: Report,
): void {
  const { text } = surroundings.document.syntax;
  for (const part of parts) {
    if (!part) continue;
    const { start: base, end } = wholeOf(part);
    for (const credential of credentialsIn(text.slice(base, end))) {
      if (!credential.sure) continue;
      const span = { start: base + credential.start, end: base + credential.end };
      const secret = `${secretRootOf(dialect)}.${variableFor(credential.name)}`;
      const instead = reading === "code" ? `input.${secret}` : `{{${secret}}}`;
      const fix = { title: "Replace with a secret", edits: [replace(span, instead)] };
      report({
        span,
        message: `${tick(credential.name)} spells out a credential, which anyone who reads this file then has. Keep it in a secret, and write ${tick(instead)}.`,
        fixes: () => (reading === "token" && isInValue(part, span) ? [fix] : []),
      });
    }
  }
}

export const HARDCODED_CREDENTIAL: RuleInfo = {
  code: "hardcoded-credential",
  severity: "warning",
  explanation:
    "A credential is spelt out in a request, in code, or for an MCP server. Anyone who can read the file, or its history, has it, so keep it in a secret. It is known by its name, such as `Authorization`, `api_key`, `token`, `password` or `Cookie`, by standing in `user:password@`, by a vendor's prefix, such as `sk_live_`, or as the secret part of a Slack, Discord or Telegram address. tooldef stars it out wherever it would print it.",
};

export const hardcodedCredential: Rule = {
  ...HARDCODED_CREDENTIAL,
  local: true,
  kinds: ["http", "code"],
  step({ request, code }, scope, report) {
    if (code) reportCredentials([code.node], "code", scope, report);
    if (request)
      reportCredentials([request.url, ...request.headers, ...request.query, request.body], "token", scope, report);
  },
};
