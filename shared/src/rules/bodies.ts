// A body that is not what its request says it is, in any dialect.

import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import type { Read } from "../model/document";
import type { Fix, RuleInfo } from "../model/finding";
import { contentTypeOf, type RequestTemplate, sendsForm } from "../model/request";
import { readSpan, readText, standsAlone } from "../model/spans";
import { replace } from "../syntax/edits";
import { addMember } from "../syntax/insert";
import { field, isAbsent, isContainer, type Member, membersOf, type Span } from "../syntax/node";
import { nearest } from "../text/spelling";
import { tick } from "../text/words";
import { jsonTextFinding } from "./json-text";

/** What a dialect supplies to the rules on forms. No platform encodes a form by itself. */
export interface Forms {
  readonly advice: string;
  /** Whether a token's value may hold any of the given characters. */
  isFreeText(read: Read, scope: Scope, harmful: string): boolean;
  fixes?(request: RequestTemplate, scope: Scope, text: string): Fix[];
}

export const unencodedInForm = (forms: Forms): Rule => ({
  code: "unencoded-in-form",
  severity: "warning",
  explanation:
    "Free text is pasted into a form's body without encoding. An `&` in it cuts the value short and starts another field, and the `+` of a phone number arrives as a space.",
  kinds: ["http"],
  local: true,
  looksFurther: ({ request }) => request?.body !== undefined && sendsForm(request),
  step({ request, templates }, scope, report) {
    if (!request?.body || !sendsForm(request)) return;
    const template = templates.find(({ node }) => node === request.body);
    const read = template?.reads.find(
      (each) => each.known && !standsAlone(each) && forms.isFreeText(each, scope, "&+"),
    );
    if (!read) return;
    report({
      span: readSpan(read),
      message: `${tick(readText(read))} is not encoded in this form, so an \`&\` in it starts another field, and a \`+\` arrives as a space. ${forms.advice}`,
      coveredBy: jsonTextFinding(read.template, scope),
      fixes: (text) => forms.fixes?.(request, scope, text) ?? [],
    });
  },
});

export const BODY_MISMATCH: RuleInfo = {
  code: "body-mismatch",
  severity: "warning",
  explanation:
    "A body is not what its request says. An object under a form's `Content-Type` goes out as JSON all the same, and most servers ignore or refuse the body of a `GET`.",
};

/** The span of the `body` field. Of an object or array, only up to its opening bracket. */
export const bodySpan = (body: Member): Span => ({
  start: body.key.start,
  end: isContainer(body) ? body.start + 1 : body.end,
});

export const bodyMismatch = (forms: Forms): Rule => ({
  ...BODY_MISMATCH,
  local: true,
  kinds: ["http"],
  step({ request }, scope, report) {
    const body = request?.body;
    if (!request || !body || isAbsent(body) || body.value === "") return;
    const { node } = request;
    const method = field(node, "method");
    const isGet = method
      ? method.value === "GET"
      : node === scope.tool.node && !membersOf(node).some(({ key }) => nearest(key.value, ["method"]).length > 0);
    if (isGet) {
      report({
        span: bodySpan(body),
        message: `This is a \`GET\`${method ? "" : ", since it has no `method`"}, whose body most servers ignore or refuse. Make it a \`POST\`, or move the values into \`query\`.`,
        fixes: (text) => [
          {
            title: "Make it a `POST`",
            edits: method ? [replace(method, '"POST"')] : addMember(text, node, "method", "POST"),
          },
        ],
      });
    } else if (isContainer(body) && (sendsForm(request) || contentTypeOf(request) === "multipart/form-data")) {
      const isEncodable = sendsForm(request);
      report({
        span: bodySpan(body),
        message: `\`Content-Type\` says that this is a form, but it goes out as JSON, so the receiver finds no fields. ${isEncodable ? forms.advice : "Remove the header, if the API takes JSON."}`,
        fixes: (text) => (isEncodable ? (forms.fixes?.(request, scope, text) ?? []) : []),
      });
    }
  },
});
