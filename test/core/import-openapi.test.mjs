import { describe, expect, test } from "vitest";
import { configOf, imported, refusalOf, sent, sourceOf } from "../support/import.mjs";
import { run } from "../support/run.mjs";

const API = "https://api.example.com";
const FORM = "application/x-www-form-urlencoded";
const STRING = { type: "string" };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const object = (properties, required) => ({ type: "object", properties, required });
const content = (schema, type = "application/json", more = {}) => ({ content: { [type]: { schema, ...more } } });
const REPLY = { responses: { 200: content(undefined, undefined, { example: { ok: true } }) } };
const orNull = (schema) => ({ anyOf: [schema, { type: "null" }] });
const query = (name, schema, more) => ({ name, in: "query", schema, ...more });

/** A description with one `POST /a`. */
const api = (operation, components = {}, more = {}) => ({
  openapi: "3.0.3",
  servers: [{ url: API }],
  paths: { "/a": { post: { operationId: "doIt", ...operation } } },
  components,
  ...more,
});
const withField = (schema, schemas) =>
  api({ requestBody: content(object({ a: schema }, ["a"])), ...REPLY }, { schemas });
const schemaOf = (...args) => {
  const { description: _, ...rest } = imported(withField(...args)).tool.json_schema.properties.a;
  return rest;
};

