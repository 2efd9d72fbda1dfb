import { lowerRequest, methodShape, requestFields, requestLine } from "../../../lowering/http";
import { resultOfReply } from "../runtime/http";
import { REQUEST_ROOTS } from "../tokens/roots";
import { timeout } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Sends an HTTP request. A status of 400 or more fails it, as does a reply that is not JSON or is over 1 MB.",
  hasResult: true,
  shape: {
    method: methodShape({ required: true }),
    ...requestFields(REQUEST_ROOTS, {
      url: "Where the request goes. Values are pasted into it as they are, so put free text under `query`.",
      headers: "The request's headers. One that is a lone token with no value is left out.",
      query: "The query string, form-encoded. If any value is left in it, it replaces the query written in `url`.",
      body: "An object or array is sent as JSON, and a string as it is. `null` sends no body.",
    }),
    timeout: timeout({ default: 20, max: 120 }),
  },
  sample: { method: "«GET»", url: "https://«api.example.com/orders»" },
  lower: (_config, { configNode }) => ({ request: configNode && lowerRequest(configNode) }),
  summary: ({ request }) => requestLine(request?.node),
  // The driver has sent the step's request by now.
  run: ({ reply }) => reply && resultOfReply(reply),
});
