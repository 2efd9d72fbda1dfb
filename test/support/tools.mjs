// Builders of small tools, so that a test shows only what it is about.
export const API = "https://api.example.com";

export const say = (text) => ({ kind: "say", config: { text } });
export const http = (config = {}, more = {}) => ({
  kind: "http",
  config: { method: "GET", url: API, ...config },
  ...more,
});
export const set = (store, key, value = 1) => ({ kind: "set_variable", config: { key, value, store } });
export const branch = (left, op, right, branches = {}) => ({ kind: "if", config: { left, op, right }, ...branches });
export const publishing = (path, store = "tooldata", more = {}) =>
  http({}, { publish_fields: [{ path, store }], ...more });
export const code = (source_ts, more = {}) => ({ kind: "code", config: { source_ts }, ...more });
export const file = (path) => ({ $file: path });
export const handler = (body, parameter = "input") =>
  code(`export default async function handler(${parameter}) {\n${body}\n}`);
export const tool = (properties, ...operations) => ({ name: "a", json_schema: { properties }, operations });
export const named = (name, ...operations) => ({ name, operations });
export const shukai = (fields = {}) => ({ url: API, ...fields });

export const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content));