describe("operations", () => {
  test("names are in snake case and unique, and a description is the summary with what the details add", () => {
    const paths = {
      "/a": {
        get: {
          operationId: "getHTTPStatus",
          summary: "Get it",
          description: "See [the docs](https://x.example).\n\nMore.",
        },
        put: { operationId: "get-http-status" },
      },
      "/calls/{id}": {
        get: { summary: "Read", description: "Read a call." },
        post: { operationId: "stopRecording" },
        put: { operationId: "../2fa/été" },
      },
      "x-note": { get: {} },
    };
    expect(imported(api({}, {}, { paths })).tools.map(({ name, description }) => `${name}: ${description}`)).toEqual([
      "get_http_status: Get it. See the docs.",
      "get_http_status_2: Get http status.",
      "get_call: Read a call.",
      "stop_recording_2: Stop recording.",
      "_2fa_ete: 2fa ete.",
    ]);
  });

  test("the nearest level's server counts, with its defaults", () => {
    const urlWith = (servers, own) =>
      configOf(api({}, {}, { servers, paths: { "/a": { servers: own?.[0], get: { servers: own?.[1] } } } })).url;
    const at = (host) => [{ url: `https://${host}.example.com/` }];
    expect(urlWith(at("root"), [at("path")])).toBe("https://path.example.com/a");
    expect(urlWith(at("root"), [at("path"), at("own")])).toBe("https://own.example.com/a");
    const variables = { region: { default: "eu" }, v: { default: "v2" } };
    expect(urlWith([{ url: "http://old.example.com" }, { url: "https://{region}.{org}.com/{v}", variables }])).toBe(
      "https://eu.{{vars.org}}.com/v2/a",
    );
    expect(urlWith([{ url: "/v3" }])).toBe("{{vars.base_url}}/v3/a");
    expect(urlWith()).toBe("{{vars.base_url}}/a");
  });

  test("parameters of each level and place, whatever their names, and none that is left out is sent", async () => {
    const item = {
      parameters: [{ name: "order-id", in: "path", schema: STRING }, query("n", STRING), query("kept", STRING)],
      get: {
        parameters: [
          { $ref: "#/components/parameters/a~1b%20c", description: "How many" },
          query("order-id", { type: "array", items: STRING }),
          query("ids", { type: "array", items: { enum: ["a", "b"] } }, { explode: false }),
          query("page", object({ size: { type: "integer" } }), { style: "deepObject" }),
          query("meta", { type: "object" }),
          query("constructor", STRING),
          { name: "X-Trace", in: "header", schema: STRING },
          { name: "X-Version", in: "header", required: true, schema: { enum: ["2"] } },
          { name: "Accept", in: "header", schema: STRING },
          { name: "on", in: "path", schema: { type: "boolean" } },
        ],
      },
    };
    const { tool, said } = imported(
      api(
        {},
        { parameters: { "a/b c": query("n", { type: "integer" }) } },
        { paths: { "/o/{order-id}/{on}?v=1": item } },
      ),
    );
    expect(tool.json_schema).toMatchObject({
      properties: {
        n: { type: "integer", description: "How many" },
        ids: { description: "A list, separated by commas, of: a, b." },
        x_trace: STRING,
        constructor_2: STRING,
      },
      required: ["order_id", "on"],
    });
    expect(said).toMatch(/`meta` is left out/);
    const { url, headers } = await sent(tool, { order_id: "7", on: "true", order_id_2: ["a", "b"], page_size: 2 });
    expect([url, headers]).toEqual([
      `${API}/o/7/true?v=1&order-id=a&order-id=b&page%5Bsize%5D=2`,
      { "X-Version": "2" },
    ]);
  });

  test.each([
    [{ type: "http", scheme: "Bearer" }, { headers: { Authorization: "Bearer {{secrets.EXAMPLE_API_KEY}}" } }],
    [{ type: "http", scheme: "basic" }, { headers: { Authorization: "Basic {{secrets.EXAMPLE_BASIC_AUTH}}" } }],
    [{ type: "oauth2" }, { headers: { Authorization: "Bearer {{secrets.EXAMPLE_ACCESS_TOKEN}}" } }],
    [{ type: "apiKey", in: "query", name: "code" }, { query: { code: "{{secrets.EXAMPLE_CODE}}" } }],
    [{ type: "apiKey", in: "cookie", name: "sid" }, { headers: { Cookie: "sid={{secrets.EXAMPLE_SID}}" } }],
  ])("the scheme %j is a secret, unless the operation has no security", (scheme, config) => {
    const components = { securitySchemes: { tls: { type: "mutualTLS" }, scheme } };
    const security = [{}, { tls: [] }, { scheme: [] }];
    const parameters = scheme.name && [{ name: scheme.name, in: scheme.in }];
    expect(configOf(api({ parameters }, components, { security }))).toEqual({
      method: "POST",
      url: `${API}/a`,
      ...config,
    });
    expect(configOf(api({ security: [] }, components, { security }))).toEqual({ method: "POST", url: `${API}/a` });
  });

  test("no two credentials share a secret, and a scheme has the same one in every tool", () => {
    const securitySchemes = {
      far: { $ref: "other.yaml#/key" },
      bearer: { type: "http", scheme: "bearer" },
      key: { type: "apiKey", in: "header", name: "Api-Key" },
    };
    const servers = [{ url: `${API}:8443` }];
    const headersOf = (operation) => configOf(api(operation, { securitySchemes }, { servers })).headers;
    const parameters = [{ name: "X-Api-Key", in: "header", required: true }];
    expect(headersOf({ security: [{ bearer: [], key: [] }], parameters })).toEqual({
      Authorization: "Bearer {{secrets.EXAMPLE_API_KEY}}",
      "Api-Key": "{{secrets.EXAMPLE_API_KEY_2}}",
      "X-Api-Key": "{{secrets.EXAMPLE_API_KEY_3}}",
    });
    expect(headersOf({ security: [{ key: [] }] })).toEqual({ "Api-Key": "{{secrets.EXAMPLE_API_KEY_2}}" });
    expect(refusalOf(api({ security: [{ far: [] }] }, { securitySchemes }))).toContain("other.yaml");
  });

  test("a requirement of two schemes is met whole or not at all", () => {
    const securitySchemes = {
      tls: { type: "mutualTLS" },
      key: { type: "apiKey", in: "header", name: "X-Key" },
      bearer: { type: "http", scheme: "bearer" },
    };
    expect(refusalOf(api({ security: [{ key: [], tls: [] }] }, { securitySchemes }))).toContain(
      "it needs the security scheme `key` and `tls`, and a tool cannot use `tls`",
    );
    const { headers } = configOf(api({ security: [{ key: [], tls: [] }, { bearer: [] }] }, { securitySchemes }));
    expect(Object.keys(headers)).toEqual(["Authorization"]);
  });

  test("a key that is marked as optional is sent all the same, but in the query only if nothing else signs in", () => {
    const parameters = [{ name: "xi-api-key", in: "header", schema: orNull(STRING) }, query("api_key", STRING)];
    expect(configOf(api({ parameters }))).toMatchObject({
      headers: { "xi-api-key": "{{secrets.EXAMPLE_XI_API_KEY}}" },
      query: { api_key: "{{secrets.EXAMPLE_API_KEY}}" },
    });
    const securitySchemes = { bearer: { type: "http", scheme: "bearer" } };
    expect(configOf(api({ parameters, security: [{ bearer: [] }] }, { securitySchemes })).query).toBeUndefined();
  });

  const DEEP = { style: "deepObject", explode: true };
  const LIST = { type: "array", items: STRING };
  test.each([
    [orNull(object({ gte: { type: "integer" } })), DEEP, { p_gte: 1 }, "p[gte]=1"],
    [{ anyOf: [{ type: "integer" }, ref("Range")] }, DEEP, { p_gte: 1 }, "p[gte]=1"],
    [object({ a: object({ b: LIST }) }), DEEP, { p_a_b: ["x", "y"] }, "p[a][b][]=x&p[a][b][]=y"],
    [LIST, DEEP, { p: ["x", "y"] }, "p[]=x&p[]=y"],
    [{ anyOf: [LIST, { enum: [""] }] }, DEEP, { p: ["x"] }, "p[]=x"],
    [orNull(LIST), { explode: false }, { p: "x,y" }, "p=x,y"],
    [orNull(LIST), {}, { p: ["x", "y"] }, "p=x&p=y"],
    [orNull(ref("Range")), {}, { gte: 1 }, "gte=1"],
  ])("the query parameter %j, %j", async (schema, style, args, expected) => {
    const schemas = { Range: object({ gte: { type: "integer" } }) };
    const { tool } = imported(api({ parameters: [query("p", schema, style)] }, { schemas }));
    expect(decodeURIComponent((await sent(tool, args)).url)).toBe(`${API}/a?${expected}`);
  });

  test("what has one possible value is filled in, unless sending it would change what is asked for", async () => {
    const only = { type: "string", enum: ["x"] };
    const { tool } = imported(
      api({
        parameters: [
          { name: "Version", in: "header", schema: orNull(only) },
          query("format", { ...only, default: "x" }),
          query("force", only),
        ],
        requestBody: content(object({ kind: only, n: { const: 2 } }, ["kind", "n"])),
      }),
    );
    expect(Object.keys(tool.json_schema.properties)).toEqual(["force"]);
    expect(await sent(tool)).toMatchObject({
      url: `${API}/a?format=x`,
      headers: { Version: "x" },
      body: { kind: "x", n: 2 },
    });
  });

  test("names lose what a generator added, where they stay distinct", () => {
    const named = (...ids) => Object.fromEntries(ids.map((operationId, at) => [["get", "put"][at], { operationId }]));
    const paths = {
      "/a": named("BookingsController_2024_08_13_createBooking", "UsersController_findAll"),
      "/b": named("TeamsController_getMembers", "OrgsController_getMembers"),
      "/c": named("SlotsController_2024_04_15_getSlots", "SlotsController_2024_09_04_getSlots"),
      "/items/{item_id}": named("read_item_items__item_id__get", "changeItemUsingPUT_1"),
      "/movies/{id}": named(undefined),
      "/status": named(undefined),
    };
    expect(sourceOf(api({}, {}, { paths })).requests.map(({ name }) => name)).toEqual([
      "create_booking",
      "find_all_users",
      "get_members_teams",
      "get_members_orgs",
      "slots_controller_2024_04_15_get_slots",
      "slots_controller_2024_09_04_get_slots",
      "read_item",
      "change_item",
      "get_movie",
      "get_status",
    ]);
  });

  test("filters that differ only in a sign get names that say which", () => {
    const parameters = ["StartTime", "StartTime<", "StartTime>", "size>="].map((name) => query(name, STRING));
    expect(Object.keys(imported(api({ parameters })).tool.json_schema.properties)).toEqual([
      "StartTime",
      "StartTimeBefore",
      "StartTimeAfter",
      "size_at_or_above",
    ]);
  });

  test.each([
    ['<p>Lists <a href="/x">tea</a> &amp; <code>cake</code>.</p>\n\n<p>More.</p>', "Lists tea & cake."],
    ["Takes <b>a</b> List<String>, if a < b.", "Takes a List<String>, if a < b."],
  ])("the description %j is plain text", (description, plain) => {
    expect(imported(api({ description })).tool.description).toBe(plain);
  });

  test("the example of a key is written nowhere", () => {
    const key = "q8Zr4Lm2Vx7Tn1Kp9Wd3";
    const { everything } = imported(
      api({
        summary: `Try ${key}`,
        parameters: [{ name: "X-Api-Key", in: "header", example: key }, query("next", { example: `/a?k=${key}` })],
        responses: { 200: content(undefined, undefined, { example: { next: `/a?k=${key}` } }) },
      }),
    );
    expect(everything).not.toContain(key);
  });

  test("a long integer in Swagger 2.0 keeps its digits", () => {
    const parameter = "{ name: shop, in: query, required: true, type: integer, enum: [12345678901234567891] }";
    const source = `swagger: "2.0"\nhost: api.example.com\npaths: { /a: { get: { parameters: [${parameter}] } } }`;
    expect(imported(source).tool.operations[0].config.query).toEqual({ shop: "12345678901234567891" });
  });

  test("Swagger 2.0 is read, over https unless it says otherwise", async () => {
    const list = { type: "array", items: STRING };
    const { tools } = imported({
      swagger: "2.0",
      host: "api.example.com",
      basePath: "/v1",
      securityDefinitions: { login: { type: "basic" } },
      security: [{ login: [] }],
      definitions: { Pet: object({ name: STRING }, ["name"]) },
      paths: {
        "/pets": {
          post: { parameters: [{ name: "pet", in: "body", schema: { $ref: "#/definitions/Pet" } }] },
          put: {
            consumes: [FORM],
            parameters: [
              { name: "ids", in: "query", ...list },
              { name: "tags", in: "formData", ...list },
            ],
          },
        },
      },
    });
    expect(await sent(tools[0], { name: "Rex" })).toMatchObject({
      url: `${API}/v1/pets`,
      headers: { Authorization: "Basic <secret:EXAMPLE_BASIC_AUTH>" },
      body: { name: "Rex" },
    });
    expect(await sent(tools[1], { ids: "1,2", tags: "a,b" })).toMatchObject({
      url: `${API}/v1/pets?ids=1%2C2`,
      body: "tags=a%2Cb",
    });
  });

  test("a number in YAML keeps its digits", () => {
    const parameters = [query("a", { enum: "LIST" }), query("b", { const: "LONG" }, { required: true })];
    const yaml = `# YAML\n${JSON.stringify(api({ parameters }))}`
      .replace('"LIST"', "[12345678901234567891, 1.0, 0x10, +2, .inf]")
      .replace('"LONG"', "12345678901234567893");
    const { text } = imported(yaml);
    expect(text).toContain('"enum": [12345678901234567891, 1.0, 16, 2, null]');
    expect(text).toContain('"b": "12345678901234567893"');
  });
});

