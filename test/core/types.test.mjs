// What values are known to be, and the findings that follow.
import { describe, expect, test } from "vitest";
import { applyEdits, Checks, check, complete, hover, lower, openCode } from "#core";
import { findings, fixes, messages, open, severities } from "../support/core.mjs";
import { API, branch, code, handler, http, named, say, set, tool } from "../support/tools.mjs";

const ORDER = {
  order: { status: "sent", paid: true, line1: "a", note: null, items: [{ name: "lamp" }, { price: 9 }] },
};
const taking = (...paths) => ({ publish_fields: paths.map((path) => ({ path, key: "got", store: "userdata" })) });
const getting = (path, url = `${API}/order`) => http({ url }, taking(path));
const returning = (body, ...paths) => ({ ...handler(body), ...taking(...paths) });
const scenarios = (...each) => ({ scenarios: each.map((more, at) => ({ name: `s${at}`, ...more })) });
const replying = (content, replies = { "GET /order": { body: ORDER } }) => ({
  "a.tool.json": content,
  "a.scenarios.json": scenarios({ replies }),
});

describe("a publish path into a sample", () => {
  test.each(["order.staus", "ordr.status", "order.items.0.prise", "order.items.name", " order..Status "])(
    "%j is misspelt",
    (path) => expect(findings(replying(getting(path)))).toEqual([`unknown-path "${path}"`]),
  );

  test.each([
    "order.status",
    "order.voucher",
    "order.line2",
    "order.note.a",
    "order.status.code",
    "order.items.7.price",
    " .order.status. ",
  ])("%j may be there", (path) => expect(findings(replying(getting(path)))).toEqual([]));

  test("the fix changes one segment", () => {
    expect(fixes(replying(getting(" order.staus")))["Change to `status`"]).toContain('" order.status"');
    expect(fixes(replying(getting("order.items.name")))["Change to `0.name`"]).toContain('"order.items.0.name"');
  });

  const isLearnt = (operations, ...each) =>
    findings({ "a.tool.json": operations, "a.scenarios.json": scenarios(...each) }).some((found) =>
      found.startsWith("unknown-path"),
    );
  const body = { status: 1 };

  test.each([
    ["GET /orders/*", "/orders/{{vars.id}}", true],
    ["GET /orders/7/items", "/orders/{{vars.id}}/items?a=1", true],
    ["GET /orders?id=7", "/orders?id={{vars.id}}", true],
    ["get /v1/*/items", "/v1/orders/items", true],
    ["POST /orders", "/orders", false],
    ["GET /orders", "/orders/7", false],
    ["GET /people", "/orders/{{vars.id}}", false],
    ["GET /order*ders", "/orders", false],
  ])("%j answers %j: %s", (key, path, does) =>
    expect(isLearnt(getting("staus", API + path), { replies: { [key]: { body } } })).toBe(does),
  );

  test("a reply is taken only for the step that it answers", () => {
    const [search, one] = [http({ url: `${API}/orders/search` }), getting("staus", `${API}/orders/{{vars.id}}`)];
    expect(isLearnt([search, one], { replies: { "GET /orders/search": { body } } })).toBe(false);
    expect(isLearnt([one, one], { replies: { "GET /orders/7": { body } } })).toBe(false);
    expect(isLearnt(one, { replies: { "GET *": { body: {} }, "GET /orders/*": { body } } })).toBe(false);
    expect(isLearnt(one, { results: { 0: { body: {} } }, replies: { "GET *": { body } } })).toBe(false);
    expect(isLearnt([search, one], { results: { 1: { body } } })).toBe(true);
    expect(isLearnt([named("a", one), named("b", search)], { tool: "b", results: { 0: { body } } })).toBe(false);
  });

  test("every reply that succeeds counts, and no other", () => {
    const by = (...replies) =>
      isLearnt(getting("staus"), ...replies.map((reply) => ({ replies: { "GET /order": reply } })));
    expect([by({ status: 399, body }), by([{ status: 503 }, { text: '{"status":1}' }])]).toEqual([true, true]);
    expect([by({ status: 400, body }), by({ error: "a", body }), by({ body }, { body: { staus: 1 } })]).toEqual([
      false,
      false,
      false,
    ]);
    const rpc = { kind: "frontend_rpc", config: { method: "map.show" }, ...taking("reslt") };
    expect(["rpc map.show", "rpc show"].map((key) => isLearnt(rpc, { replies: { [key]: { body: "ok" } } }))).toEqual([
      true,
      false,
    ]);
  });
});

