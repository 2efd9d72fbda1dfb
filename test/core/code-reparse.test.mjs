import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "#core";
import { open } from "../support/core.mjs";
import { code, tool } from "../support/tools.mjs";

const SOURCE = `const half = (a) => { return a / 2; };
export default async function handler(input: any) {
  const total = input.args.total + "tax".length;
  let other = await half(input.args.nope);
  for (const each of [1]) { console.debug(each, total); continue; }
  const inner = function* () { yield (1); };
  other = { async a() { return btoa(await other); } };
  return { total, other, inner, last: input.tooldata.last };
}
function after(b: number) {
  const day = new Date()
  return missing + day.getDay();
}`;
const OTHER = "export default () => 1;";

const SCRAPS = [
  "",
  "x",
  " ",
  "\n",
  ";",
  ",",
  "(",
  ")",
  "}",
  "{",
  '"',
  "//",
  "/*",
  "await ",
  "yield ",
  ", total = 1",
  "; let other",
  "input.args.n",
  " as any",
  "=>",
];

function outcome(source) {
  const { inProject } = open(tool({ total: {} }, code(source)));
  const { readsAll, code: lowered } = inProject.document.tools[0].steps[0];
  const found = check(inProject).map(({ rule, span, message }) => [rule.code, span.start, span.end, message]);
  return [found, readsAll, lowered.parameter, [...(lowered.returns?.type.fields() ?? [])]];
}

test("code that is parsed again in part means what it does when parsed whole", () => {
  const edit = fc.tuple(fc.nat(SOURCE.length), fc.nat(2), fc.constantFrom(...SCRAPS));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    let source = SOURCE;
    let stepwise = outcome(source);
    for (const [at, length, scrap] of edits) {
      source = source.slice(0, at) + scrap + source.slice(at + length);
      stepwise = outcome(source);
    }
    outcome(OTHER);
    expect(stepwise).toEqual(outcome(source));
  });
  fc.assert(property, { numRuns: 600 * Number(process.env.FUZZ ?? 1), seed: process.env.FUZZ ? undefined : 1 });
});

test.each([
  ['"tax".length', '"tax".length, other = 1'],
  ["let other", "let total"],
  ["return a / 2", "return await a / 2"],
  ["yield (1)", "yield (input.args.a)"],
  ["half(input", "half(/* moved */ input"],
  ["new Date()\n", "new Date(1)\n"],
])("so it does when %j becomes %j", (before, after) => {
  const [stepwise, whole] = [SOURCE, OTHER].map((earlier) => {
    outcome(OTHER);
    outcome(earlier);
    return outcome(SOURCE.replace(before, after));
  });
  expect(stepwise).toEqual(whole);
});
