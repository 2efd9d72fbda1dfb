// `tooldef send`, against servers on loopback.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { send } from "../../server/src/service/send";
import { folderWith } from "../support/folder.mjs";
import { proxyWith, serverWith } from "../support/loopback.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { branch, handler, http, say, tool } from "../support/tools.mjs";

// The sandbox runs only from its built files.
vi.mock("../../server/src/host/sandbox", async () => (await import("../support/run.mjs")).HOST);

const KEY = "q8Zr/4Lm2+Vx7 Tn1";
const TOKEN = "Hh3Jj5Kk7Ll9Mm1Nn2";
const STRING = { type: "string" };
const stored = (path) => ({ publish_fields: [{ path, store: "tooldata" }] });

/** A folder with the tool that `toolAt` makes for a new server's address. `run` has only the environment that it is given. */
async function projectWith(toolAt, answer = () => ({}), { scenarios, ...options } = {}) {
  const server = await serverWith(answer, options);
  const folder = folderWith({
    "a.tool.json": toolAt(server.address),
    ...(scenarios && { "a.scenarios.json": { scenarios } }),
  });
  const run = (args, env = {}) =>
    new Promise((resolve) =>
      execFile(process.execPath, [BIN, "send", "a.tool.json", ...args], { cwd: folder.root, env }, (error, out, err) =>
        resolve({ status: error?.code ?? 0, said: out + err }),
      ),
    );
  return { ...server, ...folder, run };
}

const signedIn = (url) =>
  tool(
    { id: STRING },
    http({ method: "POST", url: `${url}/login`, query: { key: "{{secrets.KEY}}" } }, stored("access_token")),
    http({ url: `${url}/me`, query: { id: "{{args.id}}", t: "{{tooldata.access_token}}" } }, stored("name")),
    say("Hello {{tooldata.name}}"),
  );
const echoing = ({ url }) =>
  url.startsWith("/login") ? { access_token: TOKEN, url, key: KEY } : { name: "Ada", self: url };

