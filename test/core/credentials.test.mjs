import { describe, expect, test } from "vitest";
import { credentialsIn, Hider, sourceHider } from "../../shared/src/text/credentials";
import { findings, fixes, messages } from "../support/core.mjs";
import { API, handler, http, publishing, say, set, shukai, textOf, tool } from "../support/tools.mjs";

const KEY = "made-up-AAAA1111+BBBB/2222";
const HOOK = "madeUp1111aaaa2222bbbb3333cccc44";
const post = (body) => http({ method: "POST", body });
const reported = (input) =>
  findings(input).flatMap((finding) => /^hardcoded-credential (.*)/s.exec(finding)?.[1] ?? []);

describe("a credential is reported, and hidden,", () => {
  test.each([
    ...["X-Auth-Token", "PRIVATE-TOKEN", "apikey", "X-Shop-Key", "Ocp-Apim-Subscription-Key", "x-hook-secret"].map(
      (name) => [`under ${name}`, http({ headers: { [name]: KEY } })],
    ),
    ["after a scheme", http({ headers: { authorization: `Zoho-oauthtoken ${KEY}` } })],
    ["under any name after Bearer", http({ headers: { "X-Who": `Bearer ${KEY}` } })],
    ["beside a token in a cookie", http({ headers: { Cookie: `lang={{vars.lang}}; sid=${KEY}; theme=dark` } })],
    ["before the host", shukai({ url: `https://desk:${KEY}@api.example.com` })],
    ["as a short password", shukai({ url: "https://desk:hunter2@api.example.com" }), "hunter2"],
    ["in the URL's query", http({ url: `${API}?lang=en&key=${KEY}&n=1` })],
    ["in the query", http({ query: { access_token: KEY } })],
    ["deep in a body", post({ login: [{ clientSecret: KEY }] })],
    ["as a password in a body", post({ user: "desk", password: "Tr0u{4dor&3" }), "Tr0u{4dor&3"],
    ["in XML", post(`<login><password>${KEY}</password></login>`)],
    ["joined to its scheme", handler(`call("Bearer " + "${KEY}");`)],
    ["in a form", post(`grant_type=client_credentials&client_secret=${KEY}`)],
    ["in JSON text", post(JSON.stringify({ token: KEY, n: 1 }))],
    ["as a name's value", post([{ name: "api_key", value: KEY }])],
    ["in an object in code", handler(`fetch("${API}", { headers: { Authorization: 'Bearer ${KEY}' } });`)],
    ["in a constant", handler(`const API_KEY_LIVE: string =\n  "${KEY}";`)],
    ["as a fallback", handler(`const token = input.secrets.TOKEN ?? \`${KEY}\`;`)],
    ["by its vendor's prefix", handler('call("sk-madeUp1111aaaa2222");'), "sk-madeUp1111aaaa2222"],
    ["in Slack's address", http({ url: `https://hooks.slack.com/services/T01/B02/${HOOK}` }), `T01/B02/${HOOK}`],
    ["in Discord's", http({ url: `https://discord.com/api/v10/webhooks/1234567890/${HOOK}?wait=true` }), HOOK],
    ["in Telegram's", shukai({ url: `https://api.telegram.org/bot12345:${HOOK}/sendMessage` }), `12345:${HOOK}`],
    ["after escaped slashes", textOf(http({ url: `${API}/webhooks/12/${HOOK}` })).replaceAll("/", "\\/"), HOOK],
    ["as an argument", handler(`headers.set("X-Api-Key", "${KEY}");`)],
  ])("%s", (_, input, credential = KEY) => {
    const text = textOf(input);
    expect(reported(input)).toEqual([credential]);
    expect(sourceHider(text)(text)).toBe(text.replace(credential, "*".repeat(credential.length)));
  });
});

test.each([
  ["a secret", http({ headers: { Authorization: "Bearer {{secrets.CRM_2024_LIVE_KEY}}" } })],
  ["an idempotency key", http({ headers: { "Idempotency-Key": "0b9c1f5e-1111-4222-8333-944445555666" } })],
  ["a variable's key", set("userdata", "appointment_slot_2024")],
  ["a published key", { ...publishing("a"), publish_fields: [{ path: "a", key: "accessToken2", store: "userdata" }] }],
  ["what tells about a token", post({ max_tokens: "1000000000000000", token_type: "urn:ietf:oauth2:jwt1x2" })],
  ["a token's address", post({ auth: "https://login.example.com/oauth2/v2a1/token" })],
  ["a cursor", http({ query: { after: "eyJpZCI6MTIzNDU2Nzg5MH0", item: "desk-1a2b3c4d5e6f7g8h" } })],
  ["a page token", http({ query: { pageToken: "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA" } })],
  ["a word that holds a stem", post({ author: KEY, monkey: KEY, keyword: KEY, passenger: KEY, design: KEY })],
  ["an object's key", post({ key: "invoices/2024/summary-of-march.pdf" })],
  ["a harmless cookie", http({ headers: { Cookie: "lang=en-GB; theme=high-contrast-dark; sid={{secrets.SID}}" } })],
  ["a schema's property", tool({ password: { type: "string" }, token: { description: "From the letter." } }, say("A"))],
  ["a list of names", { required: ["password", "appointment_identifier", "token", "confirmation_number"] }],
  ["prose", post({ cookie: "with chocolate chips", secret: "Grandmother's unforgettable recipe" })],
  ["speech", say("Your password: please never say it. Basic internationalisation is a key= thing.")],
  ["text with escapes", String.raw`{ "Authorization": "Bearer {\u007bsecrets.KEY}}", "key": "\u6771\u4eac\u99c5" }`],
  ["a webhook's secret", http({ url: "https://hooks.slack.com/services/T0MADEUP1/B0MADEUP2/{{secrets.HOOK}}" })],
  ["an id in a path", http({ url: `${API}/services/${HOOK}/webhooks/${HOOK}` })],
  ["a port", http({ url: "https://api.example.com:8443/users/a@example.com" })],
  [
    "a vendor's placeholder",
    http({ headers: { Authorization: "Bearer $OPENAI_API_KEY", Token: "<YOUR_API_TOKEN_1>" } }),
  ],
  ["a secret before the host", http({ url: "https://desk:{{secrets.PASSWORD}}@api.example.com" })],
  [
    "code that reads one",
    handler(
      [
        "const token = input.secrets.S3V4_KEY, key = sha256hex2(token);",
        'const url = "/a?token=" + encodeURIComponent(token) + "&password=" + key + "&n=1";',
        'const field = token ? "password" : "username";',
        'fetch(url, { credentials: "same-origin", headers: { Authorization: `Bearer ${input.secrets.K}` } });',
      ].join("\n"),
    ),
  ],
])("%s is no credential", (_, input) => {
  expect(credentialsIn(textOf(input))).toEqual([]);
});

