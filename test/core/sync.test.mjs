import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  bodyOf,
  changesBetween,
  editedText,
  FileStems,
  isPlainJson,
  isPublishedAs,
  jsonText,
  lower,
  pinsIn,
  talqingTools,
  valueIn,
  valueOfJson,
} from "#core";
import { align } from "../../shared/src/sync/compare";
import { branch, code, http, named, say, set, textOf } from "../support/tools.mjs";

const tools = talqingTools();
const copyOf = (tool) => tools.copyOf(valueIn(lower("/a.tool.json", textOf(tool)).syntax.root));
const changes = (a, b) => changesBetween(tools, copyOf(a).content, copyOf(b).content).map(({ path }) => path.join("."));
const withBody = (json) => textOf(named("a", http({ body: "BODY" }))).replace('"BODY"', json);
const edited = (text, wanted) => editedText(tools, text, lower("/a.tool.json", text).syntax.root, copyOf(wanted));
const one = (operation) => named("a", operation);

describe("the same tool", () => {
  const handoff = (more) => ({ kind: "handoff", config: { agent_name: "B", ...more } });
  const transfer = (more) => ({ kind: "transfer", config: { destination: "+442079460123", ...more } });

  test.each([
    [
      one(say("A")),
      { ...one(say("A")), description: "", json_schema: {}, silent: false, updated_at: "now", note: "x" },
    ],
    [one(say(" A\n")), one({ kind: "say", config: { text: "A", wait_for_playback: false }, on_error: "abort" })],
    [
      one(http()),
      one(http({ headers: {}, query: {}, body: null, timeout: null, later: null }, { publish_fields: [] })),
    ],
    [one(code("x\n")), one({ kind: "code", config: { source_ts: "x", compiled_js: "y" } })],
    [one(branch(1, "exists")), one(branch(1, "exists", null, { then: null, else: [] }))],
    [one({ kind: "end_call" }), one({ kind: "end_call", config: {} })],
    [one(handoff()), one(handoff({ summary: "", context: "transcript" }))],
    [one(transfer()), one(transfer({ mode: "cold", on_failure: "continue" }))],
    [one({ kind: "later" }), one({ kind: "later", on_error: "abort" })],
    [one(http({ timeout: 5 })), textOf(one(http({ timeout: 5 }))).replace("5", "5.0")],
    [withBody('{"a":1.50,"b":1e2}'), withBody('{"b":100.0,"a":1.5}')],
  ])("%j is %j", (a, b) => expect(changes(a, b)).toEqual([]));

  test.each([
    [withBody("1"), withBody("1.0")],
    [withBody("12345678901234567890"), withBody("12345678901234567891")],
    [withBody("{}"), withBody("null")],
    [withBody('{"a":null}'), withBody("{}")],
    [withBody('{"text":"a "}'), withBody('{"text":"a"}')],
    [one(http({ headers: { key: "a " } })), one(http({ headers: { key: "a" } }))],
    [one(http({ timeout: 20 })), one(http())],
    [one(set("tooldata", "a", false)), one(set("tooldata", "a", null))],
    [
      { ...one(say("A")), tags: [1] },
      { ...one(say("A")), tags: [2] },
    ],
  ])("%j is not %j", (a, b) => expect(changes(a, b)).toHaveLength(1));

  test("a change of order is a difference", () => {
    expect(changes(named("a", say("1"), say("2")), named("a", say("2"), say("1")))).not.toEqual([]);
  });

  test("a version's `silent` counts only where the tool has something to tell", () => {
    const isLive = (tool) =>
      isPublishedAs(
        copyOf(tool).content,
        valueOfJson(textOf({ ...tool, silent: true })),
        lower("/a.tool.json", textOf(tool)).tools[0],
      );
    const tails = [say("A"), http({}, { silent: true }), http({}, { background_execution: true }), http()];
    expect(tails.map((tail) => isLive(one(branch(1, "exists", null, { else: [tail] }))))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});

describe("an edit in place", () => {
  const line = (text) => `{ "kind": "say", "config": { "text": "${text}" } }`;
  const file = (...lines) =>
    `{\n  "name": "a",\n  "operations": [\n${lines.map((each) => `    ${each}\n`).join("")}  ]\n}\n`;

  test("moves comments with their operations, and keeps those of one that went", () => {
    const before = file("// one", `${line(1)}, // 1`, "// two", `${line(2)},`, "/* three */", `${line(3)} // 3`);
    expect(edited(before, named("a", say("3"), say("1")))).toBe(
      file("// two", "/* three */", `${line(3)}, // 3`, "// one", `${line(1)} // 1`),
    );
  });

  test("finds a changed operation behind a new one, which it lays out as its neighbours", () => {
    expect(edited(file(`${line(1)}, // 1`), named("a", { kind: "end_call" }, say("2")))).toBe(
      file("{", '  "kind": "end_call"', "},", `${line(2)}, // 1`),
    );
  });

  test("leaves spelt-out defaults and fields of the user's, but not in an operation of another kind", () => {
    const before =
      '{"name":"a","note":1,"silent":false,"description":"x","operations":[{"kind":"http","silent":false}]}';
    expect(edited(before, one({ kind: "end_call" }))).toBe(
      '{"name":"a","note":1,"silent":false,"operations":[{ "kind": "end_call" }]}',
    );
  });

  test("gives the wanted value, whatever the layout", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(1, 2, "a", "//", null),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.dictionary(fc.constantFrom("a", "b", "kind", "__proto__"), tie("value")),
      ),
    }));
    const gaps = fc.infiniteStream(fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* a, b */ ", " // c,\n", "/*\n*/"));
    fc.assert(
      fc.property(value, value, gaps, (from, to, stream) => {
        const body = JSON.stringify(from).replace(
          /[[\]{},]/g,
          (mark) => stream.next().value + mark + stream.next().value,
        );
        const wanted = withBody(JSON.stringify(to));
        const text = edited(withBody(body), wanted);
        expect(isPlainJson(lower("/a.tool.json", text))).toBe(true);
        expect(changes(text, wanted)).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test("a new file's name suits every disk", () => {
  const stems = new FileStems(["Caf\u00e9"]);
  const names = [
    "cafe\u0301",
    "..",
    ".hidden",
    "C:\\x",
    "nul",
    " ",
    "a\nb\u202e",
    "予".repeat(99),
    "STRASSE",
    "straße",
  ];
  expect(names.map((name) => stems.claim(name))).toEqual([
    "cafe\u0301-2",
    "_",
    "_hidden",
    "C__x",
    "nul_",
    "unnamed",
    "a_b_",
    "予".repeat(66),
    "STRASSE",
    "straße-2",
  ]);
});

test("a difference is named by its own field, and only what Talqing trims is trimmed", () => {
  expect(changes(one(say("A")), one(say("B")))).toEqual(["operations.0.config.text"]);
  expect(changes({ ...one(say("A")), description: "D" }, { ...one(say("A")), description: "D " })).toEqual([
    "description",
  ]);
});

test("an item that moved is not taken for another that is spelt like it", () => {
  expect(align(["true", true, "1.5", 1.5], [true, "true", 1.5, "1.5"], "kind")).toEqual([1, 0, 3, 2]);
});

test("a new id heads the file, and another new field ends it", () => {
  const text = edited(textOf(one(say("A"))), { ...one(say("A")), id: "7", silent: true });
  expect(Object.keys(JSON.parse(text))).toEqual(["id", "name", "operations", "silent"]);
});

test("a save sends all of the content and the unknown fields, and no `null` or bookkeeping", () => {
  const { root } = lower("/a.tool.json", textOf({ ...one(say("A")), id: "7", description: null, tags: [] })).syntax;
  expect(JSON.parse(jsonText(bodyOf(root)))).toEqual({
    ...one(say("A")),
    description: "",
    json_schema: {},
    silent: false,
    long_running_task: false,
    disable_interruptions: false,
    tags: [],
  });
});

test("an agent's pins are found at any depth, and a link with no version is none", () => {
  const config = {
    tools: [{ tool_id: "a", tool_version: null }],
    tasks: [{ on_enter: { tool_id: "b", tool_version: 2 } }],
  };
  expect(pinsIn(valueOfJson(JSON.stringify({ config })))).toEqual([{ id: "b", version: 2 }]);
});