describe("a publish path into what code returns", () => {
  test.each([
    ["if (input.vars.a) return { a: 1 }; return { b: 1 };", "c", "unreturned-path"],
    ["return input.vars.a ? { a: { b: 1 } } : { a: null };", "a.c", "unreturned-path"],
    ["[].map(() => { return { c: 1 }; }); try { return { a: 1 } as any; } catch { throw 1; }", "c", "unreturned-path"],
    ["return { a: 'text' };", "a.length", "unreturned-path"],
    ["return 1 > 2;", "value", "unknown-path"],
    ["return [{ a: 1 }];", "a", "unknown-path"],
    ["console.log(1);", "a", "unknown-path"],
  ])("%j has no %j", (body, path, rule) => expect(findings(returning(body, path))).toEqual([`${rule} "${path}"`]));

  test.each([
    ["for (;;) switch (1) { case 1: try {} catch { return { c: 1 }; } } return { a: 1 };", "c"],
    ["const c = 1; return { 'a': 1, c };", "c"],
    ["return { a: 1, ...input.args };", "c"],
    ["return { a: 1, ...input.args };", "a.b"],
    ["return { [input.vars.a]: 1 };", "c"],
    ["return { toJSON: () => ({ c: 1 }) };", "c"],
    ["const out = { a: 1 }; out.c = 1; return out;", "c"],
    ["const list = []; list.push({ c: 1 }); return { list };", "list.0.c"],
    ["let a = 1; a = { b: 1 }; return { a };", "a.b"],
    ["if (input.vars.a) return input.args.a; return { a: 1 };", "c"],
    ["return { a: input.args.a ?? 'none' };", "a.b"],
    ["return { a: null };", "a.b"],
    ["return 'text';", "result"],
    ["throw new Error('not yet');", "a"],
  ])("%j may have %j", (body, path) => expect(findings(returning(body, path))).toEqual([]));

  test("a sample fills the gaps of the literals", () => {
    const files = (path) => ({
      "a.tool.json": returning("return { a: input.args.a };", path),
      "a.scenarios.json": scenarios({ results: { 0: { body: { a: { status: 1 }, stale: 1 } } } }),
    });
    expect(["a.staus", "a.other", "stale"].flatMap((path) => findings(files(path)))).toEqual([
      'unknown-path "a.staus"',
      'unreturned-path "stale"',
    ]);
  });
});

describe("a publish path by itself", () => {
  const keyless = (path) => http({}, { publish_fields: [{ path, store: "tooldata" }] });

  test.each([
    ["$.items[0].name", "items.0.name"],
    ["items[0][1]", "items.0.1"],
    ["$[0]['a']", "0.a"],
  ])("%j is JSONPath", (path, meant) => {
    expect(findings(keyless(path))).toEqual([`invalid-path "${path}"`]);
    expect(JSON.parse(fixes(keyless(path))[`Change to \`${meant}\``])).toEqual(keyless(meant));
  });

  test("a field may have such a name", () => {
    expect(findings([getting("$id"), getting("a.$")])).toEqual([]);
    expect(findings(replying(getting("a.b[0]"), { "GET /order": { body: { a: { "b[0]": 1 } } } }))).toEqual([]);
  });

  test("an end that is no name is accepted, with a warning unless something reads it", () => {
    expect(severities([keyless("user.first-name"), keyless("items.0")])).toEqual(["warning", "warning"]);
    expect(fixes([keyless("user.first-name")])["Store it as `first_name`"]).toContain('"key": "first_name"');
    expect(findings([keyless("user.first-name"), handler("return input.tooldata['first-name'];")])).toEqual([]);
  });

  test("paths and keys are trimmed", () => {
    expect(
      findings([keyless(" a..b. "), set("tooldata", " c "), say("{{tooldata.b}} {{tooldata.c}}")], { all: true }),
    ).toEqual([]);
  });
});