test.each([{ secrets: { shop: KEY } }, { secrets: ["CRM_2024_LIVE_KEY", KEY] }, { "X-Api-Key": [KEY] }])(
  "a value in %j is hidden",
  (fields) => {
    const text = textOf(fields);
    expect(sourceHider(text)(text)).toBe(text.replace(KEY, "*".repeat(KEY.length)));
  },
);

test("an inline MCP server's credential is reported", () => {
  const mcps = [{ mcp: { name: "m", url: API, headers: { Authorization: `Bearer ${KEY}` } } }];
  expect(reported({ "a.agent.json": { config: { prompt: "Help.", mcps } } })).toEqual([KEY]);
});

test("what may be a credential is hidden, and not reported", () => {
  const input = post({ template_key: KEY, password: "correct horse battery" });
  expect(reported(input)).toEqual([]);
  expect(sourceHider(textOf(input))(`${KEY} correct+horse+battery`)).toMatch(/^\*+ \*+$/);
});

test.each([
  `{ “Authorization”: “Bearer ${KEY}” }`,
  `{ 'x-api-key': '${KEY}' }`,
  `{ "X-Api-Key" "${KEY}" }`,
  `{ X-Api-Key: ${KEY}, }`,
  `{ "Cookie": "a=${KEY}\r\n}`,
  `{ "Authorization": Bearer ${KEY} }`,
  `["Authorization: Token ${KEY}" 1]`,
  `Cookie: a=1; sid=${KEY}`,
  `curl -u 'desk:${KEY}' ${API}`,
  `// was "token": "${KEY}"`,
])("it is found in %j, which does not parse", (text) => {
  expect(credentialsIn(text).map(({ start, end }) => text.slice(start, end))).toEqual([KEY]);
});

describe("the hider", () => {
  const password = `p"a\\ss wörd+/&'0123456789=`;
  const hider = new Hider(JSON.stringify({ password }), undefined, JSON.stringify({ token: KEY.repeat(4) }));
  const escaped = (text) => JSON.stringify(text).slice(1, -1);

  test.each([
    ["as it is", password],
    ["in JSON", escaped(password)],
    ["in JSON twice", escaped(escaped(password))],
    ["in ASCII JSON", escaped(password).replace("ö", "\\u00f6").replace("/", "\\/")],
    ["percent-encoded", encodeURIComponent(password)],
    ["form-encoded", new URLSearchParams({ a: password }).toString().slice(2)],
    ["in XML", password.replace("&", "&amp;").replace('"', "&quot;")],
    ["in the shell", password.replace("'", "'\\''")],
  ])("knows a credential %s", (_, spelling) => {
    expect(hider.hide(`a="${spelling}";`)).toBe(`a="${"*".repeat(spelling.length)}";`);
  });

  test("knows one that is cut short at either end", () => {
    expect(hider.hide(`is \`${KEY.slice(0, 13)}…\``)).toBe(`is \`${"*".repeat(13)}…\``);
    expect(hider.hide(`…${KEY.slice(-11)} ok`)).toBe(`…${"*".repeat(11)} ok`);
  });

  test("leaves text that only starts like one", () => {
    expect(hider.hide("a made-up-name")).toBe("a made-up-name");
  });

  test("hides a short password only where it is one", () => {
    expect(sourceHider('"https://me:desk@a.example"')("desk: https://me:desk@a.example")).toBe(
      "desk: https://me:****@a.example",
    );
  });
});

test("the fix names the secret for its place, and code is told what to read", () => {
  const text = fixes(post(`a=1&client_secret=${KEY}`))["Replace with a secret"];
  expect(JSON.parse(text).config.body).toBe("a=1&client_secret={{secrets.CLIENT_SECRET}}");
  const code = handler(`const apiKey = "${KEY}";\nreturn { apiKey };`);
  expect(messages(code)[0]).toContain("`input.secrets.API_KEY`");
  expect(fixes(code)).not.toHaveProperty("Replace with a secret");
});
