import { describe, expect, test } from "vitest";
import { applyEdits, openCode, saveCode } from "#core";
import { findings, fixes, open, severities } from "../support/core.mjs";
import { branch, code, handler, http, say, set, textOf, tool } from "../support/tools.mjs";

const inTool = (operation) => findings(tool({ total: {} }, operation));

describe("a read", () => {
  test.each([
    handler("return input?.args?.nope;"),
    handler("return input['args'][`nope`];"),
    handler("const { args } = ctx; return args.nope;", "ctx: any"),
    handler("return nope;", "{ args: { nope = 1 } }"),
    handler("const read = () => given.nope; const given = (input as any).args ?? {}; return read();"),
    handler("const { nope: other, total } = input.args!;"),
    handler("return `é\\n${input.args.nope}`;"),
    code("const run = async (i) => i.args.nope;\nexport { run as default };"),
    code("export const handler = function (i) { return i.args.nope; };"),
    code("const run = (i) => i.args.nope;\nexport { run as handler };"),
    code("module.exports.handler = (i) => i.args.nope;"),
    code("module.exports = { async handler(i) { return i.args.nope; } };"),
    handler("let { args } = input; return args && args.nope;"),
    handler("class A { b = input.args.nope; }"),
    handler("const { [input.args.nope]: a } = {};"),
    handler("return { get a() { return (<any>input).args.nope; } };", "this: Self, input"),
  ])("is found in %j", (operation) => expect(inTool(operation)).toEqual(["undeclared-arg nope"]));

  test.each([
    "// input.args.nope\nreturn 'input.args.nope';",
    "return [].map((input) => input.args.nope);",
    "{ const input = {}; input.args.nope; }",
    "try {} catch (input) { input.args.nope; } for (const input of []) input.args.nope;",
    "let args = input.args; args = {}; return args.nope;",
    "const other = {}; return other.input.args.nope ?? { input: 1 };",
    "return input.args.hasOwnProperty('total') && input.args.total.nope;",
    "input.tooldata.memo = 1; return input.tooldata.memo;",
    "return input.userdata.anything;",
  ])("is not seen in %j", (body) => expect(inTool(handler(body))).toEqual([]));

  test("is a warning, whatever the token would be", () => {
    const agent = {
      name: "Desk",
      tools: [
        {
          tool: {
            name: "a",
            operations: [
              handler("return [input.system_vars.now, input.system_vars.nope, input.vars.v, input.tooldata.t];"),
            ],
          },
        },
      ],
    };
    expect(findings({ "a.agent.json": agent })).toEqual([
      "clock-needs-timezone now",
      "unknown-key nope",
      "undeclared-var v",
      "unpublished-tooldata t",
    ]);
    expect(new Set(severities({ "a.agent.json": agent }))).toEqual(new Set(["warning"]));
  });

  test("is respelt without losing its variable", () => {
    expect(fixes(tool({ total: {} }, handler("const { totl } = input.args;")))["Change to `total: totl`"]).toContain(
      "{ total: totl }",
    );
  });
});

test("code past the limit is not parsed", () => {
  expect(findings(code("(".repeat(4_000_001)))).toEqual(['limit "source_ts"']);
});

test.each([
  ["return input.args.a;", []],
  ["if (!input.args || typeof input !== 'object') return input.args && input.args.a;", []],
  ["return String(input.args);", ["args"]],
  ["return { ...input.tooldata };", ["tooldata"]],
  ["const { a, ...rest } = input.vars;", ["vars"]],
  ["return input.args[String(1)];", ["args"]],
  ["return input.args.hasOwnProperty('a');", ["args"]],
  ["let a = input.args; a = {};", ["args"]],
  ["let a; ({ a } = input.args);", ["args"]],
  ["for (const key in input.userdata);", ["userdata"]],
  ["return 'a' in input.args;", ["args"]],
  ["return input.vars.a ? input.args : 0;", ["args"]],
  ["return [input];", "all"],
  ["return input[String(1)];", "all"],
  ["input = {};", "all"],
  ["return () => arguments[0];", "all"],
  ["return eval('input');", "all"],
  ["with ({}) input.args.a;", "all"],
  ["return (;", "all"],
])("%j may read any key of %j", (body, roots) => {
  const { readsAll, code } = open(handler(body)).inProject.document.tools[0].steps[0];
  expect(readsAll).toEqual(roots === "all" ? code.roots : roots);
});

