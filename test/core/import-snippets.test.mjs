import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { curlCommands } from "#core";
import { sourceHider } from "../../shared/src/text/credentials";
import { findings, messages } from "../support/core.mjs";
import { configOf, imported, refusalOf, sent, sourceOf } from "../support/import.mjs";
import { run, runOf } from "../support/run.mjs";

const API = "https://api.example.com";
const FORM = "application/x-www-form-urlencoded";
const KEY = "madeup0123456789abcdef";
const plain = (words) => `curl ${API}/notes -H 'Content-Type: text/plain' ${words}`;

describe("shell words", () => {
  test.each([
    [String.raw`'it'\''s'`, "it's"],
    [String.raw`"a \"b\" \$c \\ \n"`, String.raw`a "b" $c \ \n`],
    [String.raw`$'a\n\'b\' \u00e9\xe9 \xc3\xa9 \041 \U0001F600 \q'`, "a\n'b' éé é ! 😀 \\q"],
    [String.raw`a\ b#c"d"'e'`, "a b#cde"],
    ["ab\\\ncd", "abcd"],
    ['"one\\\n two $5"', "one two $5"],
    [String.raw`'a'"$(printf '\11')"'b'`, "a\tb"],
    ["'`x` $(y)'", "`x` $(y)"],
  ])("%s", (word, body) => expect(configOf(plain(`--data-raw ${word}`)).body).toBe(body));

  test.each([
    ["a prompt", `$ curl -XPUT ${API}/a`],
    ["a user's prompt", `me@box:~/x$ curl -sSX PUT ${API}/a`],
    ["a root's prompt", `# curl -X put ${API}/a`],
    ["PowerShell", `PS C:\\> curl.exe --request=PUT \`\n  ${API}/a`],
    ["a BOM, CRLF and a space after the backslash", `\uFEFFcurl \\ \r\n\t-X PUT \\\r\n> --url ${API}/a\r\n`],
    ["a forgotten backslash", `curl ${API}/a\n  -X PUT # replace it`],
    ["a fence and a comment", `\`\`\`sh\n# curl is needed\ncurl -X PUT ${API}/a#top\n\`\`\``],
    ["redirection and a pipe", `curl 2>/dev/null -X PUT ${API}/a > out.json | jq '.a`],
    ["an address in a variable", `export BASE="${API}"\ncurl -X PUT "$BASE/a"`],
    ["no scheme", "curl -X PUT api.example.com/a;"],
  ])("%s", (_, source) => expect(configOf(source)).toEqual({ method: "PUT", url: `${API}/a` }));

  test("a here-document is the body, with its variables unless its label is quoted", () => {
    const command = (label) => plain(`--data-binary @- <<${label} | jq\n"to" $who\n\\$5\nEND\n`);
    expect(configOf(command("END")).body).toBe('"to" {{args.who}}\n$5\n');
    expect(configOf(command("'END'")).body).toBe('"to" $who\n\\$5\n');
  });

  test.each([
    [`curl "${API}/$(id)"`, /line 1 has a command substitution/],
    [`curl ${API} \\\n -d \`id\``, /line 2 has a command substitution/],
    [`curl ${API} -d @- <<E\n$(id)\nE`, /command substitution/],
    [`curl ${API} -d @<(id)`, /process substitution/],
    [`curl "${API}/\${A%/}"`, /only a shell/],
    [`curl '${API}`, /`'` that is never closed/],
    [`curl "${API}`, /`"` that is never closed/],
    [`curl $'${API}\\`, /`\$'` that is never closed/],
    [`curl ${API} -d @- <<E\nx`, /never ends/],
    [`curl ^"${API}`, /never closed/],
    [`curl ${API} -H “A: b”`, /typographic/],
    [`curl ${API} --frobnicate=${KEY}`, /`--frobnicate` is unknown/],
    [`curl ${API} -H`, /`-H` has no value/],
    [`curl ${API} -H Accept`, /no `:`/],
    [`curl ${API} -d a b`, /more than one URL/],
    ["curl -s", /no URL/],
    ["curl hello", /no valid host/],
    [`curl 'https://me:${KEY}#@example.com'`, /^the URL has no valid host/],
    ["curl ftp://example.com/a", /https:/],
    [`curl ${API} -F photo=@a.png`, /`-F` uploads a file/],
    [`curl ${API} -T a.png`, /`-T` uploads a file/],
    [`curl ${API} -d @a.json`, /`-d` reads a file/],
    [`curl ${API} -b cookies.txt`, /`-b` reads a file/],
    [`curl ${API} --digest -u a:b`, /needs `--digest`/],
    [`curl -I ${API}`, /cannot send a `HEAD`/],
    [`curl -X GET ${API} -d a=1`, /GET with a body/],
    [`curl ${API} --json '{"a": 1,\n"b": }'`, /not valid JSON.*line 2/],
    [`curl ${API} --json '${"[".repeat(201)}'`, /200 levels/],
    ["Dear reader", /not a curl command/],
    [" \n", /empty/],
  ])("%s is refused", (source, cause) => expect(refusalOf(source)).toMatch(cause));
});