describe("bodies", () => {
  test("a multipart form with no file is sent", async () => {
    const { tool } = imported(api({ requestBody: content(object({ a: STRING }), "multipart/form-data") }));
    expect((await sent(tool, { a: "tea" })).body).toContain('name="a"\r\n\r\ntea\r\n');
  });

  test("an optional file is left out, and the rest of its form is sent", () => {
    const photo = orNull({ type: "string", format: "binary" });
    const { tool, said } = imported(api({ requestBody: content(object({ a: STRING, photo }), "multipart/form-data") }));
    expect(Object.keys(tool.json_schema.properties)).toEqual(["a"]);
    expect(said).toContain("The optional file `photo` is left out");
  });

  test("a field that only the server writes is no argument, at any depth and through a reference", () => {
    const schemas = { Id: { type: "string", readOnly: true } };
    const body = object({ id: ref("Id"), a: object({ made: { allOf: [ref("Id")] }, b: STRING }, ["made"]) }, ["id"]);
    const { properties, required } = imported(api({ requestBody: content(body) }, { schemas })).tool.json_schema;
    expect([Object.keys(properties), required]).toEqual([["a"], undefined]);
    expect(properties.a).toEqual({ type: "object", description: "The value of `a`.", properties: { b: STRING } });
  });

  test("code is there only to leave out what is optional", async () => {
    const bodyWith = (required) =>
      imported(
        api({ requestBody: content(object({ "first-name": STRING, b: STRING, id: { readOnly: true } }, required)) }),
      ).tool;
    expect(bodyWith(["first-name", "b", "id"]).operations).toMatchObject([
      { config: { body: { "first-name": "{{args.first_name}}" } } },
    ]);
    expect((await sent(bodyWith(["first-name"]), { first_name: "A" })).body).toEqual({ "first-name": "A" });
  });

  test("a form is encoded, with brackets where it asks for them", async () => {
    const schema = object({ To: STRING, tags: { type: "array" }, gone: STRING });
    const bodyWith = async (encoding) =>
      (
        await sent(imported(api({ requestBody: content(schema, FORM, { encoding }) })).tool, {
          To: "+1",
          tags: ["a", "b"],
        })
      ).body;
    expect(await bodyWith()).toBe("To=%2B1&tags=a&tags=b");
    expect(await bodyWith({ tags: { style: "deepObject" } })).toBe("To=%2B1&tags%5B0%5D=a&tags%5B1%5D=b");
  });

  test.each([
    [content({ type: "array", items: STRING }), ["a"]],
    [content({ oneOf: [object({ a: STRING }), object({ b: STRING })] }), { b: "c" }],
    [content(object({ a: STRING }), "application/xml"), "<a/>"],
  ])("one that has no plain fields is one argument", async (requestBody, body) => {
    expect((await sent(imported(api({ requestBody })).tool, { body })).body).toEqual(body);
  });

  test("Shukai gets parameters, without the optional header that it cannot send", async () => {
    const operation = {
      parameters: [query("page[size]", { enum: [1, 2] }), { name: "X-Trace", in: "header" }],
      requestBody: content(object({ a: STRING, b: STRING }, ["a"])),
    };
    const { tool, said } = imported(api(operation), "shukai");
    expect(tool.parameters.at(-1)).toMatchObject({
      name: "page[size]",
      location: "query",
      description: "The page size. One of 1, 2.",
    });
    expect(said).toContain("`X-Trace` is left out");
    expect(await sent(tool, { a: "x" })).toMatchObject({ url: `${API}/a`, body: { a: "x" } });
  });

  test.each([
    [
      { requestBody: content(object({ file: { type: "string", format: "binary" } }), "multipart/form-data") },
      /uploads a file/,
    ],
    [
      { requestBody: content(object({ files: { type: "array", items: {} } }), "multipart/form-data") },
      /uploads a file/,
    ],
    [{ requestBody: content({}, "image/png") }, /uploads a file/],
    [{ requestBody: content(STRING) }, /bare JSON value/],
    [
      { requestBody: content({ $ref: "https://me:pw@x.example/s.json" }) },
      /refers to `https:\/\/x.example\/s.json`, and no other file/,
    ],
    [{ requestBody: content(ref("Lost")) }, /nothing at `#\/components\/schemas\/Lost`/],
    [{ requestBody: { $ref: "#/paths/~1a/post/requestBody" } }, /back to itself/],
    [{ security: [{ missing: [] }] }, /security scheme `missing`/],
    [{ parameters: [query("a", { const: "{{secrets.OTHER}}" }, { required: true })] }, /would be read as a token/],
  ])("%j is skipped", (operation, cause) => {
    expect(refusalOf(api(operation))).toMatch(/^Skipped `do_it` \(POST \/a\): /);
    expect(refusalOf(api(operation))).toMatch(cause);
  });
});