describe("a read below a key", () => {
  const PLACE = { city: "Leeds", tags: ["a"] };
  const reading = (path, ...before) =>
    findings([...before, say(`{{${path}}}`)]).filter((each) => each.startsWith("unknown-path"));

  test("is held to a stored literal, through copies", () => {
    const stored = [
      set("tooldata", "a", PLACE),
      set("tooldata", "b", { to: "{{tooldata.a}}" }),
      set("tooldata", "a", 1),
    ];
    expect(reading("tooldata.b.to.zip", ...stored)).toHaveLength(1);
    expect(reading("tooldata.b.to.city", ...stored)).toEqual([]);
    expect(reading("tooldata.a.city", ...stored)).toHaveLength(1);
    expect(reading("tooldata.a.b.zip", set("tooldata", "a", { b: "{{userdata.c}}" }))).toEqual([]);
    expect(
      findings(tool({ to: { type: "string" } }, set("tooldata", "a", "{{args.to}}"), say("{{tooldata.a.b}}"))),
    ).toHaveLength(1);
  });

  test("may get an earlier value if a later write can fail, and anything after a mistake", () => {
    const later = { ...code("export default () => ({ a: 1 });"), publish_fields: [{ path: "a", store: "tooldata" }] };
    expect(reading("tooldata.a.city", set("tooldata", "a", PLACE), later)).toHaveLength(1);
    expect(reading("tooldata.a.city", set("tooldata", "a", PLACE), { ...later, on_error: "continue" })).toEqual([]);
    expect(reading("tooldata.a.city", later, { kind: "htpp" })).toEqual([]);
  });

  test("a mistake in one branch hides nothing in the other", () => {
    const fork = branch("a", "exists", null, { then: [{ kind: "htpp" }], else: [say("{{tooldata.a}}")] });
    expect(findings([fork])).toContain("unpublished-tooldata {{tooldata.a}}");
  });

  test("a branch sees its own writes", () => {
    const side = (value) => [set("tooldata", "a", value), say("{{tooldata.a.city}}")];
    expect(findings([branch("a", "exists", null, { then: side(PLACE), else: side(1) })])).toHaveLength(1);
    expect(findings([branch("a", "exists", null, { else: side(1), then: side(PLACE) })])).toHaveLength(1);
  });

  test("what another tool stores is a sample, unless sessions start with the key", () => {
    const beside = (text, more) =>
      findings({
        "a.tool.json": say(text),
        "b.tool.json": getting("order"),
        "b.scenarios.json": replying()["a.scenarios.json"],
        ...more,
      });
    expect(beside("{{userdata.got.staus}} {{userdata.got.zip}} {{userdata.got.status}}")).toEqual([
      "unknown-path {{userdata.got.staus}}",
    ]);
    expect(beside("{{userdata.got.staus}}", { "tooldef.json": { userdata: ["got"] } })).toEqual([]);
    expect(beside("{{userdata.got.staus}}", { "c.tool.json": getting("other") })).toEqual([]);
    expect(beside("{{userdata.got.a}}", { "b.tool.json": [set("userdata", "got", "{{userdata.got}}")] })).toEqual([]);
    expect(findings(say("{{userdata.whatsapp.profile.name}}"))).toEqual([]);
  });

  test("a cached check follows the writer, and the writer's scenarios", () => {
    const { project } = open({ "a.tool.json": say("{{userdata.got}}"), "b.tool.json": getting("order") });
    const checks = new Checks(project, check);
    function countAfter(name, content) {
      project.set(lower(`/project/${name}`, JSON.stringify(content)));
      return checks.findingsOf("/project/a.tool.json").length;
    }
    expect(countAfter("c.tool.json", say("Hi"))).toBe(0);
    expect(countAfter("b.scenarios.json", replying()["a.scenarios.json"])).toBe(1);
    expect(countAfter("b.tool.json", getting("order.status"))).toBe(0);
  });

  test("a long chain of copies ends", () => {
    const copies = Array.from({ length: 20_000 }, () => set("tooldata", "a", "{{tooldata.a}}"));
    expect(reading("tooldata.a.zip", set("tooldata", "a", PLACE), ...copies)).toEqual([]);
  });
});

