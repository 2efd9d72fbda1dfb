// The cache of checks. FUZZ=100 runs a hundred times as many cases, from a fresh seed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Checks, check, createProject, earlyFindings, FileInProject, lower } from "#core";
import { branch, named, publishing, say, set, textOf } from "../support/tools.mjs";

const FUZZ = Number(process.env.FUZZ ?? 0);
const runs = (count) => (FUZZ ? { numRuns: count * FUZZ } : { numRuns: count, seed: 7 });

const oneOf = fc.constantFrom;
const some = (...values) => fc.subarray(values);
const partly = (fields) => fc.record(fields, { requiredKeys: [] });
const IDS = ["0b9c1f5e-1111-4222-8333-944445555661", "0b9c1f5e-1111-4222-8333-944445555662"];

const operations = some(
  set("userdata", "tier"),
  set("userdata", "tiers"),
  set("tooldata", "one_two"),
  say("{{userdata.tier}}"),
  say("{{vars.shop}} {{system_vars.date}} {{args.who}}"),
  branch("{{userdata.tie}}", "exists", undefined),
  publishing("order.state"),
  say("{{userdate.a}} {{tooldata.nothing}}"),
);
const tool = fc.record(
  {
    id: oneOf(...IDS),
    name: oneOf("one", "find_order"),
    description: oneOf("Call find_order.", "Call one_two."),
    operations,
  },
  { requiredKeys: ["name", "operations"] },
);
const agent = partly({
  name: oneOf("Desk", "Shop"),
  id: oneOf(...IDS),
  prompt: oneOf("Call find_order.", "Use one_two."),
  handoffs: some({ name: "other", agent_id: IDS[1] }),
  tasks: oneOf([{ name: "ask", tools: [{ tool_id: IDS[1] }] }]),
  timezone: oneOf("Europe/London"),
  channel: oneOf("text", "voice"),
  tools: some(...[...IDS, "one"].map((tool_id) => ({ tool_id })), { tool: named("one", set("userdata", "tier")) }),
  on_enter: oneOf({ tool_id: IDS[0] }),
  vars: some({ name: "shop" }, { name: "shops" }),
});
const scenarios = fc
  .tuple(oneOf("state", "states"), some("0", "1", "2"))
  .map(([key, paths]) => ({ scenarios: [{ name: "s", results: { 0: { order: { [key]: 1 } } }, expect: { paths } }] }));
const settings = partly({
  userdata: some("tier", "tied"),
  attach: partly({ "x.agent.json": some("a.tool.json", "*.tool.json"), "*.agent.json": some("b.tool.json") }),
  rules: partly({ "duplicate-name": oneOf("off", "hint") }),
});

const CONTENTS = {
  "a.tool.json": tool,
  "b.tool.json": tool,
  "c.tool.json": tool,
  "x.agent.json": agent,
  "y.agent.json": agent,
  "a.scenarios.json": scenarios,
  "B.scenarios.json": scenarios,
  "tooldef.json": settings,
};

/** Each gives a file its text, or deletes it. A `patch` changes one field, and so one fact at a time. */
const history = fc.array(
  fc.oneof(
    ...Object.entries(CONTENTS).map(([name, content]) =>
      fc.record({
        path: fc.constant(`/project/${name}`),
        how: oneOf("write", "write", "patch", "patch", "patch", "break", "delete"),
        content,
        pick: fc.nat(10),
      }),
    ),
  ),
  { minLength: 10, maxLength: 30 },
);

function projectOf(texts) {
  const project = createProject("/project");
  for (const [path, text] of texts) project.set(lower(path, text));
  return project;
}

/** Plays a history on one project. After each change, `look` is given another that has been read afresh. */
function play(changes, project, look) {
  const [contents, texts] = [new Map(), new Map()];
  for (const { path, how, content, pick } of changes) {
    const field = Object.entries(content).at(-1 - (pick % Object.keys(content).length));
    contents.set(
      path,
      how === "patch" && field ? { ...(contents.get(path) ?? content), [field[0]]: field[1] } : content,
    );
    if (how === "delete") {
      texts.delete(path);
      project.delete(path);
    } else {
      texts.set(path, textOf(contents.get(path)).slice(0, how === "break" ? -1 : undefined));
      project.set(lower(path, texts.get(path), pick % 2 ? project.document(path) : undefined));
      if (pick % 3 === 0) project.dropTree(path);
    }
    look(projectOf([...texts].reverse()));
  }
}

const spelt = (findings) =>
  findings.map(({ rule, severity, span, message, related }) =>
    JSON.stringify([
      rule.code,
      severity,
      span.start,
      span.end,
      message,
      related?.map(({ path, start }) => [path, start]),
    ]),
  );
