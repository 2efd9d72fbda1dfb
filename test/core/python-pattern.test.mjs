import { expect, test } from "vitest";
import { pythonPattern } from "../../shared/src/dialects/talqing/python/pattern/index.ts";

const { raw } = String;

test.each([
  [raw`^\d{3}\-\d{4}$`, ["555-1234", "٥٥٥-١٢٣٤", "555-1234\n"], ["5551234", "555-1234\n\n"]],
  [raw`\A\w+\Z`, ["José", "名前_1"], ["a\n", "a-b"]],
  [raw`(?a)^\w\s\d$`, ["a 1"], ["é 1", "a\u00a01", "a ٥"]],
  ["(?i)^ab[c-e]$", ["ABD", "aBe"], ["abf"]],
  ["^a(?i:b)c$", ["aBc"], ["Abc", "abC"]],
  ["(?i)^[^a]$", ["b"], ["A", "a"]],
  [raw`^(?P<q>['"]).(?P=q)\1$`, ["'a''", "'\r''"], [`'a""`, "'\n''"]],
  ["(?sm)^a.b$", ["x\na\nb\ny"], ["xa\nb"]],
  ["(?x) ^ a + # letters\n [ ] $", ["aa "], ["a a "]],
  [raw`^[]\W-][^\D5]$`, ["]1", "-٥", "!4"], ["a1", "!5", "!a"]],
  ["^a{,2}b{}{$", ["aab{}{", "b{}{"], ["aaab{}{"]],
  ["^a*+a|^(?>b|bc)d", ["bd"], ["aa", "bcd"]],
  [raw`\bé\B`, [" éa"], ["aéa", "é"]],
  [raw`^\x41\101\u00e9\U0001F600\#\@$`, ["AAé😀#@"], ["AAe😀#@"]],
  ["(?<=a|b)c(?!d)", ["bc"], ["cc", "acd"]],
])("%j finds what Python would", (pattern, found, others) => {
  const { regex } = pythonPattern(pattern);
  expect([...found, ...others].filter((text) => regex.test(text))).toEqual(found);
});

test.each([
  [raw`\p{L}`, /`\\p` is no escape/],
  ["(?<n>a)", /\(\?P<name>/],
  [raw`[\w-.]`, /`\\w-.` is no range/],
  ["[z-a]", /no range/],
  ["^+", /nothing to repeat/],
  ["a**", /repeats a repeat/],
  ["a{2,1}", /no number of repeats/],
  ["a(?i)", /must come first/],
  ["(?<=a+)b", /fixed width/],
  [raw`(a\1)`, /no group before it/],
  ["(?P<n>a)(?P<n>b)", /cannot have the name/],
  ["(a", /never closed/],
  ["[a", /never closed/],
  ["a)", /closes nothing/],
  ["a\\", /lone backslash/],
  [raw`\N{DASH}\q`, /`\\q`/],
])("%j is refused", (pattern, reason) => expect(pythonPattern(pattern).refusal).toMatch(reason));

test.each([raw`\N{EM DASH}`, "(a)?(?(1)b|c)", raw`(?i)(a)\1`, `${"(".repeat(500)}${")".repeat(500)}`])(
  "%j is not judged",
  (pattern) => expect(pythonPattern(pattern)).toEqual({}),
);