describe("a value of known type", () => {
  const after = (value, ...rest) => findings([returning(`return { a: ${value} };`, "a"), ...rest]);
  const GOT = "{{userdata.got}}";

  test.each([
    ["[]", say(GOT), true],
    ["{ b: 1 }", say(`It is ${GOT}`), true],
    ["input.args.a.filter(Boolean)", say(GOT), true],
    ["input.args.a.filter(Boolean).join(', ')", say(GOT), false],
    ["({ map: () => 'a' }).map()", say(GOT), false],
    ["true", say(`It is ${GOT}`), false],
    ["input.args.a", say(GOT), false],
    ["input.args.a ? [] : 'none'", say(GOT), false],
    ["[]", { kind: "generate_reply", config: { instructions: `Read out ${GOT}` } }, false],
    ["!1", http({ headers: { A: `is ${GOT}` } }), true],
    ["!1", http({ headers: { A: GOT } }), false],
  ])("%s in %j is spelt as in Python: %s", (value, step, is) =>
    expect(after(value, step)).toEqual(is ? [`stringified-value ${GOT}`] : []),
  );

  test.each([
    ["1 < 2", "eq", "true", '"true"'],
    ["1 < 2", "eq", true],
    ["input.args.a", "eq", "true"],
    ["input.args.a ? 'open' : 'shut'", "neq", "closed", '"closed"'],
    ["input.args.a ? 'open' : 'shut'", "eq", "shut"],
    ["input.args.a ? 'open' : input.args.b", "eq", "closed"],
    ["'test'", "eq", "live"],
    ["'test'", "eq", "Test", '"Test"'],
    ["[]", "gt", 0, `"${GOT}"`],
    ["'many'", "lt", 0, `"${GOT}"`],
    ["'12'", "gt", 0],
  ])("%s %s %j", (value, op, right, fault) =>
    expect(after(value, branch(GOT, op, right))).toEqual(fault ? [`bad-comparison ${fault}`] : []),
  );

  test("the clock is text for people", () => {
    const time = (op, right) => findings(branch("{{system_vars.time}}", op, right));
    expect([time("eq", "19:00"), time("eq", "7:00 PM"), time("gt", "17:00"), time("gt", 17)]).toEqual([
      ['bad-comparison "19:00"'],
      [],
      ['bad-comparison "17:00"'],
      ['bad-comparison "{{system_vars.time}}"'],
    ]);
  });

  test("a timestamp is not for speaking", () => {
    const NOW = "{{system_vars.now}}";
    const agent = (fields) => findings({ "a.agent.json": { name: "A", timezone: "UTC", ...fields } });
    expect([findings(say(NOW)), agent({ greeting: NOW })]).toEqual([
      [`spoken-timestamp ${NOW}`],
      [`spoken-timestamp ${NOW}`],
    ]);
    expect([
      findings(set("userdata", "a", NOW)),
      agent({ prompt: NOW }),
      findings(say("{{system_vars.date}}")),
    ]).toEqual([[], [], []]);
    expect(Object.keys(fixes(say(NOW)))).toEqual(expect.arrayContaining(["Change to `time`", "Change to `date`"]));
  });
});

