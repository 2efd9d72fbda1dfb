// Findings on how a request says who sends it, in any dialect.

import type { Rule } from "../analysis/rule";
import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import type { Step } from "../model/document";
import { replace } from "../syntax/edits";
import { isString, type Node, nodeAt, wholeOf } from "../syntax/node";
import { type Credential, credentialsIn, variableFor } from "../text/credentials";
import { tick } from "../text/words";

export const secretRootOf = ({ roots }: Dialect): string | undefined =>
  [...roots.values()].find(({ secret }) => secret)?.name;

/** The parts of a step where a secret could stand instead. */
function sendingParts({ request, code }: Step): Node[] {
  const parts = request ? [request.url, ...request.headers, ...request.query, request.body] : [code?.node];
  return parts.filter((part) => part !== undefined);
}

/** An edit leaves the other steps as they are, so only one is searched again. Offsets are from the part's start. */
const spelt = new WeakMap<Step, { part: Node; credential: Credential }[]>();

function credentialsOf(step: Step, text: string) {
  return entry(spelt, step, () =>
    sendingParts(step).flatMap((part) => {
      const { start, end } = wholeOf(part);
      return credentialsIn(text.slice(start, end)).flatMap((credential) =>
        credential.sure ? { part, credential } : [],
      );
    }),
  );
}

export const hardcodedCredential: Rule = {
  code: "hardcoded-credential",
  severity: "warning",
  explanation:
    "A credential is spelt out in a request or in code. Anyone who can read the tool, or its history, has it, so keep it in a secret. It is known by its name, such as `Authorization`, `api_key`, `token`, `password` or `Cookie`, or by standing in `user:password@`. tooldef stars it out wherever it would print it.",
  step(step, { dialect, surroundings }, report) {
    if (!step.request && !step.code) return;
    for (const { part, credential } of credentialsOf(step, surroundings.document.syntax.text)) {
      const base = wholeOf(part).start;
      const span = { start: base + credential.start, end: base + credential.end };
      const secret = `${secretRootOf(dialect)}.${variableFor(credential.name)}`;
      const instead = step.code ? `input.${secret}` : `{{${secret}}}`;
      const holder = nodeAt(part, span.start);
      const isValue = !step.code && isString(holder) && holder !== holder.parent?.key && span.end < holder.end;
      report({
        span,
        message: `${tick(credential.name)} spells out a credential, which anyone who reads this file then has. Keep it in a secret, and write ${tick(instead)}.`,
        fixes: () => (isValue ? [{ title: "Replace with a secret", edits: [replace(span, instead)] }] : []),
      });
    }
  },
};