describe("a module", () => {
  const withHandler = (head) => findings(code(`${head}\nexport default () => 1;`));

  test.each([
    "import type { A } from 'a';",
    "import { type A } from 'a';",
    "import A, * as B from 'a';",
    "import {} from 'a';",
    "import A = require('a');",
    "import { A } from 'a'; let a: A<typeof A> = 1 as A; interface B extends A {} class C implements A {}",
    "import { A } from 'a'; function f(A) { return A; }",
    "export type { A } from 'a'; export type * from 'b';",
    "async function f() { await 1; for await (const a of []); } class A { async b() { await 1; } }",
    "var package = 010;",
  ])("%j starts", (head) => expect(withHandler(head)).toEqual([]));

  test.each([
    ["import 'a';"],
    ["export * from 'a';"],
    ["export { a } from 'a';"],
    ["import { a } from 'a';", "a();"],
    ["import a = require('a');", "a();"],
    ["import('a')", ""],
    ["await 1", ";"],
    ["for await (const a of []", ");"],
  ])("%j does not", (fault, rest = "") => expect(withHandler(fault + rest)).toEqual([`code-syntax ${fault}`]));

  test.each([
    "function handler() {}",
    "var handler = () => 1;",
    "export let handler = () => 1;",
    "export async function handler() {}",
    "const handler = () => 1; export default handler;",
    "const handler = () => 1; export { handler };",
    "const handler = () => 1; module.exports = { handler };",
    "exports.handler = () => 1;",
    "Object.assign(exports, { handler() {} });",
    "const wrap = (f) => f; export default wrap(() => 1);",
    "export default function f(a: 1): 1; export default function f(a) { return a; }",
  ])("%j has a handler", (source) => expect(findings(code(source))).toEqual([]));

  test.each([
    ["const handler = () => 1;", "handler"],
    ["let handler = () => 1; export const other = 1;", "handler"],
    ["export default { handler() {} };", '"source_ts"'],
    ["const a = 1; export default a;", '"source_ts"'],
    ["exports.run = () => 1;", '"source_ts"'],
    ["module.exports = { run() {} };", '"source_ts"'],
    ["function run() {} export { run };", '"source_ts"'],
  ])("%j has none", (source, place) => expect(findings(code(source))).toEqual([`code-no-handler ${place}`]));

  test("a handler is exported by a fix", () => {
    expect(JSON.parse(fixes(code("// a\nconst handler = () => 1;"))["Export the handler"])).toEqual(
      code("// a\nexport const handler = () => 1;"),
    );
  });
});

test("a secret is hidden unless the tool spells it out somewhere", () => {
  expect(findings(handler("return input.secrets?.A + input.secrets[input.vars.name];"))).toEqual([
    "hidden-secret A",
    "hidden-secret input.vars.name",
  ]);
  expect(findings(handler("const { A } = input.secrets; // secrets.A"))).toEqual([]);
  expect(findings([handler("return input.secrets?.A;"), http({ headers: { K: "{{secrets.A}}" } })])).toEqual([]);
});

test("Talqing's search for secrets allows white space, but no backticks", () => {
  expect(findings(handler("return input.secrets\n  .A + input.secrets. B + input.secrets['C'];"))).toEqual([]);
  expect(findings(handler("return input.secrets[`A`];"))).toEqual(["hidden-secret A"]);
});

test("a comment demands a secret", () => {
  const listing = (body) => findings({ "a.tool.json": handler(body), "tooldef.json": { secrets: ["KEY"] } });
  expect(findings(handler("// needs no secrets. Returns a sum"))).toEqual(["unknown-secret Returns"]);
  expect(findings(handler("// needs no secrets.\nreturn 1;"))).toEqual(["unknown-secret return"]);
  expect(findings(handler("// as in secrets.OLD"))).toEqual([]);
  expect(listing("// as in secrets.OLD, and secrets.KEY")).toEqual(["unknown-secret OLD"]);
  expect(listing("return input.secrets.OLD; // secrets.OLD")).toEqual(["unknown-secret OLD"]);
});

test("a literal that is one token becomes a read of the handler's own parameter", () => {
  expect(fixes(handler('return "{{args.items.0}}";', "ctx: any"))["Change to `ctx.args.items[0]`"]).toContain(
    "return ctx.args.items[0];",
  );
});

