import fc from "fast-check";
import { expect, test } from "vitest";
import { deltaOf, withDelta } from "../../client/src/preview/delta";

test("the preview's page gets the new state from the old one and a delta sent as JSON", () => {
  const { state } = fc.letrec((tie) => ({
    state: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", true),
      fc.array(tie("state"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("x", "y"), tie("state")),
    ),
  }));
  fc.assert(
    fc.property(state, state, (before, after) => {
      const delta = deltaOf(before, after);
      expect(delta ? withDelta(before, JSON.parse(JSON.stringify(delta))) : before).toEqual(after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a part that did not change keeps its identity", () => {
  const before = { steps: [{ text: "a" }, { text: "b" }] };
  expect(withDelta(before, deltaOf(before, { steps: [{ text: "a" }, { text: "c" }] })).steps[0]).toBe(before.steps[0]);
});
