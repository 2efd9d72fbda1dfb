// What Talqing makes of a tool as it saves and publishes it.
import { exact, mapValues, nulls, reordered } from "./json.mjs";

const CONFIGS = {
  http: { headers: {}, query: {}, ...nulls("body", "timeout") },
  code: nulls("timeout", "compiled_js"),
  frontend_rpc: nulls("payload", "timeout"),
  if: nulls("right"),
  say: { wait_for_playback: false },
  generate_reply: { wait_for_playback: false },
  handoff: { context: "transcript", ...nulls("target_agent_id", "agent_name", "summary", "recent_turns", "message") },
  transfer: { mode: "cold", on_failure: "continue", ringing_timeout: null },
};
export const BLANK = {
  description: "",
  json_schema: {},
  silent: false,
  long_running_task: false,
  disable_interruptions: false,
};
export const CONTENT = ["name", "operations", ...Object.keys(BLANK)];
const hasResult = ({ kind }) => ["http", "code", "frontend_rpc"].includes(kind);

function tidyField(value, key) {
  if (/timeout$/.test(key) && Number.isInteger(value)) return exact(`${value}.0`);
  const isTrimmed = /^(url|text|instructions|digits|destination|source_ts|key|path)$/.test(key);
  return isTrimmed && value ? value.trim() : reordered(value);
}

export const tidy = (operation) => ({
  on_error: "abort",
  ...operation,
  config: mapValues({ ...CONFIGS[operation.kind], ...operation.config }, tidyField),
  ...(hasResult(operation) && {
    silent: operation.silent ?? false,
    background_execution: operation.background_execution ?? false,
    publish_fields: (operation.publish_fields ?? []).map((entry) => mapValues({ key: null, ...entry }, tidyField)),
  }),
  ...(operation.kind === "if" && { then: operation.then?.map(tidy) ?? null, else: operation.else?.map(tidy) ?? null }),
});

export const everyOperation = (operations) =>
  (operations ?? []).flatMap((each) => [each, ...everyOperation(each.then), ...everyOperation(each.else)]);
export const only = (keys, object) =>
  Object.fromEntries(Object.entries(object).filter(([key, value]) => keys.includes(key) && value !== null));

export function versionOf(tool) {
  const version = structuredClone(only(CONTENT, tool));
  const operations = everyOperation(version.operations);
  for (const { kind, config } of operations) if (kind === "code") config.compiled_js = "compiled";
  version.silent ||= !operations.some((each) => hasResult(each) && !each.silent && !each.background_execution);
  return version;
}