describe("commands for Windows' cmd", () => {
  test.each([
    [
      "Chrome",
      String.raw`curl ^"${API}/a?x=1^&y=^%^C3^%^A9^" ^
  -H ^"content-type: application/json^" ^
  --data-raw ^"^{^\^"a^\^":^\^"b ^& c^\^\n^\^"^}^"`,
    ],
    [
      "an older browser",
      String.raw`curl "${API}/a?x=1^&y=^%^C3^%^A9" -H "content-type: application/json" --data-raw "{""a"":""b & c\n""}"`,
    ],
    [
      "documentation",
      String.raw`curl "${API}/a?x=1&y=%C3%A9" ^
  -H "content-type: application/json" ^
  -d "{\"a\":\"b & c\n\"}" > out.json`,
    ],
  ])("as %s writes one", (_, source) => {
    expect(configOf(source)).toMatchObject({ url: `${API}/a`, query: { x: "1", y: "é" }, body: { a: "b & c\n" } });
  });

  test("a variable is a blank, a line break is kept, and a caret in a POSIX command is text", () => {
    expect(configOf(`curl ${API} ^\n -H "X-Api-Key: %SHOP_KEY%"`).headers["X-Api-Key"]).toBe("{{secrets.SHOP_KEY}}");
    expect(configOf(`curl ^"${API}^" -H ^"Content-Type: text/plain^" -d ^"a^\n\nb^"`).body).toBe("a\nb");
    expect(configOf(plain(`-d 'a^&b ^"'`)).body).toBe('a^&b ^"');
    expect(configOf(`curl ${API}/a?b=1^&c=2`).query).toEqual({ b: "1", c: "2" });
  });
});

