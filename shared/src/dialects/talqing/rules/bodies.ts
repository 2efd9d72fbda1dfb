// Bodies that Talqing does not send as they are meant, and the `code` step that encodes a form.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import type { Fix } from "../../../model/finding";
import { laidOut } from "../../../model/laid-out";
import { contentTypeOf, type RequestTemplate, sendsForm } from "../../../model/request";
import { standsAlone } from "../../../model/spans";
import { isOneOf } from "../../../model/type";
import { fromRecord } from "../../../model/value";
import { BODY_MISMATCH, bodySpan, type Forms } from "../../../rules/bodies";
import { jsonTextFinding, jsonTextOf, makingRealJson } from "../../../rules/json-text";
import { renumbering } from "../../../scenarios/format/renumbering";
import { insert, replace } from "../../../syntax/edits";
import { addAt, inlineJson, lineBreakBefore } from "../../../syntax/insert";
import { indentOf, lineEndOf } from "../../../syntax/lines";
import { eachNode, isContainer, isObject, isString, membersOf, type Node } from "../../../syntax/node";
import { type FormFields, formStep, type Tokened } from "../code/form-step";
import { forKind } from "../operations";
import { isFreeText } from "./free-text";
import { pairsOf } from "./pairs";

function tokened(node: Node): Tokened {
  if (isObject(node)) return new Map(membersOf(node).map((member) => [member.key.value, tokened(member)]));
  if (isContainer(node)) return node.children.map(tokened);
  // A form is text, and JavaScript would round a long number.
  return (node.type === "number" ? node.raw : undefined) ?? node.value ?? null;
}

function fieldsOf(body: Node): FormFields | undefined {
  if (isString(body)) return pairsOf(body.value);
  return isObject(body) ? membersOf(body).map((member) => [member.key.value, tokened(member)]) : undefined;
}

function encodeInCode({ node, body }: RequestTemplate, scope: Scope, text: string): Fix[] {
  const { tool } = scope;
  const operation = node.parent;
  const fields = body && fieldsOf(body);
  if (!operation || !body || !fields?.length) return [];

  // The new key must not occur anywhere in the tool yet.
  const taken = new Set(text.slice(tool.node.start, tool.node.end).match(/(?<=[".])form\d*\b/g));
  let key = "form";
  for (let number = 2; taken.has(key); number++) key = `form${number}`;
  let isNested = false;
  eachNode(body, (each) => {
    isNested ||= each !== body && isObject(each);
  });

  const step = formStep(fields, key, isNested ? "brackets" : "repeated");
  const lineBreak = lineBreakBefore(text, operation);
  const written = `${lineBreak ? laidOut(fromRecord(step), lineBreak, indentOf(text)) : inlineJson(step)},`;
  const around = operation.parent
    ? [insert(operation.start, written + (lineBreak ?? " "))]
    : [insert(operation.start, `[${written}${lineEndOf(text)}`), insert(operation.end, "]")];
  const alongside = renumbering(scope, operation);
  return [
    {
      title: `Encode the form in a \`code\` step${isNested ? ", with nested fields as `a[b]`" : ""}${alongside ? ", and renumber the steps in its scenarios" : ""}`,
      edits: [...around, replace(body, `"{{tooldata.${key}}}"`)],
      alongside,
    },
  ];
}

export const FORMS: Forms = {
  advice: "Talqing encodes no form, so do that in a `code` step before this one.",
  isFreeText,
  fixes: encodeInCode,
};

/** A string goes out with no `Content-Type` of its own, and a lone token keeps its type. */
export const unlabelledBody: Rule = {
  ...BODY_MISMATCH,
  ...forKind("http", ({ request, templates }, scope, report) => {
    const body = request?.body;
    if (!request || !isString(body) || request.method === "GET") return;
    const template = templates.find(({ node }) => node === body);
    const read = template?.reads[0];
    if (contentTypeOf(request) === undefined && jsonTextOf(request)) {
      const realJson = makingRealJson(request, scope);
      const header = new Map([["Content-Type", "application/json"]]);
      report({
        span: bodySpan(body),
        message:
          "This JSON is written as a string, so it goes out with no `Content-Type`, and most servers will not read it. Write it as real JSON.",
        coveredBy: template && jsonTextFinding(template, scope),
        fixes: (text) => [
          ...realJson(),
          { title: "Add a `Content-Type` for JSON", edits: addAt(text, request.node, ["headers"], header) },
        ],
      });
    } else if (read && standsAlone(read) && sendsForm(request) && isOneOf(scope.typeOf(read), "object", "array")) {
      report({
        span: bodySpan(body),
        message: `\`Content-Type\` says that this is a form, but the token's value goes out as JSON, so the receiver finds no fields. ${FORMS.advice}`,
      });
    }
  }),
};
