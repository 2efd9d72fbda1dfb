// What is offered while typing, and what is not.
import { describe, expect, test } from "vitest";
import { applyEdits, assists, complete, isOverlooked, withoutBlanks } from "#core";
import { fixes, open } from "../support/core.mjs";
import { API, handler, http, say, shukai, textOf } from "../support/tools.mjs";

function picking(label, input) {
  const { inProject, cursor, text } = open({ "a.tool.jsonc": input });
  const { span, text: picked, also = [] } = complete(inProject, cursor).find((item) => item.label === label);
  return applyEdits(text, [{ ...span, text: withoutBlanks(picked) }, also].flat());
}

describe("a completion brings the commas that it needs", () => {
  const SAY = textOf(say("Hi"));
  const END = '{\n\t"kind": "end_call"\n}';

  test.each([
    ["[▮]", `[${END}]`],
    [`[${SAY}\n▮]`, `[${SAY},\n${END}]`],
    [`[${SAY}\n en▮\n]`, `[${SAY},\n ${END}\n]`],
    [`[${SAY}en▮]`, `[${SAY}, ${END}]`],
    [`[${SAY}, ▮]`, `[${SAY}, ${END}]`],
    [`[${SAY} // a, b\n▮]`, `[${SAY}, // a, b\n${END}]`],
    [`[${SAY} /* a */, ▮, ${SAY}]`, `[${SAY} /* a */, ${END}, ${SAY}]`],
    [`[${SAY}\nen▮\n// next\n${SAY}]`, `[${SAY},\n${END},\n// next\n${SAY}]`],
  ])("in %j", (list, result) =>
    expect(picking("end_call", `{ "name": "a", "operations": ${list} }`)).toBe(
      `{ "name": "a", "operations": ${result} }`,
    ),
  );

  test.each([
    ['{ "kind": "end_call"\n"▮" }', "on_error", '{ "kind": "end_call",\n"on_error": "" }'],
    ['{ "kind": "end_call"\non▮\n"config": {} }', "on_error", '{ "kind": "end_call",\n"on_error": "",\n"config": {} }'],
    ['{ "on_error": "▮"\n"kind": "end_call" }', "abort", '{ "on_error": "abort",\n"kind": "end_call" }'],
    ['{ "kind": "end_call", "on_error": "▮" }', "abort", '{ "kind": "end_call", "on_error": "abort" }'],
  ])("in %j", (text, label, result) => expect(picking(label, text)).toBe(result));
});

describe("silencing", () => {
  const isOffered = (content, settings) =>
    ["a.tool.json", "a.tool.jsonc"].map((name) =>
      Object.keys(fixes({ [name]: content, "tooldef.json": { rules: settings } })).some((title) =>
        /^(Silence|Turn)/.test(title),
      ),
    );

  test("is not offered for an error that the platform refuses, even one that the settings play down", () => {
    expect(isOffered(say("{{userdate.a}}"))).toEqual([false, false]);
    expect(isOffered(say("{{userdate.a}}"), { "unknown-root": "warning" })).toEqual([false, false]);
  });

  test("is offered where the platform lets it pass", () => {
    expect(isOffered(say("{{userdata.a}}"))).toEqual([true, true]);
    expect(isOffered(say("{{userdata.a}}"), { "unpublished-userdata": "error" })).toEqual([true, true]);
    expect(isOffered([handler("return { a: input.tooldata.a };")])).toEqual([true, true]);
    expect(isOffered(shukai({ url: `${API}/{{theirs.a}}` }))).toEqual([true, true]);
  });
});

describe("a project's first secret", () => {
  function offers(token, beside) {
    const { inProject, project, cursor } = open({ "a.tool.json": http({ headers: { A: token } }), ...beside });
    return assists(inProject, { start: cursor, end: cursor }).map(({ path, edits }) =>
      JSON.parse(applyEdits(project.text(path) ?? "", edits)),
    );
  }

  test("can be listed, alone or with the others in use", () => {
    expect(offers("{{secrets.K▮EY}}")).toEqual([{ secrets: ["KEY"] }]);
    const beside = { "b.tool.json": handler("return input.secrets.CRM;"), "tooldef.json": { userdata: [] } };
    expect(offers("{{secrets.K▮EY}}", beside)).toEqual([
      { userdata: [], secrets: ["CRM", "KEY"] },
      { userdata: [], secrets: ["KEY"] },
    ]);
  });

  test("is the only thing that needs the offer", () => {
    expect(offers("{{secrets.K▮EY}}", { "tooldef.json": { secrets: [] } })).toEqual([]);
    expect(offers("{{userdata.k▮ey}}")).toEqual([]);
  });
});

test.each([
  [shukai({ headers: { Authorization: "Bearer {{user}}" } }), true],
  [shukai({ body: { who: "{{handoff.contact}}" } }), true],
  [shukai({ triggers: ["proactive_tick"] }), true],
  [shukai({ parameters: [{ name: "q", location: "query" }] }), true],
  [{ items: [{ name: "a", operations: [say("Hi")] }] }, true],
  [shukai({ name: "a-package", template: "{{title}}" }), false],
  [shukai({ parameters: { q: { location: "query" } } }), false],
  [{ template: "Hello {{user}}" }, false],
])("%j is plainly a tool: %s", (content, expected) => expect(isOverlooked(textOf(content))).toBe(expected));