describe("curl's options", () => {
  test("a range with no end gets its dash, as curl gives it", () => {
    expect(["600", "0-9"].map((range) => configOf(`curl ${API} -r ${range}`).headers.Range)).toEqual([
      "bytes=600-",
      "bytes=0-9",
    ]);
  });

  test.each([
    `curl ${API}/a\n\n# Or else:\n# curl -X DELETE ${API}/a`,
    `# curl -X DELETE ${API}/a\ncurl ${API}/a\n#curl -X PUT ${API}/a`,
    `curl ${API}/a\n  # then; curl -X DELETE ${API}/a`,
    `# curl -X DELETE ${API}/a\nGET ${API}/a`,
  ])("a command in a comment is no request: %j", (source) => {
    expect(imported(source).tools.map(({ operations }) => operations[0].config.method)).toEqual(["GET"]);
  });

  test("-G and --url-query add to the query, which leaves the URL", () => {
    const config = configOf(`curl -G ${API}/a?x=1+2&y=%2B -d n=3 --data-urlencode 'q=a&b' --url-query z=é -m 7`);
    expect(config).toEqual({
      method: "GET",
      url: `${API}/a`,
      query: { x: "1 2", y: "+", z: "é", n: "3", q: "a&b" },
      timeout: 7,
    });
  });

  test("a query that a map cannot hold stays in the URL, or with an argument is made by code", async () => {
    for (const query of ["a=1&a=2", "flag", "a=%FF"])
      expect(configOf(`curl '${API}/?${query}'`).url).toBe(`${API}/?${query}`);
    expect((await sent(imported(`curl '${API}/?a={x}&a=2'`).tool, { x: "&" })).url).toBe(`${API}/?a=%26&a=2`);
  });

  test("what a browser or a client adds by itself is left out", () => {
    const source = `curl ${API}/a -H 'sec-fetch-mode: cors' -H 'Content-Length: 0' -H 'Host: api.example.com' -H 'Accept: a' -H 'accept: b' -H 'X-Empty;' -H 'X-Gone:' -A me -Lk --compressed\n{"ok": true}`;
    expect(configOf(source).headers).toEqual({ Accept: "a, b", "X-Empty": "", "User-Agent": "me" });
    expect(imported(source).said).toMatch(/lines after.*\n`-L` is left out.*\n`-k` is left out.*\n.*`sec-fetch-mode`/);
  });

  test("JSON keeps its numbers and order, and is sent as JSON even where curl would not", () => {
    const { text, said } = imported(`curl ${API}/a -d '{"b": 1.0, "2": 12345678901234567890, "__proto__": [null]}'`);
    expect(text).toContain('{ "b": 1.0, "2": 12345678901234567890, "__proto__": [null] }');
    expect(said).toContain("sent as JSON");
  });

  test("a form takes code only for what is filled in", async () => {
    const command = (text) => `curl ${API}/a --data-urlencode To=+1555 -d 'Body=${text}'`;
    expect(imported(command("a%20b")).tool.operations).toEqual([
      {
        kind: "http",
        config: { method: "POST", url: `${API}/a`, headers: { "Content-Type": FORM }, body: "To=%2B1555&Body=a%20b" },
      },
    ]);
    expect((await sent(imported(command("Hi+{name}")).tool, { name: "A&B" })).body).toBe("To=%2B1555&Body=Hi%20A%26B");
  });

  test.each(["x;type=text/csv; charset=utf-8", "x;filename=a.csv", '"x";type=text/csv'])(
    "the settings in -F a=%s are not sent as content, and are named as left out",
    async (content) => {
      const { tool, said } = imported(`curl ${API}/a -F 'a=${content}'`);
      const { body, headers } = await sent(tool);
      expect(Object.fromEntries(await new Response(body, { headers }).formData())).toEqual({ a: "x" });
      expect(said).toContain("field `a` is sent as plain text");
    },
  );

  test("a multipart form of text is sent", async () => {
    const { headers, body } = await sent(
      imported(`curl ${API}/a -F 'to={to}' --form 'note="a;b"' -F 'j="{\\"b\\":1}";type=text/plain' --form-string c=@d`)
        .tool,
      { to: "x\ny" },
    );
    const form = await new Response(body, { headers }).formData();
    expect(Object.fromEntries(form)).toEqual({ to: "x\ny", note: "a;b", j: '{"b":1}', c: "@d" });
  });
});

