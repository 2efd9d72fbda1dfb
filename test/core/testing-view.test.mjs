import { expect, test } from "vitest";
import { outputOf, resultsById, wantedBy } from "../../client/src/testing/selection";

const [a, b] = ["a", "b"].map((id) => ({ id }));
const [a1, a2, b1] = [a, a, b].map((parent, at) => ({ id: `s${at}`, parent }));
const ALL = [a, a1, a2, b, b1];

test.each([
  [{}, ALL],
  [{ include: [a] }, [a, a1, a2]],
  [{ include: [a2] }, [a, a2]],
  [{ include: [a], exclude: [a1] }, [a, a2]],
  [{ exclude: [a] }, [b, b1]],
])("a run of %j takes in what it should", (request, wanted) => expect(ALL.filter(wantedBy(request))).toEqual(wanted));

test("a result goes to its scenario by id, and that of a broken file to all", () => {
  const [one, two, whole] = [{ id: "1" }, { id: "2" }, { name: "a.scenarios.json" }];
  expect(["2", "3"].map(resultsById([one, two]))).toEqual([two, undefined]);
  expect(resultsById([whole])("2")).toBe(whole);
});

test("a name cannot act on the terminal", () => {
  expect(outputOf({ name: "a\u001b[2J", failures: [{ message: "b\nc" }] })).toBe("FAIL a [2J\r\n     b c\r\n");
});
