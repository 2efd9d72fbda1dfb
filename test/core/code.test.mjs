import { describe, expect, test } from "vitest";
import { applyEdits, openCode, saveCode } from "#core";
import { findings, fixes, open, severities } from "../support/core.mjs";
import { code, handler, http, say, set, textOf, tool } from "../support/tools.mjs";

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
  ])("is found in %j", (operation) => expect(inTool(operation)).toEqual(["undeclared-arg nope"]));

  test.each([
    "// input.args.nope\nreturn 'input.args.nope';",
    "return [].map((input) => input.args.nope);",
    "{ const input = {}; input.args.nope; }",
    "try {} catch (input) { input.args.nope; } for (const input of []) input.args.nope;",
    "let args = input.args; args = {}; return args.nope;",
    "return other.input.args.nope ?? { input: 1 };",
    "return input.args.hasOwnProperty('total') && input.args.total.nope;",
    "input.tooldata.memo = 1; return input.tooldata.memo;",
    "return input.userdata.anything;",
  ])("is not seen in %j", (body) => expect(inTool(handler(body))).toEqual([]));

  test("is a warning, whatever the token would be", () => {
    const agent = {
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

test("imports fail unless they are of types", () => {
  const withHandler = (head) => findings(code(`${head}\nexport default () => 1;`));
  expect(["import type { A } from 'a';", "import { type A } from 'a';"].flatMap(withHandler)).toEqual([]);
  expect(["import 'a';", "export * from 'a';", "import('a');"].flatMap(withHandler)).toEqual([
    "code-syntax import 'a';",
    "code-syntax export * from 'a';",
    "code-syntax import('a')",
  ]);
});

test("a secret is hidden unless the tool spells it out somewhere", () => {
  expect(findings(handler("return input.secrets?.A + input.secrets[name];"))).toEqual([
    "hidden-secret A",
    "hidden-secret name",
  ]);
  expect(findings(handler("const { A } = input.secrets; // secrets.A"))).toEqual([]);
  expect(findings([handler("return input.secrets?.A;"), http({ headers: { K: "{{secrets.A}}" } })])).toEqual([]);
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
    expect(declarations).toMatch(/"tooldata": \{\s+"early": any;\s+\}/);
  });
});