describe("arguments that the model is not asked for", () => {
  const address = object({ city: STRING, floor: STRING }, ["city"]);
  const description = api(
    {},
    { schemas: { Node: object({ next: ref("Node") }) } },
    {
      paths: {
        "/{AccountSid}": {
          post: {
            parameters: [query("page[size]", STRING), { name: "xi-api-key", in: "header" }],
            requestBody: content(object({ address, n: { type: "integer" }, node: ref("Node") }, ["address"])),
          },
        },
      },
    },
  );
  const filling = (fills) => ({ withheld: Object.entries(fills).map(([name, fill]) => ({ name, fill })) });

  test("a value is filled in by either spelling of its name, encoded in the path and typed in the body", async () => {
    const fills = { account_sid: "a/b", "page[size]": "5 {{vars.n}}", n: "7", "xi-api-key": "{{secrets.XI}}" };
    const { tool } = imported(description, "talqing", filling(fills));
    expect(Object.keys(tool.json_schema.properties)).toEqual(["address", "node"]);
    expect(await sent(tool, { address: { city: "Oslo" } }, { vars: { n: "x" } })).toMatchObject({
      url: `${API}/a%2Fb?page%5Bsize%5D=5+x`,
      headers: { "xi-api-key": "<secret:XI>" },
      body: { n: 7 },
    });
  });

  test.each([
    [{ type: "array" }, '["{{vars.email}}", "b"]', ["{{vars.email}}", "b"]],
    [{ oneOf: [STRING, { type: "array" }] }, '["to {{vars.a}}"]', ["to {{vars.a}}"]],
    [{ oneOf: [STRING, { type: "array" }] }, "7", "7"],
    [{ anyOf: [{ type: "integer" }, { type: "null" }] }, "7", 7],
    [{ type: "object" }, '{"a":{"b":"{{vars.b}}"}}', { a: { b: "{{vars.b}}" } }],
    [{ type: "integer" }, "{{vars.count}}", "{{vars.count}}"],
    [STRING, "[1]", "[1]"],
  ])("for the schema %j, the value %s is read as its type, with its tokens", (schema, fill, to) => {
    const { tool } = imported(api({ requestBody: content(object({ to: schema })) }), "talqing", filling({ to: fill }));
    expect(tool.operations).toMatchObject([{ config: { body: { to } } }]);
  });

  test("a header with a word before its secret is filled in whole", () => {
    const curl = `curl ${API}/a -H "Authorization: Bearer $KEY"`;
    const { tool } = imported(curl, "talqing", filling({ Authorization: "Token {{secrets.MINE}}" }));
    expect(tool.operations[0].config.headers).toEqual({ Authorization: "Token {{secrets.MINE}}" });
  });

  test("with only what is required, optional properties and unused definitions go too", () => {
    const { tool } = imported(description, "talqing", { requiredOnly: true, ...filling({ n: "7" }) });
    expect(Object.keys(tool.json_schema.properties)).toEqual(["AccountSid", "address"]);
    expect(tool.json_schema.properties.address.properties).toEqual({ city: STRING });
    expect(tool.json_schema.$defs).toBeUndefined();
    expect(tool.operations).toMatchObject([{ config: { body: { address: "{{args.address}}", n: 7 } } }]);
  });

  test.each([
    [{ n: "seven" }, /`n` takes JSON of the type `integer`/],
    [{ n: "about {{vars.n}}" }, /`n` takes JSON of the type `integer`/],
    [{ AccountSid: "{{vars.account" }, /has a broken token/],
    [{ AccountSid: "{vars.account}" }, /has a broken token/],
    [{ AccountSid: "{{vars.счёт}}" }, /has a broken token/],
    [{ AccountSid: "" }, /is empty, which would leave a gap/],
    [{ address: '{"{{vars.key}}": 1}' }, /cannot be the name of a field/],
    [{ n: "{{args.n}}" }, /reads `args.n`, and can read only/],
    [{ "xi-api-key": "q8Zr4Lm2Vx7Tn1Kp9Wd3" }, /^the value for `xi-api-key` is a credential[^\d]*$/],
  ])("%j is refused", (fills, cause) => expect(imported(description, "talqing", filling(fills)).said).toMatch(cause));

  test("a tool of over 15 arguments gets a note that names both options", () => {
    const saidOf = (length) =>
      imported(api({ parameters: Array.from({ length }, (_, n) => query(`p${n}`, STRING)) })).said;
    expect([saidOf(15), saidOf(16)]).toEqual(["", expect.stringMatching(/--required-only.*--fill/)]);
  });
});