const checkAfresh = (project, path) => check(new FileInProject(project.document(path), project));

test("after any edits, creations and deletions, cached findings equal fresh ones", () => {
  const codes = new Set();
  fc.assert(
    fc.property(history, (changes) => {
      const project = createProject("/project");
      const checks = new Checks(project, check);
      play(changes, project, (fresh) => {
        for (const path of fresh.paths()) {
          expect(spelt(checks.findingsOf(path)), path).toEqual(spelt(checkAfresh(fresh, path)));
          for (const { rule } of checks.findingsOf(path)) codes.add(rule.code);
        }
      });
    }),
    runs(40),
  );
  // The histories do reach the findings that rest on other files.
  expect([...codes]).toEqual(
    expect.arrayContaining([
      "duplicate-name",
      "undeclared-var",
      "unpublished-userdata",
      "clock-needs-timezone",
      "unknown-tool-name",
    ]),
  );
});

const textIn = (document) => document?.syntax.text;
const STORED = { role: "stored", id: IDS[0] };

/** An answer that rests on other answers, each about a file that may itself be the first to ask. */
const textsInCommon = (file) =>
  file.commonAnswer("texts", (outer) =>
    ["/project/a.tool.json", "/project/b.tool.json"].map((path) =>
      outer.commonAnswer(path, (inner) => inner.textAt(path)),
    ),
  );

/** A rule may ask just one of these, so each must record by itself all that it rests on. */
const QUESTIONS = {
  paths: (file) => file.paths(),
  settings: (file) => [...file.settings.lists],
  isMember: (file) => file.isMember,
  documentAt: (file) => ["b.tool.json", "tooldef.json"].map((name) => textIn(file.documentAt(`/project/${name}`))),
  textAt: (file) => file.textAt("/project/b.tool.json"),
  fullTextAt: (file) => file.fullTextAt("/project/b.tool.json"),
  someFileWith: (file) =>
    ["find_order", "one_two"].map((word) => file.someFileWith(word, (path) => path !== file.document.path)),
  commonAnswer: textsInCommon,
  scenarioPathOf: (file) => file.scenarioPathOf("/project/b.tool.json"),
  scenariosOf: (file) => textIn(file.scenariosOf("/project/b.tool.json")),
  keys: (file) => [...file.keys("tool id")],
  scenarioFile: (file) => textIn(file.scenarioFile),
  subject: (file) => textIn(file.subject),
  facts: (file) => [...file.facts("tool id", IDS[0])].map(({ path }) => path),
  hasFact: (file) => file.hasFact("tool id", IDS[0]),
  isSupplied: (file) => file.isSupplied("userdata", "tier", file.document.tools[0]),
  suppliedKeys: (file) => [...file.suppliedKeys("userdata")],
  agentsOf: (file) => file.agentsOf(STORED).map(({ agent, hook }) => [agent.path, agent.traits, agent.declares, hook]),
  referredTo: (file) => ["one", IDS[0]].map((text) => file.referredTo("tool", text).map(({ path }) => path)),
  referencesTo: (file) => file.referencesTo("agent"),
  linksTo: (file) => file.linksTo("tool", { id: IDS[0], name: "one" }).map(({ path, hook }) => [path, hook]),
  agentsAbove: (file) =>
    file.agentsAbove({ path: "/project/x.agent.json", task: 0, isTask: true }).map(({ name }) => name),
  addToSettings: (file) => file.addToSettings("secrets", ["KEY"]),
};

test("no question is left out", () => {
  const aboutTheFileAlone = [
    "constructor",
    "consult",
    "folder",
    "own",
    "isAboutAnother",
    "namesOf",
    "snapshot",
    "sourcesAt",
  ];
  expect(
    Object.getOwnPropertyNames(FileInProject.prototype)
      .filter((name) => !Object.hasOwn(QUESTIONS, name))
      .sort(),
  ).toEqual(aboutTheFileAlone.sort());
});

test("whatever a rule may ask about its project, a cached answer equals a fresh one", () => {
  const outsiders = [
    lower("/project/a.tool.json", textOf(named("one", say("Hi")))),
    lower("/project/a.scenarios.json", "{}"),
  ];
  fc.assert(
    fc.property(history, (changes) => {
      const project = createProject("/project");
      const caches = Object.entries(QUESTIONS).map(([name, ask]) => [name, new Checks(project, (file) => [ask(file)])]);
      play(changes, project, (fresh) => {
        for (const [name, checks] of caches)
          for (const document of outsiders)
            expect(checks.findingsOf(document), name).toEqual([QUESTIONS[name](new FileInProject(document, fresh))]);
      });
    }),
    runs(40),
  );
});