test("one reply feeds the next request, no credential is printed or saved, and the scenario passes", async () => {
  const { run, received, read, tooldef } = await projectWith(signedIn, echoing);
  const { status, said } = await run(["--set", "args.id=7", "--yes", "--save", "real"], { SECRET_KEY: KEY });
  expect(received.map(({ url }) => url)).toEqual(["/login?key=q8Zr%2F4Lm2%2BVx7+Tn1", `/me?id=7&t=${TOKEN}`]);
  expect(status).toBe(0);
  expect(said).toMatch(
    /Hello Ada.*Sent 2 requests:.*\/login\S*: 200, in \d+ ms.*"name": "Ada".*personal data.*Talqing refuses/s,
  );
  expect(said + read("a.scenarios.json")).not.toMatch(/q8Zr|Tn1|Hh3J/);
  expect(tooldef("test")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed") });
  expect((await run(["--scenario", "real", "--yes"], { SECRET_KEY: KEY })).status).toBe(0);
});

test.each([
  ["no terminal and no --yes", ["--set", "args.id=7"], { SECRET_KEY: KEY }, /POST .*\/login.*no terminal/s],
  ["a secret that is missing", ["--set", "args.id=7", "--yes"], {}, /set `SECRET_KEY`/],
  ["a stand-in in a later request", ["--yes"], { SECRET_KEY: KEY }, /`args.id` has only a stand-in/],
  ["a reply that is set", ["--set", "results.0.status=200", "--yes"], { SECRET_KEY: KEY }, /comes from the API/],
  ["a name that is taken", ["--scenario", "mine", "--save", "mine", "--yes"], { SECRET_KEY: KEY }, /already/],
])("with %s, nothing is sent", async (_, args, env, reason) => {
  const scenarios = [{ name: "mine", given: { args: { id: "7" } } }];
  const { run, received } = await projectWith(signedIn, echoing, { scenarios });
  expect(await run(args, env)).toEqual({ status: 2, said: expect.stringMatching(reason) });
  expect(received).toEqual([]);
});

test("it names each place where the API disagrees with the scenario, and writes nothing", async () => {
  const body = { id: 1, gone: 1, items: [{ n: 1 }, { n: 2 }], none: [1], same: "a" };
  const { run, root } = await projectWith(
    (url) => tool({}, http({ url })),
    () => ({ id: "1", items: [{ n: null }], none: [], same: "b", more: 1 }),
    { scenarios: [{ name: "mine", replies: { "GET **": { status: 201, body } } }] },
  );
  const { status, said } = await run(["--scenario", "mine", "--yes"]);
  expect(status).toBe(1);
  expect(
    said
      .split("disagrees")[1]
      .match(/^ {4}.*/gm)
      .map((line) => line.trim()),
  ).toEqual([
    "The API gave the status 200, where the scenario has the status 201.",
    "`body.id` is text, where the scenario has a number.",
    "`body.gone` is not there.",
    "`body.items.0.n` is `null`, where the scenario has a number.",
    "`body.none.0` is not there: the list is empty.",
  ]);
  expect(readdirSync(root)).toEqual(["a.scenarios.json", "a.tool.json"]);
});

test("each fetch in code is sent once, with its secret, and a header that the code reads is saved", async () => {
  const code = (url) =>
    handler(`const key = input.secrets.KEY;
const [a, b] = await Promise.all([fetch("${url}/a?k=" + encodeURIComponent(key)), fetch("${url}/b", { method: "PUT", body: { key } })]);
return { total: a.headers["x-total"], ok: b.ok };`);
  const { run, received, read, tooldef } = await projectWith(
    (url) => tool({}, code(url)),
    (_, response) => response.writeHead(200, { "X-Total": "3", "Set-Cookie": `sid=${TOKEN}` }).end("{}"),
  );
  const { status, said } = await run(["--yes", "--save", "real"], { SECRET_KEY: 'a"b c' });
  expect([status, received.map(({ url, body }) => url + body)]).toEqual([0, ["/a?k=a%22b%20c", '/b{"key":"a\\"b c"}']]);
  expect(said).toContain('"total": "3"');
  expect(read("a.scenarios.json")).not.toContain(TOKEN);
  expect(tooldef("test").status).toBe(0);
});

test("https with a certificate of its own goes through the proxy, once the certificate is trusted", async () => {
  const { run, write, path, certificate, received, address } = await projectWith(
    (url) => ({ url: `${url}/a`, headers: { "X-Key": "{{secret.my-key}}" } }),
    () => ({}),
    { secure: true },
  );
  const proxy = await proxyWith();
  const env = { SECRET_my_key: "abc", HTTPS_PROXY: proxy.address };
  expect(await run(["--yes"], env)).toEqual({ status: 1, said: expect.stringContaining("self-signed certificate") });
  write("ca.pem", certificate);
  expect((await run(["--yes"], { ...env, NODE_EXTRA_CA_CERTS: path("ca.pem") })).status).toBe(0);
  expect(received).toMatchObject([{ headers: { "x-key": "abc" } }]);
  expect(proxy.tunnels).toEqual([new URL(address).host, new URL(address).host]);
});

describe("the job", () => {
  async function sent(toolAt, answer, params) {
    const { root, received } = await projectWith(toolAt, answer);
    const all = { path: "a.tool.json", overrides: [], environment: {}, confirm: async () => true, ...params };
    return { ...(await send(all, { folder: root })), received };
  }

  test.each([
    ["slow", (response) => void response.write("{"), "it timed out after 0.05 s", 0.05],
    ["huge", (response) => response.end(JSON.stringify("x".repeat(2 ** 20))), "the reply is over 1 MB"],
    ["cut", (response) => void response.write("{", () => response.destroy()), "the connection was cut"],
    ["a page", (response) => response.end("<p>"), "the reply is not JSON"],
    ["a redirect", (response) => response.writeHead(307, { Location: "/b" }).end(), "'id' was not found"],
    ["a secret's stand-in", (response) => response.end('"\\u003csecret:KEY>"'), "take for a secret"],
  ])("a reply that is %s fails the run, and nothing is sent again", async (_, answer, error, timeout = 60) => {
    const { run, received } = await sent(
      (url) => tool({}, http({ method: "POST", url, timeout }, stored("id"))),
      (_, response) => answer(response),
    );
    expect(run.error).toContain(error);
    expect(received.length).toBeLessThanOrEqual(1);
  });

  test("a short secret and a short credential are hidden, and an ordinary word is not", async () => {
    const { run, sent: requests } = await sent(
      (url) => tool({}, http({ url, query: { k: "{{secrets.K}}" } }, stored("password")), say("{{tooldata.password}}")),
      ({ url }) => ({ url, password: "pw7", auth: "none" }),
      { environment: { SECRET_K: "z&z" } },
    );
    expect(JSON.stringify([run, requests])).not.toMatch(/z&z|z%26z|pw7/);
    expect(JSON.parse(requests[0].reply)).toEqual({ url: "/?k=********", password: "********", auth: "none" });
  });

  test("a token in a form, a cookie, and a secret that comes back as Latin-1 are hidden, and the run is saved", async () => {
    const toolAt = (url) =>
      tool(
        {},
        handler(`const reply = await fetch("${url}", { headers: { A: input.secrets.K } });
console.log(reply.headers, await reply.text());`),
      );
    const answer = ({ headers }, response) =>
      response
        .setHeader("Set-Cookie", ["lang=en; Path=/bookings", "sid=Ck1Ck2Ck3Ck4; Path=/"])
        .end(`access_token=${TOKEN}&scope=read&saw=${headers.a}`);
    const result = await sent(toolAt, answer, { environment: { SECRET_K: "Zq9é81Lm" }, save: "real" });
    expect(JSON.stringify([result.run, result.sent])).not.toMatch(/Hh3J|Ck1C|Zq9/);
    expect(JSON.stringify(result)).toMatch(/lang=en; Path=\/bookings.*scope=read/);
    expect(result.savedIn).toBe("a.scenarios.json");
  });

  test.each([
    ["system_vars.human_phone_number", {}, [["session", "phone"]]],
    ["args.action", { action: { enum: ["cancel", "confirm"] } }, []],
  ])("a value that a dry run invents for %s is not sent", async (name, properties, overrides) => {
    const toolAt = (url) => tool(properties, http({ url, query: { a: `{{${name}}}` } }));
    expect(await sent(toolAt, undefined, { overrides })).toMatchObject({
      stopped: expect.stringContaining(`\`${name}\` has only a stand-in`),
      received: [],
    });
  });

  test("an argument takes its default, or its only choice", async () => {
    const properties = { a: { enum: ["x", "y"], default: "y" }, b: { enum: ["z"] } };
    const toolAt = (url) => tool(properties, http({ url, query: { a: "{{args.a}}", b: "{{args.b}}" } }));
    expect((await sent(toolAt)).received).toMatchObject([{ url: "/?a=y&b=z" }]);
  });

  test("a secret of one letter does not break the result", async () => {
    const toolAt = (url) => tool({}, http({ url, query: { k: "{{secrets.K}}" } }));
    const result = await sent(toolAt, undefined, { environment: { SECRET_K: "e" }, save: "real" });
    expect(result).toMatchObject({
      run: { ok: true },
      sent: [{ status: 200, disagreements: [] }],
      savedIn: expect.any(String),
    });
  });

  test("a secret that ends in a line break is not sent in a header", async () => {
    const toolAt = (url) => tool({}, http({ url, headers: { A: "{{secrets.K}}" } }));
    expect(await sent(toolAt, undefined, { environment: { SECRET_K: `${KEY}\r` } })).toMatchObject({
      stopped: expect.stringContaining("the header `A` has a line break"),
      sent: [],
    });
  });

  test("code gets new random numbers in each step of each send, also beside a secret", async () => {
    const step = (url) => handler(`await fetch("${url}/" + Math.random(), { headers: { A: input.secrets.K } });`);
    const once = () => sent((url) => tool({}, step(url), step(url)), undefined, { environment: { SECRET_K: KEY } });
    const received = [...(await once()).received, ...(await once()).received];
    expect(new Set(received.map(({ url }) => url)).size).toBe(4);
  });

  test("a run that succeeds only with its own random numbers is not saved as one that fails", async () => {
    const toolAt = (url) =>
      tool(
        {},
        handler(`const id = "/" + Math.random();
if ((await (await fetch("${url}" + id)).json()).url !== id) throw new Error("another id");`),
      );
    const { run, savedIn } = await sent(toolAt, ({ url }) => ({ url }), { save: "real" });
    expect([run.ok, savedIn]).toEqual([true, undefined]);
  });

  const SIGNATURE = "[...input.secrets.K].reduce((sum, each) => sum * 31 + each.charCodeAt(0), 0)";
  const fetching = (url, value) => `await fetch("${url}", { headers: { A: ${value} } });`;
  test.each([
    ["changes", (url) => [handler(fetching(url, "input.secrets.K.toUpperCase()"))]],
    ["signs with", (url) => [handler(fetching(url, `input.secrets.K + ${SIGNATURE}`))]],
    ["tests", (url) => [handler(fetching(url, 'input.secrets.K.startsWith("q8") ? "test" : "live"'))]],
    [
      "makes a later step's signature from",
      (url) => [
        http({ method: "POST", url }),
        { ...handler(`return { sum: ${SIGNATURE} };`), ...stored("sum") },
        http({ url, headers: { A: "{{tooldata.sum}}" } }),
      ],
    ],
  ])("nothing is sent if code %s a secret", async (_, operationsAt) => {
    const result = await sent((url) => tool({}, ...operationsAt(url)), undefined, { environment: { SECRET_K: KEY } });
    expect(result).toMatchObject({ stopped: expect.stringContaining("does more with a secret"), received: [] });
  });

  test("code that signs only after a real reply is stopped before the signed request", async () => {
    const toolAt = (url) => tool({}, handler(fetching(url, "input.secrets.K") + fetching(url, SIGNATURE)));
    expect(await sent(toolAt, undefined, { environment: { SECRET_K: KEY } })).toMatchObject({
      stopped: expect.stringContaining("does more with a secret"),
      received: [{ headers: { a: KEY } }],
    });
  });

  test("a secret that code hands to a later step is sent, and its log line is kept once", async () => {
    const toolAt = (url) =>
      tool(
        {},
        {
          ...handler(`console.log("hi"); ${fetching(url, 1)} return { a: "Key " + input.secrets.K };`),
          ...stored("a"),
        },
        http({ url, headers: { A: "{{tooldata.a}}" } }),
      );
    const { run, received } = await sent(toolAt, undefined, { environment: { SECRET_K: KEY } });
    expect(received.map(({ headers }) => headers.a)).toEqual(["1", `Key ${KEY}`]);
    expect(run.steps[0].rows.filter(({ label }) => label === "log")).toMatchObject([{ pieces: [{ text: "hi" }] }]);
  });

  test("a no stops the run, and what was sent before it is reported", async () => {
    const questions = [];
    const confirm = async (rows) => questions.push(JSON.stringify(rows)) === 1;
    const params = { confirm, overrides: [["args.id", "7"]], environment: { SECRET_KEY: KEY } };
    expect(await sent(signedIn, echoing, params)).toMatchObject({
      stopped: "the answer was no",
      sent: [{ step: "0", status: 200 }],
      received: [{ method: "POST" }],
    });
    expect(questions[1]).toContain("/me");
    expect(questions.join()).not.toMatch(/q8Zr|Hh3J/);
  });

  test("a stand-in on a path that only a real reply takes stops the run before it starts", async () => {
    const toolAt = (url) =>
      tool(
        {},
        http({ url }, stored("n")),
        branch("{{tooldata.n}}", "eq", 1, { then: [say("One")], else: [http({ url: `${url}/{{userdata.id}}` })] }),
      );
    expect(await sent(toolAt, () => ({ n: 2 }))).toMatchObject({
      stopped: expect.stringContaining("userdata.id"),
      received: [],
    });
  });

  test("arguments that are given whole leave the others out", async () => {
    const toolAt = (url) => tool({ a: STRING, b: STRING }, http({ url, query: { a: "{{args.a}}", b: "{{args.b}}" } }));
    const { received } = await sent(toolAt, undefined, { overrides: [["args", '{"a":"1"}']] });
    expect(received).toMatchObject([{ url: "/?a=1" }]);
  });
});
