import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../support/run.mjs";
import { failuresIn, saved, storing } from "../support/scenarios.mjs";
import { API, branch, http, say, set, tool } from "../support/tools.mjs";

const RUNS = { numRuns: Number(process.env.FUZZ ?? 120) };
const oneOf = fc.constantFrom;
const text = oneOf("Hi", "{{args.word}}", "n={{args.n}}", "{{vars.v}} é", "{{tooldata.got}}");

const request = fc
  .record({
    method: oneOf("GET", "POST"),
    path: oneOf("", "/a", "/b", "/a/{{args.n}}", "/{{args.word}}/a", "/b/a", "/é/./a"),
    field: text,
    more: oneOf({}, { on_error: "continue" }, { silent: true }),
  })
  .map(({ method, path, field, more }) =>
    http({ method, url: API + path, ...(method === "POST" && { body: { field } }) }, { ...storing("got"), ...more }),
  );
const step = fc.oneof(
  { arbitrary: request, weight: 3 },
  text.map(say),
  text.map((value) => set("userdata", "kept", value)),
  text.map((note) => ({ kind: "frontend_rpc", config: { method: "show", payload: { note } } })),
);
const chain = fc.array(step, { minLength: 1, maxLength: 3 });
const trees = fc
  .tuple(chain, fc.option(fc.tuple(oneOf("{{args.n}}", "{{tooldata.got}}"), chain, chain)))
  .map(([steps, fork]) => [
    set("tooldata", "got", 0),
    ...steps,
    ...(fork ? [branch(fork[0], "eq", 1, { then: fork[1], else: fork[2] })] : []),
  ]);
const toolOf = (tree) => tool({ n: { type: "integer", default: 1 }, word: { type: "string" } }, ...tree);

const stepsOf = (steps, prefix = "") =>
  steps.flatMap((each, index) => [
    [prefix + index, each],
    ...["then", "else"].flatMap((name) => stepsOf(each[name] ?? [], `${prefix}${index}.${name}.`)),
  ]);
const askers = (tree) => stepsOf(tree).filter(([, { kind }]) => kind === "http" || kind === "frontend_rpc");

const words = oneOf("a", "10115", "x y", "a?b", "..", '"$absent', "b/a");
const answers = fc.array(oneOf({ body: { got: 1 } }, { body: { got: "two" } }, { body: { got: 1 } }, { status: 503 }), {
  minLength: 9,
  maxLength: 9,
});
const outside = ({ ok, requests, effects, userdata }) => ({ ok, requests, effects, userdata });

/** Ways to change what a step sends or does. */
const CHANGES = {
  http: [
    (config) => ({ ...config, headers: { "X-New": "1" } }),
    (config) => ({ ...config, query: { page: "2" } }),
    (config) => ({ ...config, method: "PUT" }),
    (config) => ({ ...config, method: "POST", body: { ...config.body, added: null } }),
  ],
  say: [(config) => ({ text: `${config.text}!` })],
  frontend_rpc: [(config) => ({ ...config, payload: { ...config.payload, added: 1 } })],
};

test("a saved run passes as it was shown, survives a new step, and fails when a request or an effect changes", async () => {
  const property = fc.asyncProperty(trees, words, oneOf("1", "2"), answers, async (tree, word, n, replies) => {
    const typed = askers(tree).map(([path], at) =>
      replies[at].status ? [`results.${path}.status`, "503"] : [`results.${path}.body.got`, `${replies[at].body.got}`],
    );
    const values = { "args.word": word, "args.n": n, "vars.v": word, ...Object.fromEntries(typed) };
    const shown = await run(toolOf(tree), undefined, { set: values });
    const { text, refusal } = await saved(toolOf(tree), { values });
    expect(refusal).toBeUndefined();
    expect(JSON.parse(text).scenarios[0].expect).toEqual({ ...outside(shown), model: shown.model });
    expect(await failuresIn(toolOf(tree), text)).toEqual([]);
    expect(await failuresIn(toolOf([set("tooldata", "other"), ...tree]), text)).toEqual([]);
    expect((await failuresIn(toolOf([say("One moment"), ...tree]), text)).at(-1)).toMatch(/^effects/);

    for (const { path, kind, status, request } of shown.steps) {
      const [, changed] = stepsOf(tree).find(([each]) => each === path);
      const { config } = changed;
      for (const change of (status === "ok" || request ? CHANGES[kind] : undefined) ?? []) {
        changed.config = change(config);
        const after = await failuresIn(toolOf(tree), text);
        changed.config = config;
        expect(after.join()).toMatch(/requests|effects|no reply fits/);
      }
    }
  });
  await fc.assert(property, { numRuns: RUNS.numRuns / 2 });
});
