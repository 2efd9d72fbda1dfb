// The HTTP client, against servers on loopback.
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { exchange, NoReply } from "../../server/src/host/network";
import { proxyWith, serverWith } from "../support/loopback.mjs";

const get = (url, more) => exchange({ method: "GET", url, headers: [], seconds: 30, mostBytes: 2 ** 20, ...more });

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test("the path, headers and body go as they are, and a redirect is not followed", async () => {
  const { address, received } = await serverWith((_, response) => response.writeHead(302, { Location: "/b" }).end("é"));
  const reply = await get(`${address}/a/../{b}?c='d'#e`, { method: "DELETE", headers: [["x-One", "1"]], body: "ü" });
  expect([reply.status, reply.headers.get("location"), reply.text]).toEqual([302, "/b", "é"]);
  expect(received).toMatchObject([{ method: "DELETE", url: "/a/../{b}?c='d'", body: "ü" }]);
  expect(received[0].rawHeaders.filter((_, at) => at % 2 === 0)).toEqual([
    "x-One",
    "Content-Length",
    "Host",
    "Connection",
  ]);
});

test.each([
  ["slow", (response) => void response.write("{"), { seconds: 0.05 }, "it timed out after 0.05 s"],
  ["huge", (response) => response.end("x".repeat(2 ** 20 + 1)), {}, "the reply is over 1 MB"],
  [
    "huge once it is decompressed",
    (response) => response.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync("x".repeat(2 ** 21))),
    {},
    "the reply is over 1 MB",
  ],
  [
    "cut",
    (response) => void response.write("{", () => response.destroy()),
    {},
    "the connection was cut before the whole reply came",
  ],
])("a reply that is %s is no reply, and nothing is sent again", async (_, answer, more, reason) => {
  const { address, received } = await serverWith((_, response) => answer(response));
  await expect(get(address, more)).rejects.toEqual(new NoReply(reason));
  expect(received.length).toBeLessThanOrEqual(1);
});

test("a request that is aborted rejects with the reason", async () => {
  const stopper = new AbortController();
  const { address } = await serverWith(() => stopper.abort("enough"));
  await expect(get(address, { signal: stopper.signal })).rejects.toBe("enough");
});

test("a certificate that nobody vouches for is refused before anything is sent", async () => {
  const { address, received } = await serverWith(() => ({}), { secure: true });
  await expect(get(address)).rejects.toThrow(/self-signed certificate/);
  expect(received).toEqual([]);
});

test("https goes through HTTPS_PROXY unless NO_PROXY names its host, and plain http never does", async () => {
  const [secure, plain] = [await serverWith(() => ({}), { secure: true }), await serverWith(() => ({}))];
  const proxy = await proxyWith(407);
  vi.stubEnv("HTTPS_PROXY", proxy.address);
  await expect(get(secure.address)).rejects.toThrow("the proxy in HTTPS_PROXY answered 407");
  expect((await get(plain.address)).status).toBe(200);
  vi.stubEnv("NO_PROXY", "example.com,127.0.0.1");
  await expect(get(secure.address)).rejects.toThrow(/self-signed certificate/);
  expect(proxy.tunnels).toEqual([new URL(secure.address).host]);
});
