// What a server receives is what `preview` showed.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { preview } from "../../server/src/service/preview";
import { send } from "../../server/src/service/send";
import { folderWith } from "../support/folder.mjs";
import { serverWith } from "../support/loopback.mjs";

// The sandbox runs only from its built files.
vi.mock("../../server/src/host/sandbox", async () => (await import("../support/run.mjs")).HOST);

const FUZZ = Number(process.env.FUZZ ?? 0);
const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 7 });
/** The client's own headers. */
const ADDED = /^(?:host|connection|content-length|user-agent)$/i;
/** Every encoding leaves this value as it is. How others are encoded has tests of its own. */
const SECRET = "Zq7Xw3";

const scraps = (...more) =>
  fc
    .array(fc.constantFrom(..."ab1 '\"\\$`&=+%#?/@:;,|<>*~[^", "..", "%41", ...more), { maxLength: 5 })
    .map((parts) => parts.join(""));
const free = scraps("é", "😀", "\n");

function requestOn(tokens) {
  const text = fc.tuple(free, fc.constantFrom("", ...tokens)).map((parts) => parts.join(""));
  const map = (value) => fc.dictionary(fc.constantFrom("a", "X-B", "Accept"), value, { maxKeys: 3 });
  const json = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null), fc.array(text, { maxLength: 2 }));
  return fc.record({
    method: fc.constantFrom("GET", "POST", "PUT", "PATCH", "DELETE"),
    url: text,
    query: map(text),
    headers: map(fc.tuple(scraps(), fc.constantFrom("", tokens[0])).map((parts) => parts.join("").trim())),
    body: fc.option(fc.oneof(map(json), text.filter(Boolean))),
  });
}

const PLATFORMS = {
  Talqing: {
    tokens: ["{{secrets.K}}", "{{args.v}}"],
    toolOf: (config) => ({
      name: "a",
      json_schema: { properties: { v: { type: "string" } } },
      operations: [{ kind: "http", config }],
    }),
  },
  Shukai: {
    tokens: ["{{secret.K}}", "{v}"],
    toolOf: (request) => ({ ...request, parameters: [{ name: "v", location: "path", type: "string" }] }),
  },
};

test.each(Object.entries(PLATFORMS))("a request of %s arrives as it was previewed", async (_, { tokens, toolOf }) => {
  const { address, received } = await serverWith(() => ({}));
  const { root, write } = folderWith();
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(requestOn(tokens), free, async (request, value) => {
      // The slash ends the host, so whatever follows, the request goes to this test's server.
      write("a.tool.json", toolOf({ ...request, url: `${address}/${request.url}` }));
      const params = { path: "a.tool.json", overrides: [["args.v", JSON.stringify(value)]] };
      const { record } = await preview(params, { folder: root });
      const { requests } = JSON.parse(record.value.replaceAll("<secret:K>", SECRET));
      await send({ ...params, environment: { SECRET_K: SECRET }, confirm: async () => true }, { folder: root });

      const arrived = received.splice(0).map(({ method, url, rawHeaders, body }) => {
        const headers = rawHeaders.flatMap((name, at) =>
          at % 2 || ADDED.test(name) ? [] : [[name, rawHeaders[at + 1]]],
        );
        return { method, url: address + url, headers, body };
      });
      const shown = requests.map(({ method, url, headers, body }) => {
        const isJson = body !== null && typeof body === "object";
        return {
          method,
          // No HTTP client sends a fragment, a space or text that is not ASCII.
          url: url.replace(/#.*/s, "").replace(/[^!-~]/gu, encodeURIComponent),
          headers: [...Object.entries(headers), ...(isJson ? [["Content-Type", "application/json"]] : [])],
          body: isJson ? JSON.stringify(body) : (body ?? ""),
        };
      });
      expect(arrived).toEqual(shown);
      compared += shown.length;
    }),
    runs(100),
  );
  expect(compared).toBeGreaterThan(50);
});