describe("schemas", () => {
  test.each([
    [
      { type: "string", enum: ["a", "b"], nullable: true, xml: {} },
      { type: ["string", "null"], enum: ["a", "b", null] },
    ],
    [
      { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false, multipleOf: 0.01 },
      { type: "number", exclusiveMinimum: 0, maximum: 5 },
    ],
    [
      { type: "array", minItems: -1 },
      { type: "array", items: {} },
    ],
    [
      { type: "string", example: "a", default: "sk_live_0123456789abcdef" },
      { type: "string", examples: ["a"] },
    ],
    [
      { oneOf: [STRING, { type: "integer" }], nullable: true },
      { anyOf: [STRING, { type: "integer" }, { type: "null" }] },
    ],
    [orNull({ type: "string", maxLength: 2 }), { type: ["string", "null"], maxLength: 2 }],
    [
      {
        allOf: [
          { type: "number", minimum: 10, maximum: 20, multipleOf: 2 },
          { type: "integer", minimum: 1, maximum: 100, multipleOf: 3 },
        ],
      },
      { type: "integer", minimum: 10, maximum: 20, multipleOf: 6 },
    ],
    [{ allOf: [{ enum: ["a", "b", "c"] }, { enum: ["b", "c", "d"] }] }, { enum: ["b", "c"] }],
    [{ allOf: [{ pattern: "^a" }, { pattern: "b$" }] }, { pattern: "^a", allOf: [{ pattern: "b$" }] }],
    [{ pattern: "/^\\d+$/" }, { pattern: "^\\d+$" }],
    [{ pattern: "/^[a-z]+$/i" }, { pattern: "(?i)^[a-z]+$" }],
    [{ ...object({ b: STRING }, ["c"]), oneOf: [{ required: ["b"] }, { required: ["c"] }] }, object({ b: STRING })],
  ])("%j", (written, converted) => expect(schemaOf(written)).toEqual(converted));

  test("allOf is merged, down to a property that is refined", () => {
    const Base = object({ kind: STRING, n: STRING }, ["kind"]);
    const schema = { allOf: [ref("Base"), object({ kind: { enum: ["x"] }, m: STRING }, ["m"])] };
    expect(schemaOf(schema, { Base })).toEqual(
      object({ kind: { type: "string", enum: ["x"] }, n: STRING, m: STRING }, ["kind", "m"]),
    );
  });

  test("a cycle goes through $defs, and is judged at every depth", async () => {
    const { tool } = imported(
      withField(ref("Node"), { Node: object({ n: { type: "integer" }, next: { allOf: [ref("Node")] } }) }),
    );
    const passes = async (n) =>
      (await run(tool, { given: { args: { a: { next: { next: { next: { next: { n } } } } } } } })).ok;
    expect([await passes(1), await passes("x")]).toEqual([true, false]);
  });

  test("references that double at each level give a tool of modest size", () => {
    const levels = Array.from({ length: 60 }, (_, n) => [
      `S${n}`,
      object({ a: ref(`S${n + 1}`), b: { allOf: [ref(`S${n + 1}`)] } }),
    ]);
    expect(imported(withField(ref("S0"), { ...Object.fromEntries(levels), S60: STRING })).text.length).toBeLessThan(
      500_000,
    );
  });

  test("references that copy much are followed only so far", () => {
    const fields = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`f${n}`, ref("Big")]));
    expect(refusalOf(withField(object(fields), { Big: { enum: ["x".repeat(200_000)] } }))).toContain(
      "too much to import",
    );
  });

  test("a pattern that Python refuses is left out, with a note", () => {
    const { tool, said } = imported(
      withField(
        object({ b: { type: "array", items: { type: "string", pattern: "^\\p{L}+$" } }, c: { pattern: "^\\d$" } }),
      ),
    );
    expect(tool.json_schema.properties.a.properties).toEqual({
      b: { type: "array", items: STRING },
      c: { pattern: "^\\d$" },
    });
    expect(said).toContain("The pattern of `b` is left out");
  });
});

