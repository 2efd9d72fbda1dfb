// The faults that reading `source_ts` finds, which lowering reports.
import type { Rule } from "../../../analysis/rule";
import { inlineJson } from "../../../syntax/insert";
import { code, handler } from "../examples";

export const codeSyntax: Rule = {
  code: "code-syntax",
  severity: "error",
  explanation:
    "`source_ts` does not parse as TypeScript, has an `await` outside any function, or imports a value. Code runs with no modules. An import that is unused, or used only as a type, is fine. Code in a file of its own may import the project's other files, and gets this finding where they cannot be joined into one module.",
  example: () => ({ wrong: handler("return { ok: };"), right: handler("return { ok: true };") }),
};

export const codeNoHandler: Rule = {
  code: "code-no-handler",
  severity: "error",
  explanation:
    "`source_ts` has no function for Talqing to call. It finds a default export, an exported `handler`, `function handler`, `var handler` and `exports.handler`, but not a `const handler` that is not exported.",
  example: () => ({ wrong: code("async function main() { return {}; }"), right: handler("return {};") }),
};

export const unavailableGlobal: Rule = {
  code: "unavailable-global",
  severity: "error",
  explanation:
    "Code uses a name that is neither declared nor in Talqing's sandbox. That has the language's own globals, `console` and `fetch`, but no timers, `URL`, `btoa`, `crypto` or `Buffer`. Its `console` and the reply to `fetch` also have fewer members than elsewhere. A name that the code tests with `typeof` is left alone.",
  example: () => ({
    wrong: handler("return { query: new URLSearchParams({ q: input.args.q }).toString() };"),
    right: handler("return { query: 'q=' + encodeURIComponent(input.args.q) };"),
  }),
};

export const utcInCode: Rule = {
  code: "utc-in-code",
  severity: "warning",
  explanation:
    "Code asks the present date for its local hour or day, and gets that of UTC. So does `Intl.DateTimeFormat` without a `timeZone`. Code never runs in the agent's timezone. The text of `system_vars.now` has the local time, and `toLocaleString` takes a `timeZone`.",
  example: () => ({
    wrong: handler("return { open: new Date(input.system_vars.now).getHours() < 17 };"),
    right: handler("return { open: Number(input.system_vars.now.slice(11, 13)) < 17 };"),
  }),
};

export const lostWrite: Rule = {
  code: "lost-write",
  severity: "warning",
  explanation:
    "Code assigns to, deletes or adds to a value in `input.userdata` or `input.tooldata`, and never reads that value again. The input is a copy, so nothing is stored. Return the value, and publish it with `publish_fields`.",
  example: () => ({
    wrong: handler("input.userdata.verified = true; return {};"),
    right: inlineJson({
      kind: "code",
      config: { source_ts: "export default () => ({ verified: true });" },
      publish_fields: [{ path: "verified", store: "userdata" }],
    }),
  }),
};