describe("placeholders", () => {
  test("a blank may be named in any script, also where the shell would need quotes", () => {
    const { tool } = imported(
      `curl ${API}/<гость>/{名前}?a=1&б={größe} -H 'X-Api-Key: <ключ>' -H 'X-Secret: <ваш пароль>' --json '{"n": {{число}}}'`,
    );
    expect(tool.operations[0].config).toMatchObject({
      url: `${API}/{{args.value}}/{{args.value_2}}`,
      query: { a: "1", б: "{{args.gro_e}}" },
      headers: { "X-Api-Key": "{{secrets.EXAMPLE_API_KEY}}", "X-Secret": "{{secrets.EXAMPLE_API_KEY_2}}" },
      body: { n: "{{args.value_3}}" },
    });
    expect(tool.json_schema.properties.value_3).toEqual({ type: "number", description: "The value of `число`." });
  });

  test.each(["{id}", ":id", "<ID>", "$ID", "${ID}", "{{id}}", "%7Bid%7D", "YOUR_ID"])(
    "%s in the path is a guarded argument",
    async (id) => {
      const { tool } = imported(`curl '${API}/v1/orders/${id}'`);
      expect(tool).toMatchObject({ name: "get_order", json_schema: { required: ["id"] } });
      expect((await sent(tool, { id: "a.b@c" })).url).toBe(`${API}/v1/orders/a.b@c`);
      for (const id of ["..", "a/b", "a?b", "a#b", "%2e", ""])
        expect((await run(tool, { given: { args: { id } } })).ok).toBe(false);
    },
  );

  test("a blank in plain words is an argument, and a constant is not", () => {
    const body = { room: "your-room-id", visitId: "VISIT_ID", by: "VISIT_ID", template: "your-order-shipped" };
    const source = `curl https://your-domain.example.com/EUR_USD/ASSISTANT_ID.json --json '${JSON.stringify(body)}'`;
    expect(configOf(source)).toMatchObject({
      url: "https://{{vars.domain}}.example.com/EUR_USD/{{args.assistant_id}}.json",
      body: { ...body, room: "{{args.room_id}}", visitId: "{{args.visit_id}}" },
    });
  });

  test("in a body, only what is plainly one", () => {
    const kept = { html: "<b>$USD</b> at :noon", query: "{viewer{login}}", slot: "{{1}}" };
    const { tool } = imported(
      `curl ${API}/a --json '{"n": {count}, "title": "<string>", "to": "Dear <FIRST_NAME>", "kept": ${JSON.stringify(kept)}}'`,
    );
    expect(tool.operations[0].config.body).toEqual({
      n: "{{args.count}}",
      title: "{{args.title}}",
      to: "Dear {{args.first_name}}",
      kept,
    });
    expect(tool.json_schema.properties.count).toEqual({ type: "number", description: "The count." });
  });

  test("the model never chooses the host, and Talqing's own tokens stay", () => {
    expect(configOf("curl https://{shop}.example.com/{{vars.x}}").url).toBe(
      "https://{{vars.shop}}.example.com/{{vars.x}}",
    );
    expect(configOf('curl "$BASE_URL/a"').url).toBe("{{vars.base_url}}/a");
    expect(configOf("curl localhost:3000/a").url).toBe("{{vars.base_url}}/a");
  });

  test.each([
    ["GET /v1/categories", "list_categories", "List categories"],
    ["POST /api/addresses.json", "create_address", "Create an address"],
    ["POST /customers/cus_Nffr", "update_customer", "Update a customer"],
    ["POST /orders/17/cancel", "cancel_order", "Cancel order"],
    ["GET /getUserIDs", "get_user_ids", "Get user ids"],
    ["GET /", "get_example", "Get example"],
  ])("%s is called %s", (line, name, words) => {
    expect(imported(line.replace(" ", ` ${API}`)).tool).toMatchObject({
      name,
      description: `${words} at api.example.com.`,
    });
  });
});

