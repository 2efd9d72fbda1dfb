// Findings on how a request says who sends it, in any dialect.

import type { Rule } from "../analysis/rule";
import type { Dialect } from "../model/dialect";
import type { Step } from "../model/document";
import { replace } from "../syntax/edits";
import { isString, type Node, nodeAt, type Span, wholeOf } from "../syntax/node";
import { credentialsIn, variableFor } from "../text/credentials";
import { tick } from "../text/words";

export const secretRootOf = ({ roots }: Dialect): string | undefined =>
  [...roots.values()].find(({ secret }) => secret)?.name;

/** The parts of a step where a secret could stand instead. */
function sendingParts({ request, code }: Step): Node[] {
  const parts = request ? [request.url, ...request.headers, ...request.query, request.body] : [code?.node];
  return parts.filter((part) => part !== undefined);
}

/** No token is filled in in a key, or in a comment. */
function isInValue(part: Node, { start, end }: Span): boolean {
  const holder = nodeAt(part, start);
  return isString(holder) && holder !== holder.parent?.key && holder.start < start && end < holder.end;
}

export const hardcodedCredential: Rule = {
  code: "hardcoded-credential",
  severity: "warning",
  local: true,
  explanation:
    "A credential is spelt out in a request or in code. Anyone who can read the tool, or its history, has it, so keep it in a secret. It is known by its name, such as `Authorization`, `api_key`, `token`, `password` or `Cookie`, or by standing in `user:password@`. tooldef stars it out wherever it would print it.",
  step(step, { dialect, surroundings }, report) {
    const { text } = surroundings.document.syntax;
    for (const part of sendingParts(step)) {
      const { start: base, end } = wholeOf(part);
      for (const credential of credentialsIn(text.slice(base, end))) {
        if (!credential.sure) continue;
        const span = { start: base + credential.start, end: base + credential.end };
        const secret = `${secretRootOf(dialect)}.${variableFor(credential.name)}`;
        const instead = step.code ? `input.${secret}` : `{{${secret}}}`;
        report({
          span,
          message: `${tick(credential.name)} spells out a credential, which anyone who reads this file then has. Keep it in a secret, and write ${tick(instead)}.`,
          fixes: () =>
            !step.code && isInValue(part, span)
              ? [{ title: "Replace with a secret", edits: [replace(span, instead)] }]
              : [],
        });
      }
    }
  },
};