describe("dead air", () => {
  const NOTE = set("userdata", "a");
  const fork = (branches) => branch("a", "exists", null, branches);
  const used = (operations, flags) => ({
    "a.agent.json": { name: "A", tools: [{ tool: { name: "a", operations, ...flags } }] },
  });

  test.each([
    [[NOTE], {}, "has no result for the model"],
    [[http({}, { silent: true })], {}, "has no result for the model"],
    [[http()], { silent: true }, "is `silent`"],
    [[fork({ then: [say("Hi")] })], {}, "nothing said"],
    [[fork({ then: [say("Hi")], else: [NOTE] })], {}, "nothing said"],
  ])("follows %j", (operations, flags, reason) =>
    expect(messages(used(operations, flags))).toEqual([expect.stringContaining(reason)]),
  );

  test.each([
    [[http()]],
    [[say("Hi"), fork({})]],
    [[fork({ then: [http()], else: [NOTE] })]],
    [[fork({ then: [say("Hi")], else: [{ kind: "end_call" }] })]],
  ])("does not follow %j", (operations) => expect(findings(used(operations))).toEqual([]));

  test("is no matter in a hook, or where no agent has the tool", () => {
    expect([
      findings({ "a.agent.json": { name: "A", prompt: "", on_enter: { tool: named("a", NOTE) } } }),
      findings(named("a", NOTE)),
    ]).toEqual([[], []]);
  });
});

describe("in the editor", () => {
  function offered(input) {
    const { inProject, cursor, text } = open(input);
    return complete(inProject, cursor).map((item) => ({
      ...item,
      result: applyEdits(text, [{ ...item.span, text: item.text }]),
    }));
  }
  const labels = (input) => offered(input).map(({ label, detail }) => `${label} ${detail}`);
  function markdown(input) {
    const { inProject, cursor } = open(input);
    return hover(inProject, cursor)?.markdown;
  }

  test("a publish path completes, a segment at a time", () => {
    expect(labels(replying(getting("▮")))).toEqual(["order object"]);
    expect(labels(replying(getting("order.items.▮")))).toEqual(["0 object"]);
    expect(labels(replying(getting("order.items.0.▮")))).toEqual(["name string", "price number"]);
    expect(labels(returning("return { a: 1, 'b.c': 2, ...input.args };", "▮"))).toEqual(["a undefined"]);
    expect(labels(getting("▮"))).toEqual([]);
    expect(offered(replying(getting("o▮x.status")))[0].result).toContain('"order.status"');
    expect(offered(returning("return { 'a\"': 1 };", "▮"))[0].result).toContain('"path":"a\\""');
  });

  test("so does a key of another tool, even one that sessions may start with", () => {
    const files = (text) => ({ "a.tool.json": say(text), "b.tool.json": set("userdata", "to", { zip: 1 }) });
    expect(labels(files("{{userdata.▮"))[0]).toBe("to object");
    expect(labels({ ...files("{{userdata.to.▮"), "tooldef.json": { userdata: ["to"] } })).toEqual(["zip undefined"]);
  });

  test("a hover has the shape, and where it was learnt", () => {
    expect(markdown(replying([getting("order"), say("{{userdata.got.it▮ems}}")]))).toContain(
      '`userdata.got.items: array`\n\n```ts\nArray<{\n  "name": string;\n  "price": number;\n}>\n```\n\nThe type is learnt from the replies in `a.scenarios.json`.',
    );
    expect(markdown(replying(getting("order.pa▮id")))).toContain("`order.paid: boolean`");
    expect(markdown([returning("return { a: 1 };", "a"), say("{{userdata.g▮ot}}")])).toMatch(
      /got: number.*what the code returns/s,
    );
    expect(
      markdown(set("tooldata", "▮a", Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`k${at}`, 1])))),
    ).toContain("// 8 more");
  });

  test("code is told the types, and that a sample may have more", () => {
    const { inProject, text } = open(
      replying([getting("order.items.0"), set("tooldata", "to", { zip: "a" }), handler("")]),
    );
    const declarations = openCode(inProject, text.indexOf("source_ts")).declarations.replace(/\s+/g, " ");
    expect(declarations).toContain('"tooldata": { "to": { "zip": string; }; };');
    expect(declarations).toContain('"got": { "name": string; "price": number; [key: string]: any; };');
    expect(declarations).toContain("declare const fetch");
  });
});
