// Hazards in an HTTP request, in any dialect: the platform accepts them, and a real call goes wrong.

import type { Rule } from "../analysis/rule";

import { entry } from "../collections";
import type { Template } from "../model/document";
import type { RequestTemplate } from "../model/request";
import { readText } from "../model/spans";
import { applyEdits, insert, replace } from "../syntax/edits";
import { isContainer } from "../syntax/node";
import { isBroken, parse, remarksOf } from "../syntax/parse";
import { tick } from "../text/words";

const asJson = new WeakMap<Template, string | null>();

/** If a whole body is JSON written as a string: that JSON, with any bare tokens put in quotes. */
export function jsonTextOf(template: Template, request: RequestTemplate | undefined): string | undefined {
  const { node } = template;
  if (node !== request?.body || !/^\s*[[{]/.test(node.value)) return undefined;
  const json = entry(asJson, template, () => {
    const inner = parse(node.value);
    if (isBroken(inner) || !inner.root || !isContainer(inner.root)) return null;
    const bare = remarksOf(inner, "unquoted-token");
    return applyEdits(
      node.value,
      bare.flatMap(({ start, end }) => [insert(start, '"'), insert(end, '"')]),
    ).trim();
  });
  return json ?? undefined;
}

export const tokenInJsonText: Rule = {
  code: "token-in-json-text",
  severity: "warning",
  parts: ["body"],
  explanation:
    "The body is JSON written as a string, with a token inside it. Values are pasted in without escaping, so one quote or line break in a value breaks the body, or adds fields to it. Write the body as real JSON, and each value is escaped.",
  read(read, { step }) {
    const { template } = read;
    const json = read === template.reads[0] && jsonTextOf(template, step?.request);
    if (!json) return undefined;
    return {
      message:
        "This body is JSON written as a string, so one quote in a value would break it. Write it as real JSON, which escapes each value.",
      fixes: () => [
        { title: "Make the body real JSON", edits: [replace(template.node, json.replace(/\s*[\r\n]\s*/g, " "))] },
      ],
    };
  },
};

export const untrustedHost: Rule = {
  code: "untrusted-host",
  severity: "warning",
  roots: ["args"],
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
  read: (read) =>
    read.known?.secret
      ? { message: "A secret in the URL ends up in the receiver's logs. Send it in a header, if the API takes one." }
      : undefined,
};
