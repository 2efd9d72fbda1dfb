// Text with real line breaks between two quotes is one mistake, with one fix.
import { expect, test } from "vitest";
import { findings, fixes, messages } from "../support/core.mjs";

const ESCAPE = "Escape the line breaks and quotes";
const agent = (prompt, rest = "") => ({ "a.agent.json": `{\n  "name": "A",\n  "prompt": "${prompt}"${rest}\n}` });

test.each([
  'You are the desk.\nSay "hello" first.\nBe brief.',
  'Say "hello" first,\nthen "yes", "no", or "maybe"',
  "See https://example.com\nor https://example.org, {{userdata.name}}.\n\n\t- /* Bye",
  'Answer like this:\nJSON { "a": "b", "c": ["d"] }\nand stop.\n',
  "\nOn C:\\data\nonly",
])("%j", (prompt) => {
  for (const rest of ["", ',\n  "greeting": "Hi"']) {
    expect(findings(agent(prompt, rest))).toEqual([`syntax "${prompt}"`]);
    expect(JSON.parse(fixes(agent(prompt, rest))[ESCAPE])).toMatchObject({
      prompt,
      ...JSON.parse(`{"name":"A"${rest}}`),
    });
  }
});

test("CRLF becomes one line break, and each of two strings has its finding", () => {
  expect(JSON.parse(fixes(agent("a\r\nb"))[ESCAPE]).prompt).toBe("a\nb");
  expect(findings(agent("a\nb", ', "greeting": "c\nd"'))).toEqual(['syntax "a\nb"', 'syntax "c\nd"']);
});

test("an escape is kept, or taken as text", () => {
  const prompts = Object.values(fixes(agent("a\\nb\nc"))).map((text) => JSON.parse(text).prompt);
  expect(prompts).toEqual(["a\nb\nc", "a\\nb\nc"]);
});

test("a token in it is still checked, at its own place", () =>
  expect(findings(agent('a\\t"b"\n{{userdate.x}}'))).toContain("unknown-root {{userdate.x}}"));

test.each([
  '{\n  "name": "A,\n  "prompt": "Hi"\n}',
  '{\n  "name": "A,\n  // Why\n  "prompt": "Hi"\n}',
  '{ "vars": [{\n  "name": "a\n}],\n  "prompt": "Hi"\n}',
])("a quote that was only forgotten swallows no field: %j", (text) => {
  expect(messages({ "a.agent.jsonc": text })).toEqual([expect.stringMatching(/never closed/)]);
});
