import { expect, test } from "vitest";
import { hover, plainText } from "#core";
import { open } from "../support/core.mjs";
import { API, handler, http, named, publishing, say, set, shukai, tool } from "../support/tools.mjs";

function markdown(input) {
  const { inProject, cursor } = open(input);
  return hover(inProject, cursor)?.markdown;
}

test.each([
  [http({ body: { a: " {{args.▮a}} " } }), "In the body the value keeps its type. When it is missing, it is `null`."],
  [http({ body: "a {{args.▮a}}" }), /becomes text.*Python.*When it is missing, it is empty/],
  [http({ url: `${API}/{{args.▮a}}` }), "In the URL the value becomes text, and is not percent-encoded."],
  [http({ query: { a: "{{args.▮a}}" } }), /and is percent-encoded, with `\+` for a space.*this entry is left out/],
  [http({ headers: { A: "{{secrets.▮A}}" } }), "the tool fails before its first operation"],
  [shukai({ url: `${API}/{{us▮er}}` }), /not percent-encoded\. When it is missing, it is empty/],
  [shukai({ query: { a: "{{secret.▮a}}" } }), "We assume that the whole value then is percent-encoded."],
  [shukai({ headers: { A: "Bearer {{▮user}}" } }), "this header is dropped"],
  [
    shukai({ url: `${API}/{i▮d}`, parameters: [{ name: "id", location: "path", description: "Which" }] }),
    /Which.*is percent-encoded/s,
  ],
  [[publishing("order.eta"), say("{{tooldata.▮eta}}")], /Published by `http` from `order.eta`.*Prefer `tooldata`/s],
  [say("{{system_vars.▮direction}}"), "never make it the only source"],
  [tool({ to: { properties: { zip: { type: "integer" } } } }, say("{{args.to.▮zip}}")), "`args.to.zip: integer`"],
  [tool({ n: { type: "number" } }, handler("return input.args.▮n;")), "`args.n: number`"],
  ['{ "kind": "h▮ttp" }', "`http`: Sends an HTTP request."],
  ['{ "kind": "http", "config": { "time▮out": 1 } }', "A number over 0 and at most 120. The default is `20`."],
])("%j", (input, expected) => expect(markdown(input)).toMatch(expected));

test("a shared key says who writes it, and who else reads it", () => {
  const files = {
    "a.tool.json": say("{{userdata.▮tier}}"),
    "b.tool.json": named("login", set("userdata", "tier")),
    "c.agent.json": { name: "Desk", prompt: "{{userdata.tier}}" },
  };
  expect(markdown(files)).toMatch(/in `login`\.\n\nAlso read by `Desk`\./);
});

test("what a user wrote stays text", () => {
  const description = "![x](https://a.example.com/x.png) <b>`hi`</b> $(bug)";
  const text = markdown(tool({ a: { description, enum: ["``[x](y)"] } }, say("{{args.▮a}}")));
  expect(text).toContain('``` args.a: "``[x](y)" ```');
  expect(text).toContain("\\!\\[x\\]\\(https\\:\\/\\/a\\.example\\.com");
  expect(plainText(text)).toContain(description);
});

test("plain text and unknown roots have none", () => {
  expect([markdown(say("H▮i")), markdown(say("{{no▮pe.a}}"))]).toEqual([undefined, undefined]);
});

test("a variable's default is shown, unless it is a credential", () => {
  const hoverOf = (name, value) =>
    markdown({ "a.agent.json": { vars: [{ name, default: value }], prompt: `{{vars.▮${name}}}` } });
  expect(hoverOf("shop", "Kyoto")).toContain("with the default `Kyoto`");
  expect(hoverOf("api_key", "made-up-AAAA1111BBBB2222")).toContain(`with the default \`${"*".repeat(24)}\``);
});