describe("editing as TypeScript", () => {
  function edit(input) {
    const { inProject, text } = open(input);
    const opened = openCode(inProject, text.indexOf('"source_ts"'));
    function save(source, now = input, anchor = opened.anchor) {
      const answer = saveCode(open(now).inProject, anchor, source);
      return answer.refusal ?? applyEdits(textOf(now), answer.edits);
    }
    return { ...opened, save };
  }

  test.each([
    "export default async function handler(input) {}",
    "export default async function handler(input : any = {}) {}",
    "export default async ({ args }: Mine) => args;",
    "export default async input => input;",
    "export default function (input) {\r\n}\n",
  ])("%j is typed on opening, and saved with nothing of ours", (source) => {
    const { text, save } = edit(code(source));
    expect(text).toContain(": Tooldef.Input");
    expect(save(text.replace("\r", ""))).toBe(textOf(code(source)));
    expect(save(`${text}// "\\`)).toBe(textOf(code(`${source}// "\\`)));
  });

  test.each([
    'const tax = (args: Tooldef.Input["args"]) => 1;',
    "const tax = (given: Tooldef.Input) => 1;",
    "// handler(input: Tooldef.Input)\nconst text = ': Tooldef.Input';",
    "const tax = (given: Tooldef.Input) => ;",
  ])("the author's own %j is saved as it is", (line) => {
    for (const source of [
      "export default (input) => 1;",
      "export default (input: any) => 1;",
      "export default input => 1;",
    ]) {
      const { text, save } = edit(code(source));
      expect(save(`${line}\n${text}`)).toBe(textOf(code(`${line}\n${source}`)));
      if (line.endsWith("=> ;")) continue;
      const again = edit(code(`${line}\n${source}`));
      expect(again.text).toBe(`${line}\n${text}`);
    }
  });

  test.each([
    [
      "export default (input: any) => 1;",
      "export default ({ args }: Tooldef.Input) => 1;",
      "export default ({ args }: any) => 1;",
    ],
    ["export default input => 1;", "export default (input: Tooldef.Input, b) => 1;", "export default (input, b) => 1;"],
    ["export default input => 1;", "export default (input: Tooldef.Input): 1 => 1;", "export default (input): 1 => 1;"],
    ["export default (input) => 1;", "export default (input: Tooldef.Input & A) => 1;"],
    ["export default (input) => 1;", 'export default (input: Tooldef.Input["args"]) => ;'],
    ["export default () => 1;", "export default (input: Tooldef.Input) => 1;"],
    [
      "export default (input:Tooldef.Input) => 1;",
      "export default (input: Tooldef.Input) => 2;",
      "export default (input:Tooldef.Input) => 2;",
    ],
    ["a;\r\nb;\nc;\r\nd;\n", "a;\nb;\nc;\nx;\ny;\n", "a;\r\nb;\nc;\r\nx;\r\ny;\n"],
  ])("%j, edited to %j", (source, edited, saved = edited) =>
    expect(edit(code(source)).save(edited)).toBe(textOf(code(saved))),
  );

  test("the escapes of what did not change stay, and compiled_js goes", () => {
    const { text, save } = edit(
      String.raw`{"kind":"code","config":{"compiled_js":"old","source_ts":"export default () => '\u00e9\/' + 1"}}`,
    );
    expect(save(text.replace("+ 1", "+ 2"))).toBe(
      String.raw`{"kind":"code","config":{"source_ts":"export default () => '\u00e9\/' + 2"}}`,
    );
  });

  test("it finds its operation after a move, and never a twin in its place", () => {
    const [one, two] = [handler("return 1;"), handler("return 2;")];
    const moved = edit([one, two]);
    expect(JSON.parse(moved.save(moved.text.replace("1", "3"), [two, say("Hi"), one]))).toEqual([
      two,
      say("Hi"),
      handler("return 3;"),
    ]);
    expect(moved.save(moved.text, [two])).toMatch(/has changed/);
    const twins = edit([one, one]);
    expect(JSON.parse(twins.save(twins.text.replace("1", "3")))).toEqual([handler("return 3;"), one]);
    expect(twins.save("", [two, one])).toMatch(/no longer clear/);
  });

  test("the input has the arguments, and the tooldata that is readable there", () => {
    const properties = { size: { enum: ["s", "l"], description: "*/ evil" } };
    const { declarations } = edit(tool(properties, set("tooldata", "early"), handler(""), set("tooldata", "late")));
    expect(declarations).toContain('/** *\\/ evil */ "size"?: "s" | "l";');
    expect(declarations).toMatch(/"tooldata": \{\s+"early": number;\s+\}/);
  });
});

describe("secrets are found as Talqing finds them", () => {
  test.each([
    "input.secrets!.KEY",
    "(input.secrets as any).KEY",
    "(<any>input.secrets)['KEY']",
    "input?.secrets!.KEY",
    "(input.secrets satisfies object).KEY",
  ])("%s is handed over", (read) => expect(findings(handler(`return ${read};`))).toEqual([]));

  test.each([
    ["return input.secrets!?.KEY;", "hidden-secret KEY"],
    ["return input.secrets['my-key'];", "hidden-secret my-key"],
    ["const client_secrets = [1]; return client_secrets.length;", "unknown-secret length"],
    ["const client_secrets = { id: 1 }; return client_secrets!.id;", "unknown-secret id"],
    ["return input.secrets.hasOwnProperty('A');", "unknown-secret hasOwnProperty"],
  ])("%s", (body, finding) => expect(findings(handler(body))).toEqual([finding]));

  test.each([
    "const own_secrets = input.secrets; return own_secrets.KEY;",
    "const secretsOf = [1]; return secretsOf.length;",
    "const client_secrets = {}; return client_secrets['a-b'];",
  ])("%s is quiet", (body) => expect(findings(handler(body))).toEqual([]));
});