test("a common answer is the same for every file, and follows each change", () => {
  fc.assert(
    fc.property(history, (changes) => {
      const project = createProject("/project");
      const checks = new Checks(project, (file) => [textsInCommon(file)]);
      play(changes, project, (fresh) => {
        const texts = ["a", "b"].map((name) => fresh.text(`/project/${name}.tool.json`));
        for (const path of fresh.paths()) expect(checks.findingsOf(path), path).toEqual([texts]);
      });
    }),
    runs(40),
  );
});

test("a common answer is worked out once, and again only after a change in what it rests on", () => {
  const text = textOf(named("one", say("Hi")));
  const project = projectOf(["a", "b", "c"].map((name) => [`/project/${name}.tool.json`, text]));
  let count = 0;
  const ask = (name) =>
    new FileInProject(project.document(`/project/${name}.tool.json`), project).commonAnswer("count", (asker) => {
      asker.textAt("/project/a.tool.json");
      return ++count;
    });
  expect([ask("a"), ask("b")]).toEqual([1, 1]);
  project.delete("/project/c.tool.json");
  expect(ask("b")).toBe(1);
  project.set(lower("/project/a.tool.json", "{}"));
  expect([ask("b"), ask("a")]).toEqual([2, 2]);
});

test("the agents of an `attach` entry follow a change in the settings, and a new agent", () => {
  const attaching = (agents) => JSON.stringify({ attach: { [agents]: ["a.tool.json"] } });
  const project = projectOf([
    ["/project/tooldef.json", attaching("x.agent.json")],
    ["/project/x.agent.json", '{"name": "X"}'],
  ]);
  expect(project.agentsNamedBy(0)).toEqual(["/project/x.agent.json"]);
  project.set(lower("/project/tooldef.json", attaching("y.agent.json")));
  expect(project.agentsNamedBy(0)).toEqual([]);
  project.set(lower("/project/y.agent.json", '{"name": "Y"}'));
  expect(project.agentsNamedBy(0)).toEqual(["/project/y.agent.json"]);
});

test("an early finding is one that the whole project leaves standing", () => {
  const codes = new Set();
  fc.assert(
    fc.property(history, (changes) =>
      play(changes, createProject("/project"), (whole) => {
        const path = "/project/b.tool.json";
        if (!whole.has(path)) return;
        const known = [path, "/project/B.scenarios.json", whole.settingsPath].filter((each) => whole.has(each));
        const alone = projectOf(known.map((each) => [each, whole.text(each)]));
        const early = earlyFindings(new FileInProject(alone.document(path), alone));
        const places = (findings) => findings.map(({ rule, span }) => `${rule.code} ${span.start}`);
        expect(places(checkAfresh(whole, path))).toEqual(expect.arrayContaining(places(early)));
        for (const { rule } of early) codes.add(rule.code);
      }),
    ),
    runs(30),
  );
  expect([...codes]).toEqual(expect.arrayContaining(["unknown-root"]));
});

test("a comment that silences a finding about a neighbour is not called unused early", () => {
  const project = projectOf([
    ["/project/a.tool.jsonc", `// tooldef-ignore unpublished-userdata\n${textOf(say("{{userdata.a}}"))}`],
  ]);
  expect(earlyFindings(new FileInProject(project.document("/project/a.tool.jsonc"), project))).toEqual([]);
});

test("a result is kept through edits that do not bear on it, and its loss is announced", () => {
  const [reader, desk] = ["/project/a.tool.json", "/project/x.agent.json"];
  const agentWith = (prompt, name) => textOf({ name: "Desk", tools: [{ tool_id: IDS[0] }], vars: [{ name }], prompt });
  const project = projectOf([
    [reader, textOf({ id: IDS[0], ...named("a", say("{{vars.shop}}")) })],
    [desk, agentWith("Hi", "shop")],
  ]);
  const checks = new Checks(project, check);
  const stale = [];
  checks.onStale = (file) => stale.push(file);
  const before = checks.findingsOf(reader);
  project.set(lower(desk, agentWith("Ho", "shop")));
  project.set(lower("/project/b.tool.json", textOf(named("b", set("userdata", "k")))));
  expect([checks.findingsOf(reader) === before, stale]).toEqual([true, []]);

  project.set(lower(desk, agentWith("Ho", "shed")));
  expect(stale).toEqual([reader]);
  expect(checks.findingsOf(reader).map(({ rule }) => rule.code)).toContain("undeclared-var");
});
