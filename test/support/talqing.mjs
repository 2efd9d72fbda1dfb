// A stand-in for Talqing's API, on loopback. It tidies what it is sent, and refuses what the platform's source refuses.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as textFrom } from "node:stream/consumers";
import { entriesIn, savedConfig } from "./talqing/agents.mjs";
import { decode, encode, Refusal, reordered } from "./talqing/json.mjs";
import { BLANK, CONTENT, everyOperation, only, tidy, versionOf } from "./talqing/tools.mjs";

export { exact } from "./talqing/json.mjs";

export const KEY = "tq_stand_in_0123456789abcdef";

export const refusal = (status, message, errors = []) => ({ status, body: { detail: { message, errors } } });

const ROUTES = ["GET", "POST", "GET id", "PATCH id", "GET id versions", "POST id validate", "POST id publish"];

const nameOf = (thing) => thing.config?.name ?? thing.name;

export class StandIn {
  /** In each list, what changed last comes first. */
  tools = [];
  tasks = [];
  agents = [];
  secrets = [];
  /** Each as `{ line, body }`, where the line is such as `GET /v1/tools`. */
  requests = [];
  key = KEY;
  pageSize = 200;
  /** The top-level fields of a tool that it saves. A newer platform has more. */
  fields = [...CONTENT];
  /** What it says when it validates or publishes. */
  verdict = { errors: [], warnings: [] };
  #versions = new Map();
  #otherNames = new Set();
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
    return this.#named("tools", name);
  }

  task(name) {
    return this.#named("tasks", name);
  }

  agent(name) {
    return this.#named("agents", name);
  }

  #named(list, name) {
    return this[list].find((each) => nameOf(each) === name);
  }

  #withId(list, id) {
    return this[list].find((each) => each.id === id);
  }

  #listOf(thing) {
    return ["tools", "tasks", "agents"].find((list) => this[list].includes(thing));
  }

  #store(list, thing) {
    thing.updated_at = new Date(this.#clock++).toISOString();
    this[list] = [thing, ...this[list].filter((each) => each !== thing)];
    return thing;
  }

  /** Makes or changes a tool, as the dashboard would. */
  save(content, tool = this.tool(content.name) ?? { id: randomUUID(), ...BLANK, published_version: null }) {
    Object.assign(tool, only(this.fields, content));
    Object.assign(tool, { json_schema: reordered(tool.json_schema), operations: (tool.operations ?? []).map(tidy) });
    return this.#store("tools", tool);
  }

  saveAgent(config, agent = this.agent(config.name)) {
    return this.#saveConfig("agents", config, agent);
  }

  saveTask(config, task = this.task(config.name)) {
    return this.#saveConfig("tasks", config, task);
  }

  #saveConfig(list, given, thing = { id: randomUUID(), published_version: null }) {
    const config = savedConfig(list, given, thing.config);
    for (const { noun, entry } of entriesIn(config)) {
      if (entry[noun]) this.#moveOut(noun, entry);
      else if ((entry[`${noun}_version`] ?? 0) > this.#live(noun, entry[`${noun}_id`]))
        throw new Refusal(400, `The ${noun} has no version ${entry[`${noun}_version`]}`);
    }
    for (const entry of config.mcps ?? []) this.#moveOutOther("mcp", "integration_id", entry);
    for (const entry of config.faqs ?? []) this.#moveOutOther("faq", "faq_id", entry);
    return this.#store(list, Object.assign(thing, { config }));
  }

  /** An inline tool or task becomes a resource of its own. */
  #moveOut(noun, entry) {
    if (this.#named(`${noun}s`, entry[noun].name)) throw new Refusal(409, `A ${noun} named ${entry[noun].name} exists`);
    const made = noun === "tool" ? this.save(entry.tool) : this.saveTask(entry.task);
    this.publish(made);
    Object.assign(entry, { [`${noun}_id`]: made.id, [noun]: null });
  }

  /** So does an inline MCP server or FAQ. Sync never reads those, so only their names are kept. */
  #moveOutOther(noun, idField, entry) {
    if (!entry[noun]) return;
    const name = `${noun} ${entry[noun].name}`;
    if (this.#otherNames.has(name)) throw new Refusal(409, `The ${name} exists`);
    this.#otherNames.add(name);
    Object.assign(entry, { [idField]: randomUUID(), [noun]: null });
  }

  /** The number of the live version of what a reference leads to. */
  #live(noun, id) {
    const version = this.#withId(`${noun}s`, id)?.published_version;
    if (!version) throw new Refusal(400, `The ${noun} ${id} does not exist, or is not published`);
    return version;
  }

  #nextVersion(thing) {
    if (!thing.config) {
      for (const { config } of everyOperation(thing.operations))
        if (config.target_agent_id) this.#live("agent", config.target_agent_id);
      return versionOf(thing);
    }
    const config = structuredClone(thing.config);
    for (const { noun, entry } of entriesIn(config))
      if (noun !== "agent") entry[`${noun}_version`] ??= this.#live(noun, entry[`${noun}_id`]);
    return { config };
  }

  /** Publishes a tool, task or agent. */
  publish(thing) {
    const list = this.#listOf(thing);
    const version = { ...this.#nextVersion(thing), version: ++thing.published_version };
    this.#store(list, thing);
    this.#versions.set(`${list}/${thing.id}/versions/${version.version}`, version);
    return { [`${list.slice(0, -1)}_id`]: thing.id, version: version.version, warnings: this.verdict.warnings };
  }

  /** A version of a tool, task or agent: by default the live one. */
  version(thing, number = thing.published_version) {
    return this.#versions.get(`${this.#listOf(thing)}/${thing.id}/versions/${number}`);
  }

  /** What a call to an agent or a task runs: its live config, with each reference replaced by what it leads to. */
  running(thing, number) {
    const { config } = this.version(thing, number);
    const all = (wanted, read) =>
      entriesIn(config).flatMap(({ noun, entry }) =>
        noun === wanted ? [read(this.#withId(`${noun}s`, entry[`${noun}_id`]), entry[`${noun}_version`])] : [],
      );
    return {
      ...config,
      tools: all("tool", (tool, version) => this.version(tool, version)),
      tasks: all("task", (task, version) => this.running(task, version)),
      handoffs: all("agent", nameOf),
    };
  }

  /** Has `fault` answer the next requests whose line fits. It is given the real answer to call, and may give "hang" or "drop". */
  on(pattern, fault, times = 1) {
    this.#faults.push({ pattern, fault, times });
  }

  /** Answers `count` more requests. It carries out the next one and loses the answer, and drops all after that. */
  cutAfter(count) {
    this.on(/./, (real) => real(), count);
    this.on(/./, (real) => real() && "drop");
    this.on(/./, () => "drop", Infinity);
  }

  clearFaults() {
    this.#faults = [];
  }

  lines(pattern = /./) {
    return this.requests.map(({ line }) => line).filter((line) => pattern.test(line));
  }

  async #serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const [line, sent] = [`${request.method} ${pathname}`, await textFrom(request)];
    this.requests.push({ line, body: sent });
    const real = () => {
      const { authorization } = request.headers;
      if (authorization !== `Bearer ${this.key}`) return refusal(401, `Invalid API key: ${authorization}`);
      try {
        return this.#answer(request.method, pathname.slice("/v1/".length), searchParams, sent && decode(sent));
      } catch (error) {
        if (error instanceof Refusal) return refusal(error.status, error.message);
        throw error;
      }
    };
    const planned = this.#faults.find((each) => each.pattern.test(line) && each.times-- > 0);
    const answer = planned ? await planned.fault(real) : real();
    if (answer === "drop") request.socket.destroy();
    else if (answer !== "hang")
      response.writeHead(answer.status ?? 200, answer.headers).end(answer.text ?? encode(answer.body ?? {}));
  }

  #answer(method, path, query, body) {
    const [list, id, action] = path.split("/");
    if (!["tools", "tasks", "agents", "secrets"].includes(list)) throw new Refusal(404, "Not found");
    const route = [method, id && "id", action].filter(Boolean).join(" ");
    if (!ROUTES.includes(route) || (list === "secrets" && route !== "GET")) throw new Refusal(405, "Not allowed");
    if (route === "GET") {
      if (query.get("limit") > 200) throw new Refusal(422, "The limit is at most 200");
      const [offset, limit] = [Number(query.get("offset")), Math.min(query.get("limit") ?? 50, this.pageSize)];
      const items = this[list].slice(offset, offset + limit);
      return { body: { items, has_more: offset + limit < this[list].length, limit, offset } };
    }
    if (this.#versions.has(path)) return { body: this.#versions.get(path) };
    const thing = this.#withId(list, id);
    if ((id && !thing) || action === "versions") throw new Refusal(404, "Not found");
    if (method === "GET")
      return { body: thing.config ? { ...thing, versions: [{ published_by: "ada@example.com" }] } : thing };
    if (action === "validate") return { body: this.#validate(thing) };
    if (action === "publish") {
      if ((list === "tools") !== Boolean(body)) throw new Refusal(422, "Only a tool is published with a body");
      const { errors } = this.#validate(thing);
      return errors.length > 0 ? refusal(400, "It is not valid", errors) : { body: this.publish(thing) };
    }
    return { status: id ? 200 : 201, body: this.#write(list, thing, body) };
  }

  #validate(thing) {
    try {
      this.#nextVersion(thing);
      return this.verdict;
    } catch ({ message }) {
      return { ...this.verdict, errors: [message] };
    }
  }

  #write(list, thing, body) {
    const isValid =
      list === "tools"
        ? body && (thing || (body.name && !Object.values(body).includes(null)))
        : String(Object.keys(body)) === "config";
    if (!isValid) throw new Refusal(422, "Invalid body");
    if ((this.#named(list, nameOf(body)) ?? thing) !== thing)
      throw new Refusal(409, `The name ${nameOf(body)} is taken`);
    return list === "tools" ? this.save(body, thing) : this.#saveConfig(list, body.config, thing);
  }
}