describe("a write to the input", () => {
  test.each([
    ["input.userdata.seen = true; return input.userdata.other;", "input.userdata.seen"],
    ["const { userdata } = input; userdata.count++;", "userdata.count"],
    ["input.userdata.n = (input.userdata.n ?? 0) + 1;", "input.userdata.n"],
    ["if (!input.tooldata.seen) input.tooldata.seen = 1;", "input.tooldata.seen"],
    ["delete input.userdata.cart;", "input.userdata.cart"],
    ["input.userdata.cart.total = 3;", "input.userdata.cart.total"],
    ["const { cart } = input.userdata; if (cart) cart.total++;", "cart.total"],
    ["input.userdata.items ??= []; input.userdata.items.push(1);", "input.userdata.items.push"],
  ])("is lost in %j", (body, target) => expect(findings(handler(body))).toEqual([`lost-write ${target}`]));

  test.each([
    "input.userdata.n = 1; return input.userdata.n;",
    "input.userdata.n = 1; return input.userdata;",
    "input.userdata.n = 1; return JSON.stringify(input);",
    "const get = () => input.userdata.n; input.userdata.n = 1; return get();",
    "while (input.userdata.n < 3) input.userdata.n++;",
    "return (input.userdata.list ??= []);",
    "const { cart } = input.userdata; cart.total = 3; return cart;",
    "const { cart } = input.userdata; input.userdata.cart.total = 3; return cart.total;",
    "const own = {}; input.userdata.cart = own; input.userdata.cart.total = 3; return own;",
    "const items = input.userdata.items ?? []; items.push(1); return { items };",
    "input.userdata.items.push(1); return input.userdata.items.length;",
    "return input.userdata.items.push(1);",
  ])("is used in %j", (body) => expect(findings(handler(body))).toEqual([]));
});

describe("Intl.DateTimeFormat", () => {
  test.each([
    "new Intl.DateTimeFormat('en', { hour: 'numeric' }).format(new Date())",
    "Intl.DateTimeFormat().format()",
    "(() => { const f = new Intl.DateTimeFormat('en'), now = Date.now(); return f.formatToParts(now); })()",
  ])("is in UTC in %s", (value) =>
    expect(findings(handler(`return ${value};`))).toEqual(["utc-in-code DateTimeFormat"]),
  );

  test.each([
    "new Intl.DateTimeFormat('en', { timeZone: 'UTC' }).format(new Date())",
    "new Intl.DateTimeFormat('en', input.userdata.options).format(new Date())",
    "new Intl.DateTimeFormat('en').format(new Date('2027-01-01'))",
    "new Intl.DateTimeFormat('en').resolvedOptions()",
    "(() => { const o = {}; o.timeZone = input.vars.zone; return Intl.DateTimeFormat('en', o).format(); })()",
  ])("is left alone in %s", (value) => expect(findings(handler(`return ${value};`))).toEqual([]));
});

describe("what a helper function returns", () => {
  const compared = (source, right) =>
    findings([
      code(source, { publish_fields: [{ path: "open", store: "tooldata" }] }),
      branch("{{tooldata.open}}", "eq", right, { then: [say("Open")] }),
    ]).filter((finding) => finding.startsWith("bad-comparison"));

  test.each([
    "function isOpen(h) { if (h < 9) return false; return h < 17; }\nexport default () => ({ open: isOpen(1) });",
    "const isOpen = async () => true;\nexport default async () => ({ open: await isOpen() });",
    "async function answer() { return { open: true }; }\nexport default () => answer();",
  ])("has its type in %j", (source) => {
    expect(compared(source, "true")).toHaveLength(1);
    expect(compared(source, true)).toEqual([]);
  });

  test.each([
    "const isOpen = (h) => (h ? isOpen(h - 1) : true);\nexport default () => ({ open: isOpen(1) });",
    "let isOpen = () => true; isOpen = () => 'yes';\nexport default () => ({ open: isOpen() });",
    "const make = () => ({ open: true });\nexport default () => { const a = make(); a.open = 'yes'; return a; };",
  ])("is unknown in %j", (source) => expect(compared(source, "true")).toEqual([]));
});

test("a key that a handler passes to itself is no mistake", () => {
  const source = (passed) => handler(`return input.args.again ? 1 : handler({ args: { ${passed}: true } });`);
  expect(inTool(source("again"))).toEqual([]);
  expect(inTool(source("other"))).toEqual(["undeclared-arg again"]);
});