describe("credentials", () => {
  test.each([
    ['"Bearer $SHOP_KEY"', "Bearer {{secrets.SHOP_KEY}}"],
    ["'Bearer ${shopKey}'", "Bearer {{secrets.SHOP_KEY}}"],
    ["'Bearer <your token>'", "Bearer {{secrets.YOUR_TOKEN}}"],
    ["'Bearer {token}'", "Bearer {{secrets.TOKEN}}"],
    ["'Zoho-oauthtoken API_KEY'", "Zoho-oauthtoken {{secrets.API_KEY}}"],
    ["'Token token=$KEY'", "Token token={{secrets.KEY}}"],
    ["'Basic <USER>:<PASSWORD>'", "Basic {{secrets.EXAMPLE_BASIC_AUTH}}"],
    ["'Bearer abc'", "Bearer {{secrets.EXAMPLE_API_KEY}}"],
  ])("%s", (value, header) => {
    expect(configOf(`curl ${API} -H Authorization:${value}`).headers).toEqual({ Authorization: header });
  });

  test.each([
    `${API} -u me:${KEY}`,
    `${API}/keys/${KEY} -u ${KEY}:`,
    `https://me:${KEY}@example.com`,
    `${API} --oauth2-bearer ${KEY}`,
    `${API} -H 'Authorization: Bearer <${KEY}>'`,
    `${API}/${KEY} -H 'X-Shop-Key: ${KEY}' -d 'note=is+${KEY}'`,
    `${API} -b "a=$A; sid=${KEY}"`,
    `'${API}?key=${KEY}&key=2'`,
    `${API} -d client_secret=${KEY}`,
    `${API} -F password=${KEY}`,
    `${API} --json '{"a": [{"api_key": "${KEY}"}]}'`,
    `${API} -H 'Content-Type: text/xml' -d '<password>${KEY}</password>'`,
    `${API}/sk_live_${KEY}/a`,
    `https://api.telegram.org/bot123:${KEY}/getMe`,
  ])("curl %s spells none out", (words) => {
    const { everything, said } = imported(`curl ${words}`);
    expect(everything).not.toContain(KEY);
    expect(said).toContain("set the secret");
  });

  const OTHER = "q8Zr4Lm2/Vx7Tn+1Kp9Wd3";
  const signed = (key) => `GET ${API}/a\nX-Api-Key: ${key}\n`;
  const answered = (body) => `\nHTTP/1.1 200 OK\n\n${JSON.stringify(body)}\n`;

  test.each([
    ["a cookie", "302 Found\nSet-Cookie: sid=Ck1Ck2Ck3Ck4; Path=/"],
    ["a header", "204 No Content\nX-Auth-Token: Ck1Ck2Ck3Ck4"],
    ["a form", "200 OK\n\nscope=read&access_token=Ck1Ck2Ck3Ck4"],
    ["the JSON of an error", '401 Unauthorized\n\n{ "token": "Ck1Ck2Ck3Ck4" }'],
  ])("a credential that a reply brings in %s is not written into a later request", (_, reply) => {
    const { tools, everything } = imported(`POST ${API}/login\n\nHTTP/1.1 ${reply}\n###\nGET ${API}/me?s=Ck1Ck2Ck3Ck4`);
    expect(tools[1].operations[0].config.query.s).toMatch(/^{{secrets\./);
    expect(everything).not.toContain("Ck1");
  });
  test.each([
    ["the sample reply", signed(OTHER) + answered({ next: `/a?k=${encodeURIComponent(OTHER)}`, [OTHER]: [OTHER] })],
    ["an earlier request", `GET ${API}/b/${encodeURIComponent(OTHER)}\n\n###\n${signed(OTHER)}`],
    ["a name and a comment", `# @name q8Zr4Lm2Vx\n# With q8Zr4Lm2Vx.\nGET ${API}/b\n###\n${signed("q8Zr4Lm2Vx")}`],
    ["a field's name", `${signed(OTHER)}###\nPOST ${API}/b\n\n{"${OTHER}": 1}`],
    [
      "a request after the reply that brought it",
      `GET ${API}/a\n${answered({ token: OTHER })}\nGET ${API}/b?k=${OTHER}`,
    ],
    ["a request after one that is skipped", `HEAD ${API}/a?api_key=q8Zr4Lm2Vx\n\nGET ${API}/b/q8Zr4Lm2Vx`],
    [
      "the path, after one of several cookies",
      `GET ${API}/q8Zr4Lm2Vx7Tn1Kp9Wd3\nCookie: a=b; sid=q8Zr4Lm2Vx7Tn1Kp9Wd3`,
    ],
    ["the path, after a variable", `export API_KEY=q8Zr4Lm2Vx7Tn1Kp9Wd3\ncurl ${API}/q8Zr4Lm2Vx7Tn1Kp9Wd3`],
    ["the path, after -u KEY:X", `curl ${API}/q8Zr4Lm2Vx -u q8Zr4Lm2Vx:X`],
    ["the path, after the base64 of a login", `GET ${API}/q8Zr4Lm2Vx\nAuthorization: Basic ${btoa("me:q8Zr4Lm2Vx")}`],
    [
      "the last of many requests",
      `${Array.from({ length: 50 }, (_, n) => signed(`q8Zr4Lm2Vx-${n}-7Tn`)).join("\n")}\nGET ${API}/q8Zr4Lm2Vx-49-7Tn`,
    ],
  ])("a credential is not repeated in %s", (_, source) => {
    const { everything, tools } = imported(source);
    expect(everything).not.toMatch(/q8_?Zr4/i);
    expect(tools).not.toEqual([]);
  });

  test("a word that stands in for a credential is an ordinary word elsewhere", () => {
    expect(configOf(`curl ${API}/reset-password -u username:password`).url).toBe(`${API}/reset-password`);
  });

  test("the secret part of a webhook's address is a secret", () => {
    const { url } = configOf("curl https://hooks.slack.com/services/T01/B02/madeUp1111aaaa2222 --json '{}'");
    expect(url).toBe("https://hooks.slack.com/services/{{secrets.SLACK_WEBHOOK_TOKEN}}");
  });

  test("a part of the login is a secret in the path too, and Basic says what its secret holds", () => {
    const source = `curl ${API}/$SID/$ORDER -u $SID:$TOKEN`;
    expect(configOf(source).url).toBe(`${API}/{{secrets.SID}}/{{args.order}}`);
    expect(imported(source).said).toContain("`EXAMPLE_BASIC_AUTH` to the base64 of `user:password`");
  });

  test("two credentials are two secrets, and what only sounds like one stays", () => {
    const { tools } = imported(["a", "b", "a"].map((key) => `curl ${API}/a -H 'X-Api-Key: ${key}'`).join(" &&\n"));
    expect(tools.map(({ name, operations }) => `${name} ${operations[0].config.headers["X-Api-Key"]}`)).toEqual([
      "get_a {{secrets.EXAMPLE_API_KEY}}",
      "get_a_2 {{secrets.EXAMPLE_API_KEY_2}}",
      "get_a_3 {{secrets.EXAMPLE_API_KEY}}",
    ]);
    const body = { key: "colour", page_token: "abc", max_token: 100 };
    expect(configOf(`curl ${API} --json '${JSON.stringify(body)}'`).body).toEqual(body);
  });
});

describe("requests as text", () => {
  test("a body follows the headers with or without a blank line, and Shukai's placeholders choose it", () => {
    const { tools } = imported(`GET ${API}/orders?who={{screen.id}}&q={term}&page={page}
Authorization: Bearer {{user}}

# Send a lead.
POST ${API}/leads
X-Key: {{secret.crm-key}}
{ "who": "{{handoff.contact}}",
  "note": "{note}" }`);
    expect(tools).toMatchObject([
      {
        url: `${API}/orders?who={{screen.id}}&q={term}`,
        headers: { Authorization: "Bearer {{user}}" },
        parameters: [
          { name: "term", location: "path", required: true },
          { name: "page", location: "query" },
        ],
      },
      {
        description: "Send a lead.",
        body: { who: "{{handoff.contact}}" },
        parameters: [{ name: "note", location: "body" }],
        secrets: ["crm-key"],
      },
    ]);
  });

  test("an .http file, with a reply that becomes a scenario", () => {
    const { tools, scenarios } = imported(
      `@base = ${API}\n### One\n# @name findIt\nGET {{base}}/a\n  ?b={b}\n  &c=1 HTTP/1.1\n\nHTTP/1.1 201 Created\nA: b\n\n{"token": "abc", "n": 1}\n###\nPOST /b HTTP/1.1\nHost: x.example.com\n\nname=a\n&age={age}`,
    );
    expect(tools[0]).toMatchObject({
      name: "find_it",
      description: "One",
      operations: [{ config: { url: `${API}/a`, query: { b: "{{args.b}}", c: "1" } } }],
    });
    expect(scenarios[0][0]).toMatchObject({
      given: { args: { b: "example" } },
      replies: { "GET /a": { status: 201, body: { token: "example", n: 1 } } },
    });
    expect(tools[1].operations[1].config).toMatchObject({
      url: "https://x.example.com/b",
      headers: { "Content-Type": FORM },
    });
  });

  test.each(["\n# a note", "\n\n// a note\n@a = b\n###", "\n# a note\nHTTP/1.1 200 OK\n\n{}\n# more"])(
    "a comment after a body is no part of it: %j",
    (rest) => expect(configOf(`POST ${API}\nContent-Type: text/plain\n\ntea${rest}`).body).toBe("tea"),
  );

  test("the platform can be chosen against the text", () => {
    const { config } = imported(
      `GET ${API}/{{screen.id}}\nAuthorization: Bearer {{user}}\nX-A: {{secret.a-b}}`,
      "talqing",
    ).tool.operations[0];
    expect(config).toMatchObject({
      url: `${API}/{{args.id}}`,
      headers: { Authorization: "Bearer {{secrets.USER}}", "X-A": "{{secrets.a_b}}" },
    });
    expect(refusalOf(`GET ${API}`, "vapi")).toContain("`talqing` or `shukai`");
  });

  test.each([
    [`GET ${API}\nX-Id: {id}`, /`id` goes into a header/],
    [`POST ${API}\n{"a": {"b": "{b}"}}`, /cannot put `b` into the body/],
    [`POST ${API}\n\na={a}`, /cannot encode/],
    [`POST ${API}/{a}\n{"a": "{a}"}`, /two places/],
    [`POST ${API}\n\n< ./a.json`, /read from a file/],
  ])("Shukai cannot send %j", (source, cause) => expect(refusalOf(source, "shukai")).toMatch(cause));

  test("in a tool file it is one finding, which says what it is", () => {
    const source = `// mine\nPOST ${API}/{{user}}\n{"url": "{{nope.a}}"}`;
    expect(findings(source)).toEqual([`syntax POST ${API}/{{user}}`]);
    expect(messages(`curl ${API}`)).toEqual([expect.stringContaining("This is a curl command")]);
  });
});

describe("properties", () => {
  const FUZZ = Number(process.env.FUZZ ?? 0);
  const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 7 });
  const scraps = (...more) =>
    fc
      .array(fc.constantFrom(..."ab1 '\"\\$`!&=+%#?/@:;,|<>*~(){-", "{id}", "$HOME", "<ID>", "$(id)", "%41", ...more), {
        maxLength: 6,
      })
      .map((parts) => parts.join("").replaceAll(/\{+/g, "{"));
  const SECRET = "{{secrets.A_1}}";
  const text = fc.oneof({ weight: 9, arbitrary: scraps("é", "😀", "\n", "\t", "\r", "\x1b") }, fc.constant(SECRET));
  const map = (value) => fc.dictionary(fc.constantFrom("a", "X-B", "c[]", "sec-d", "Accept"), value, { maxKeys: 3 });
  const json = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null), fc.array(text, { maxLength: 2 }));
  const request = fc.record({
    method: fc.constantFrom("GET", "POST", "PUT", "PATCH", "DELETE"),
    url: scraps("é").map((path) => `${API}/${path}`),
    query: map(text),
    headers: map(
      fc.oneof(
        scraps().map((each) => each.trim()),
        fc.constant(`Key ${SECRET}`),
      ),
    ).map(({ "c[]": _, ...rest }) => rest),
    body: fc.option(fc.oneof(map(json), fc.array(json, { maxLength: 2 }), text.filter(Boolean))),
  });

  test.each(["talqing", "shukai"])(
    "a request of %s, copied as curl and imported again, previews as the same request",
    async (platform) => {
      const requestOf = async (tool) => {
        const [{ headers, ...rest }] = (await run(tool, {})).requests;
        // curl spells out what a client does by itself: it encodes the URL, and says that JSON is JSON.
        return {
          ...rest,
          url: rest.url.replace(/[^!-~]/gu, encodeURIComponent),
          headers: {
            ...(typeof rest.body === "object" && rest.body && { "Content-Type": "application/json" }),
            ...headers,
          },
        };
      };
      await fc.assert(
        fc.asyncProperty(request, async (config) => {
          const tool =
            platform === "talqing"
              ? { kind: "http", config }
              : JSON.parse(
                  JSON.stringify({ ...config, url: config.url.replace(/#.*|\{id\}/g, "") }).replaceAll(
                    "secrets.",
                    "secret.",
                  ),
                );
          const source = sourceOf(curlCommands((await runOf(tool, {})).steps[0].sent, sourceHider()), platform);
          const { tools, remarks } = source.convert();
          expect(tools, remarks.join()).toHaveLength(1);
          expect(await requestOf(tools[0].file.text)).toEqual(await requestOf(tool));
        }),
        runs(150),
      );
    },
  );

  test("any command gives a tool or a reason, and never a fault", () => {
    const word = fc.oneof(
      scraps("\n", "<<E", "\nE\n", "$'", "\\x", '{"a":'),
      fc.constantFrom("-H", "-d", "-F", "-u", "-G", "--json", "a:", "a="),
    );
    fc.assert(
      fc.property(fc.constantFrom("curl", "POST"), scraps(), fc.array(word, { maxLength: 5 }), (start, path, words) => {
        const source = sourceOf(`${start} ${API}/${path} ${words.join(start === "curl" ? " " : "\n")}`);
        const result = source.refusal ? undefined : source.convert();
        expect(source.refusal ?? result.tools[0]?.file.text ?? result.remarks[0]).toMatch(/\w/);
        expect(JSON.stringify(result ?? source)).not.toMatch(/[\uFDD0-\uFDD2]/);
      }),
      runs(500),
    );
  });
});

test("text that only looks like a form is not encoded", () => {
  expect(configOf("POST https://api.example.com/a\nContent-Type: text/plain\n\nsum=1 + {n}").body).toBe(
    "sum=1 + {{args.n}}",
  );
});
