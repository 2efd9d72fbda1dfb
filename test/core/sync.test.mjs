import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  applyEdits,
  changesBetween,
  editOf,
  FileStems,
  indentOf,
  inPublishingOrder,
  isInStep,
  isPlainJson,
  jsonText,
  lineEndOf,
  lower,
  merge,
  RESOURCES,
  valueIn,
  valueOfJson,
  withConflictMarkers,
} from "#core";
import { align } from "../../shared/src/sync/compare";
import { branch, code, http, named, say, set, textOf } from "../support/tools.mjs";

const [tools, , agents] = RESOURCES;
const copyOf = (tool) => tools.copyOf(valueIn(lower("/a.tool.json", textOf(tool)).syntax.root));
const changes = (a, b) => changesBetween(tools, copyOf(a).content, copyOf(b).content).map(({ path }) => path.join("."));
const withBody = (json) => textOf(named("a", http({ body: "BODY" }))).replace('"BODY"', json);
function edited(text, wanted) {
  const node = lower("/a.tool.json", text).syntax.root;
  return applyEdits(text, [
    editOf(tools, { text, node, indent: indentOf(text), lineEnd: lineEndOf(text) }, copyOf(text), copyOf(wanted)),
  ]);
}
const parsed = (value) => valueOfJson(JSON.stringify(value));
const plain = (value) => JSON.parse(jsonText(value));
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
    function isLive(tool) {
      const { content } = copyOf(tool);
      const lowered = () => lower("/a.tool.json", textOf(tool)).tools[0];
      return isInStep(tools, tools.versionOf(parsed({ ...tool, silent: true }), content, lowered).content, content);
    }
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

  test("keeps the comments inside an operation that was wrapped in an `if`", () => {
    const before = file("{", "  // why", '  "kind": "say", "config": { "text": "1" } /* here */', "}");
    const after = edited(before, one(branch(1, "exists", undefined, { then: [say("1")] })));
    expect(after).toContain(
      '\n        {\n          // why\n          "kind": "say", "config": { "text": "1" } /* here */\n        }\n',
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
  const { content } = copyOf({ ...one(say("A")), id: "7", description: null, tags: [] });
  expect(plain(tools.bodyOf(content))).toEqual({
    ...one(say("A")),
    description: "",
    json_schema: {},
    silent: false,
    long_running_task: false,
    disable_interruptions: false,
    tags: [],
  });
});

test("an agent's version pins its tools, hooks and tasks, but not a version that its draft names", () => {
  const fixed = { tool_id: "a", tool_version: 1 };
  const draft = { tools: [fixed], on_enter: { tool_id: "a" }, tasks: [{ task_id: "b" }] };
  const config = { ...draft, on_enter: { tool_id: "a", tool_version: 3 }, tasks: [{ task_id: "b", task_version: 2 }] };
  const { content, pins } = agents.versionOf(parsed({ config }), parsed(draft));
  expect([plain(content), pins]).toEqual([
    draft,
    [
      { noun: "tool", text: "a", version: 3 },
      { noun: "task", text: "b", version: 2 },
    ],
  ]);
});

describe("a merge", () => {
  const [a, b, c] = [say("a"), http(), code("c")];
  const loud = { ...a, on_error: "continue" };
  function merged(base, mine, theirs) {
    const { value, conflicts } = merge({ base: parsed(base), mine: parsed(mine), theirs: parsed(theirs) }, "kind");
    return conflicts.length > 0 ? "conflict" : plain(value);
  }

  test.each([
    ["different fields", { x: 1, y: 1 }, { x: 2, y: 1 }, { x: 1, z: 3 }, { x: 2, z: 3 }],
    ["the same change on both sides", [a], [a, b], [a, b], [a, b]],
    ["an insertion and an edit behind it", [a], [b, a], [loud], [b, loud]],
    ["insertions at both ends", [a], [b, a], [a, c], [b, a, c]],
    ["a move and an edit", [a, b, c], [b, c, a], [loud, b, c], [b, c, loud]],
    ["two fields of one operation", [a], [say("new")], [loud], [{ ...loud, ...say("new") }]],
    ["one field", { x: 1 }, { x: 2 }, { x: 3 }, "conflict"],
    ["a removal and an edit", [a, b], [b], [loud, b], "conflict"],
    ["a removal and a move", [a, b, c, loud], [b, c, loud], [b, c, loud, a], "conflict"],
    ["a wrap and an edit", [a], [branch(1, "exists", null, { then: [a] })], [loud], "conflict"],
    ["two insertions in one place", [a], [a, b], [a, c], "conflict"],
  ])("of %s", (_, base, mine, theirs, result) => {
    expect(merged(base, mine, theirs)).toEqual(result);
    expect(merged(base, theirs, mine)).toEqual(result);
  });

  test("marks only the lines that differ, with the file's line ends", () => {
    expect(withConflictMarkers("a\r\nb\r\nc\r\n", "a\nx\nc\n", "Talqing")).toBe(
      ["a", "<<<<<<< This file", "b", "=======", "x", ">>>>>>> Talqing", "c", ""].join("\r\n"),
    );
  });
});

describe("the order of publishing", () => {
  /** Agents have capitals. A first pass is written with what it lacks. */
  const order = (needs) =>
    inPublishingOrder(new Map(Object.entries(needs).map(([name, all]) => [name, [...all]])), (name) => name < "a")
      .map(({ item, without }) => (without ? `${item}-${without.join("")}` : item))
      .join(" ");

  test.each([
    [{ t: "", A: "tB", B: "" }, "t B A"],
    [{ A: "B", B: "A" }, "A-B B A"],
    [{ A: "A" }, "A-A A"],
    [{ C: "A", A: "B", B: "A" }, "A-B B A C"],
    [{ t: "A", A: "t" }, "A-t t A"],
    [{ t: "B", A: "t", B: "A" }, "B-A t A B"],
  ])("%j is %s", (needs, expected) => expect(order(needs)).toBe(expected));
});
