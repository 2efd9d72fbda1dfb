// A stand-in for Talqing's API, on loopback. It tidies what it is sent as the platform's source does.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as textFrom } from "node:stream/consumers";

export const KEY = "tq_stand_in_0123456789abcdef";

/** A number as it is spelt, such as `1.0`, which JavaScript would lose. */
export const exact = (spelling) => `\0${spelling}`;
const decode = (text) =>
  JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
      token.startsWith('"') || String(Number(token)) === token ? token : JSON.stringify(exact(token)),
    ),
  );
const encode = (value) => JSON.stringify(value).replace(/"\\u0000([^"]*)"/g, "$1");

const nulls = (...keys) => Object.fromEntries(keys.map((key) => [key, null]));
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
const BLANK = {
  description: "",
  json_schema: {},
  silent: false,
  long_running_task: false,
  disable_interruptions: false,
};
const CONTENT = ["name", "operations", ...Object.keys(BLANK)];
const hasResult = ({ kind }) => ["http", "code", "frontend_rpc"].includes(kind);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

function reordered(value) {
  if (Array.isArray(value)) return value.map(reordered);
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(mapValues(value, reordered));
  return Object.fromEntries(entries.sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1)));
}

function tidyField(value, key) {
  if (/timeout$/.test(key) && Number.isInteger(value)) return exact(`${value}.0`);
  const isTrimmed = /^(url|text|instructions|digits|destination|source_ts|key|path)$/.test(key);
  return isTrimmed && value ? value.trim() : reordered(value);
}

const tidy = (operation) => ({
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

const everyOperation = (operations) =>
  (operations ?? []).flatMap((each) => [each, ...everyOperation(each.then), ...everyOperation(each.else)]);
const only = (keys, object) =>
  Object.fromEntries(Object.entries(object).filter(([key, value]) => keys.includes(key) && value !== null));

export const refusal = (status, message, errors = []) => ({ status, body: { detail: { message, errors } } });

export class StandIn {
  /** The one that changed last comes first. */
  tools = [];
  agents = [];
  secrets = [];
  /** Each as `{ line, body }`, where the line is such as `GET /v1/tools`. */
  requests = [];
  pageSize = 200;
  /** The top-level fields that it saves. A newer platform has more. */
  fields = [...CONTENT];
  verdict = { errors: [], warnings: [] };
  #versions = new Map();
  #faults = [];
  #clock = 0;
  #server = createServer((request, response) => this.#serve(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  tool(name) {
    return this.tools.find((each) => each.name === name);
  }

  /** Makes or changes a tool, as the dashboard would. */
  save(content, tool = this.tool(content.name) ?? { id: randomUUID(), ...BLANK, published_version: null }) {
    Object.assign(tool, only(this.fields, content), { updated_at: new Date(this.#clock++).toISOString() });
    Object.assign(tool, { json_schema: reordered(tool.json_schema), operations: (tool.operations ?? []).map(tidy) });
    this.tools = [tool, ...this.tools.filter((each) => each !== tool)];
    return tool;
  }

  publish(tool) {
    const version = structuredClone({ ...only(CONTENT, tool), version: ++tool.published_version });
    const operations = everyOperation(version.operations);
    for (const { kind, config } of operations) if (kind === "code") config.compiled_js = "compiled";
    version.silent ||= !operations.some((each) => hasResult(each) && !each.silent && !each.background_execution);
    this.#versions.set(`tools/${tool.id}/versions/${version.version}`, version);
    return { tool_id: tool.id, version: version.version, warnings: this.verdict.warnings };
  }

  /** `live` is the config of its published version, if it has one. */
  addAgent(config, live) {
    const agent = { id: randomUUID(), config, published_version: live ? 1 : null };
    this.#versions.set(`agents/${agent.id}/versions/1`, { version: 1, config: live });
    this.agents.push(agent);
    return agent;
  }

  /** Has `fault` answer the next requests whose line fits. It is given the real answer to call, and may give "hang" or "drop". */
  on(pattern, fault, times = 1) {
    this.#faults.push({ pattern, fault, times });
  }

  lines(pattern = /./) {
    return this.requests.map(({ line }) => line).filter((line) => pattern.test(line));
  }

  async #serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const [line, sent] = [`${request.method} ${pathname}`, await textFrom(request)];
    this.requests.push({ line, body: sent });
    const real = () =>
      request.headers.authorization === `Bearer ${KEY}`
        ? this.#answer(request.method, pathname.slice("/v1/".length), searchParams, sent && decode(sent))
        : refusal(401, `Invalid API key: ${request.headers.authorization}`);
    const planned = this.#faults.find((each) => each.pattern.test(line) && each.times-- > 0);
    const answer = planned ? planned.fault(real) : real();
    if (answer === "drop") request.socket.destroy();
    else if (answer !== "hang")
      response.writeHead(answer.status ?? 200, answer.headers).end(answer.text ?? encode(answer.body ?? {}));
  }

  #answer(method, path, query, body) {
    const [list, id, action] = path.split("/");
    if (method === "GET" && !id) {
      const [offset, limit] = [Number(query.get("offset")), Math.min(query.get("limit") ?? 50, this.pageSize)];
      const items = this[list].slice(offset, offset + limit);
      return { body: { items, has_more: offset + limit < this[list].length, limit, offset } };
    }
    if (this.#versions.has(path)) return { body: this.#versions.get(path) };
    const tool = this.tools.find((each) => each.id === id);
    if (list !== "tools" || (id && !tool)) return refusal(404, "Not found");
    if (method === "GET") return { body: tool };
    if (action === "validate") return { body: this.verdict };
    if (!body || (!id && Object.values(body).includes(null))) return refusal(422, "Invalid body");
    if (action === "publish")
      return this.verdict.errors.length > 0
        ? refusal(400, "The tool is not valid", this.verdict.errors)
        : { body: this.publish(tool) };
    if ((this.tool(body.name) ?? tool) !== tool) return refusal(409, `A tool named ${body.name} exists`);
    return { status: id ? 200 : 201, body: this.save(body, tool) };
  }
}
