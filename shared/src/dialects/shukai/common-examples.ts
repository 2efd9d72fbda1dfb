// What the rules that are common to the dialects mean in Shukai.

import type { Example } from "../../model/finding";
import { inlineJson } from "../../syntax/insert";

export const API = "https://api.example.com";

const posting = (body: unknown) => inlineJson({ method: "POST", url: API, body });
const delivering = (Authorization: string) =>
  inlineJson({ triggers: ["lead_delivery"], url: API, headers: { Authorization } });
const ORDER = { url: `${API}/orders/{id}`, parameters: [{ name: "id", location: "path", required: true }] };

export const commonExamples = (): Record<string, Example> => ({
  "unknown-document": {
    note: "`url` marks a Shukai tool.",
    wrong: inlineJson({ address: API }),
    right: inlineJson({ url: API }),
  },
  "invalid-value": { wrong: inlineJson({ method: "post", url: API }), right: inlineJson({ method: "POST", url: API }) },
  "unknown-root": {
    note: "Shukai sends it to the API as it stands.",
    wrong: posting({ who: "{{handof.contact}}" }),
    right: posting({ who: "{{handoff.contact}}" }),
  },
  "token-not-resolved": {
    note: "In Shukai, a parameter's `{name}` is filled in only in the URL. A `body` parameter needs none.",
    wrong: inlineJson({ ...ORDER, headers: { "X-Order": "{id}" } }),
    right: inlineJson(ORDER),
  },
  "unknown-key": {
    note: "In Shukai, that is so for `handoff` and `user`, and for `secret` and `screen` once the tool lists its `secrets` or `routes`.",
    wrong: posting({ asked: "{{handoff.questoin}}" }),
    right: posting({ asked: "{{handoff.question}}" }),
  },
  "undeclared-arg": {
    note: "In Shukai, `{name}` in the URL needs a parameter with the location `path`.",
    wrong: inlineJson({ ...ORDER, parameters: [] }),
    right: inlineJson(ORDER),
  },
  "always-empty": {
    note: "In Shukai, `{{user}}` is empty on a tool that only delivers leads.",
    wrong: delivering("Bearer {{user}}"),
    right: delivering("Bearer {{secret.crm}}"),
  },
  "duplicate-name": {
    wrong: inlineJson({ name: "find", url: `${API}/users` }),
    right: inlineJson({ name: "find_user", url: `${API}/users` }),
    beside: { "b.tool.json": inlineJson({ name: "find", url: `${API}/orders` }) },
  },
  "body-mismatch": {
    note: "A Shukai tool with no `method` is a `GET`.",
    wrong: inlineJson({ url: API, body: { who: "{{handoff.contact}}" } }),
    right: posting({ who: "{{handoff.contact}}" }),
  },
  "unescaped-in-query": {
    note: "Shukai escapes nothing, so send the value in a field of its own.",
    wrong: inlineJson({ url: API, query: { filter: "email = '{{handoff.contact}}'" } }),
    right: inlineJson({ url: API, query: { email: "{{handoff.contact}}" } }),
  },
  "token-in-json-text": {
    wrong: posting('{"note": "{{handoff.comment}}"}'),
    right: posting({ note: "{{handoff.comment}}" }),
  },
});