describe("scenarios", () => {
  test.each([
    { type: "string", pattern: "^(VA|MG)[0-9a-f]{32}$", example: "wrong" },
    { type: "string", pattern: "^[A-Z]+-\\d*$", minLength: 12 },
    { type: "string", maxLength: 2 },
    { type: "string", minLength: 20, example: 5 },
    { type: "integer", minimum: 10, exclusiveMinimum: true, multipleOf: 5, example: 11 },
    { type: "integer", maximum: -3, example: "7" },
    { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
    { type: "integer", enum: ["a", 2] },
    { type: "array", minItems: 2, items: object({ b: { type: "boolean" } }, ["b"]) },
    { ...object({ c: STRING }, ["c"]), oneOf: [object({ b: STRING }, ["b"])] },
  ])("their arguments fit %j", async (schema) => {
    const { tool, scenarios } = imported(withField(schema));
    expect((await sent(tool, scenarios[0][0].given.args)).method).toBe("POST");
  });

  test("there is none, and a note, where no value is found", () => {
    const { scenarios, said } = imported(
      withField({ type: "string", pattern: "^(?=.*\\d)(a+)+$", example: `${"a".repeat(60)}!` }),
    );
    expect([scenarios, said]).toEqual([[undefined], "It has no scenario: no value was found that fits `a`."]);
  });

  test("the reply is the first example, or is put together from the schema's, without credentials", () => {
    const replyOf = (media, schemas) =>
      imported(
        api(
          { responses: { 400: content({ example: 0 }), 201: { content: { "application/json": media } } } },
          { schemas },
        ),
      ).scenarios[0]?.[0].replies;
    expect(replyOf({ examples: { a: { value: [1] }, b: { value: [2] } } })).toEqual({
      "POST /a": { status: 201, body: [1] },
    });
    const Key = object({
      token: { example: "abc" },
      tags: { type: "array", items: { example: "a" } },
      none: STRING,
      self: ref("Key"),
    });
    expect(replyOf({ schema: ref("Key") }, { Key })["POST /a"].body).toMatchObject({ token: "example", tags: ["a"] });
    expect(replyOf({ schema: object({ a: STRING }) })).toBeUndefined();
  });
});

describe("documents", () => {
  const YAML = `openapi: 3.1.0\nservers: [{ url: "${API}" }]\n`;

  test("YAML may use an anchor any number of times, and merge it", () => {
    const paths = Array.from({ length: 150 }, (_, n) => `  /p${n}: { get: { <<: *base, operationId: op${n} } }`);
    const { requests } = sourceOf(
      `\uFEFF${YAML}x-base: &base { summary: Shared, operationId: lost }\npaths:\n${paths.join("\r\n")}`,
    );
    expect(requests.at(-1)).toEqual({ name: "op149", id: "op149", line: "GET /p149", description: "Shared." });
  });

  const bomb = (wrap) =>
    Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${wrap(`[*a${n}, *a${n}, *a${n}]`)}`).join("\n");
  test.each([
    ["nested aliases", `${YAML}a0: &a0 [x]\n${bomb((list) => list)}`, /aliases make it over 16 MiB/],
    ["nested merges", `${YAML}a0: &a0 {x: 1}\n${bomb((list) => `{<<: ${list}}`)}`, /aliases make it over 16 MiB/],
    ["an alias inside its anchor", `${YAML}a: &a [*a]`, /alias on line 3/],
    ["deep YAML", `${YAML}a: ${"[".repeat(100_000)}`, /200 levels/],
    [
      "depth by aliases",
      `${YAML}a: &a ${"[".repeat(150)}${"]".repeat(150)}\nb: ${"[".repeat(150)}*a${"]".repeat(150)}`,
      /200 levels/,
    ],
    ["deep JSON", `{"openapi": ${"[".repeat(100_000)}`, /200 levels/],
    ["broken YAML", `${YAML}a: b: c`, /line 3 is not valid YAML/],
    ["broken JSON", '{\n"openapi": "3.0.0"\n"paths": {}}', /line 3 is not valid JSON/],
    ["broken Swagger", { swagger: "2.0", paths: { "/a": { get: { parameters: [{}] } } } }, /not valid Swagger 2.0/],
    ["a later version", { openapi: "4.0.0" }, /only OpenAPI 3.0 and 3.1/],
    ["no operations", YAML, /no operations/],
    ["too much", `${YAML}#${"a".repeat(2 ** 24)}`, /over 16 MiB/],
  ])("%s is refused", (_, source, cause) => expect(refusalOf(source)).toMatch(cause));
});
