// Import of an OpenAPI description of 200 operations, and of one curl command.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { BIN } from "../support/lsp-client.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const OPERATIONS = 200;
const times = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

/** Each resource has a list, a JSON body, a form and a deletion, with a schema that refers to itself and a sample reply. */
function description() {
  const field = (index) => [
    `field_${index}`,
    { type: "string", description: `What field ${index} of it holds.`, example: "tea" },
  ];
  const schemas = times(OPERATIONS / 4, (index) => [
    `Thing${index}`,
    {
      type: "object",
      required: ["field_0"],
      properties: { ...times(15, field), parent: { $ref: `#/components/schemas/Thing${index}` } },
    },
  ]);
  const paths = times(OPERATIONS / 4, (index) => {
    const holding = (type) => ({ content: { [type]: { schema: { $ref: `#/components/schemas/Thing${index}` } } } });
    const operation = (verb, more) => ({
      operationId: `${verb}Thing${index}`,
      summary: `${verb} it`,
      responses: { 200: holding("application/json") },
      ...more,
    });
    const item = {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "string", pattern: "^TH[0-9a-f]{32}$" } }],
      get: operation("get", { parameters: [{ name: "limit", in: "query", schema: { type: "integer" } }] }),
      put: operation("replace", { requestBody: holding("application/json") }),
      post: operation("change", { requestBody: holding("application/x-www-form-urlencoded") }),
      delete: operation("delete"),
    };
    return [`/things${index}/{id}`, item];
  });
  const components = { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } };
  return {
    openapi: "3.1.0",
    servers: [{ url: "https://api.example.com" }],
    security: [{ key: [] }],
    paths,
    components,
  };
}

const CURL = `curl https://api.example.com/notes -H "Authorization: Bearer $KEY" --json '{"text": "{text}"}'`;

/** A session's first import, which has to load the importer. */
const importInEditor = (folder, text, count) =>
  withServer(folder, (client) =>
    timed(async () => {
      const { requests } = await client.request("tooldef/importables", { text });
      const names = requests.map(({ name }) => name);
      assert.equal((await client.request("tooldef/import", { text, names })).tools.length, count);
    }),
  );

export async function timeImport({ scratch }) {
  const texts = { "api.json": JSON.stringify(description(), null, 2), "api.yaml": stringify(description()) };
  const folder = writeProject(join(scratch, "import"), texts);
  const samples = await inTurns(Object.keys(texts), 5, async (name) => {
    const time = await timed(() => runNode([BIN, "import", name, "--out", "tools"], folder));
    assert.equal(readdirSync(join(folder, "tools")).length, OPERATIONS * 2);
    rmSync(join(folder, "tools"), { recursive: true });
    return time;
  });
  const figures = table("`import` of OpenAPI", "JSON", "YAML");
  figures.row(`${OPERATIONS} operations`, ...samples);
  const inEditor = await inTurns(Object.values(texts), 3, (text) => importInEditor(folder, text, OPERATIONS));
  figures.row("the same, in the editor", ...inEditor);

  const small = table("`import` of one curl command", "tooldef");
  const run = () => runNode([BIN, "import", "curl.txt"], writeProject(mkdtempSync(folder), { "curl.txt": CURL }));
  small.row("on the command line", await samplesOf(5, run));
  small.row("in the editor", ...(await inTurns([CURL], 3, (text) => importInEditor(folder, text, 1))));
}
