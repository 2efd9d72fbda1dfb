import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { formStep, valuesStep } from "../../shared/src/dialects/talqing/code/form-step";

/** What the step returns, as the JSON that the platform makes of it. */
function resultOf(step, input) {
  const module = { exports: {} };
  new Function("module", transformSync(step.config.source_ts, { loader: "ts", format: "cjs" }).code)(module);
  return JSON.parse(JSON.stringify(module.exports.default(input)));
}

test("a form is encoded, in order, without the fields that have no value", () => {
  const step = formStep([
    ["To", "{{args.to}}"],
    ["a b", 'Hi `${x}` \\ "{{ args.who.0.name }}"{{args.absent}}'],
    ["gone", "{{args.absent}}"],
    ["null", "{{args.nothing}}"],
    ["tag", "{{args.tags}}"],
    ["tag", false],
    ["meta", new Map([["k", "{{secrets.KEY}}"]])],
  ]);
  const args = { to: "+1 555&", who: [{ name: "Zoë" }], nothing: null, tags: [0, "b"] };
  expect([...new URLSearchParams(resultOf(step, { args, secrets: { KEY: "k=" } }).form)]).toEqual([
    ["To", "+1 555&"],
    ["a b", 'Hi `${x}` \\ "Zoë"'],
    ["tag", "0"],
    ["tag", "b"],
    ["tag", "false"],
    ["meta", '{"k":"k="}'],
  ]);
  expect(step).toMatchObject({ silent: true, publish_fields: [{ path: "form", store: "tooldata" }] });
});

test("a form can nest with brackets, under any key", () => {
  const fields = ["a", "absent"].map((name) => [name, `{{args.${name}}}`]);
  const { sent } = resultOf(formStep(fields, "sent", "brackets"), { args: { a: { b: [0, { c: "d" }], e: null } } });
  expect(decodeURIComponent(sent)).toBe("a[b][0]=0&a[b][1][c]=d");
});

test("values keep their types and keys, and an absent one is left out", () => {
  const body = new Map([
    ["first-name", "{{args.name}}"],
    ["__proto__", ["{{args.count}}", null]],
    ["note", "{{args.absent.text}}"],
  ]);
  const result = resultOf(valuesStep(new Map([["body", body]])), { args: { name: "A", count: 2 } });
  expect(JSON.stringify(result)).toBe('{"body":{"first-name":"A","__proto__":[2,null]}}');
});

test("text that looks like a secret does not demand one", () => {
  const step = formStep([["secrets.a", "No secrets. Really {{args.secrets.b}}"]]);
  expect(step.config.source_ts).not.toMatch(/secrets\s*[.?[]/);
  expect(resultOf(step, { args: { secrets: { b: 1 } } }).form).toBe("secrets.a=No%20secrets.%20Really%201");
});
