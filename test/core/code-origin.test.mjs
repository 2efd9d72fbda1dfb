// The part of the extension's code editor that needs no VS Code.
import { expect, test } from "vitest";
import { afterEdit, afterMove, isDraftPath, isSameOperation, restored } from "../../client/src/code/origin";

const originWith = (anchor = {}, tool = "file:///p/a.tool.json") => ({
  tool,
  anchor: { source: "s", offset: 10, fingerprint: "f", twins: 2, ...anchor },
});

test.each([
  ["before it", [2, 3, 7], 14],
  ["that ends at it", [6, 4, 1], 7],
  ["that inserts at it", [10, 0, 5], 15],
  ["after it", [11, 4, 0], 10],
  ["that starts at it", [10, 1, 1], undefined],
  ["over it", [8, 3, 3], undefined],
])("an edit %s", (_, edit, offset) => {
  expect(afterEdit(originWith(), ...edit)).toEqual(originWith({ offset }));
  expect(afterEdit(originWith({ offset: undefined }), ...edit).anchor.offset).toBeUndefined();
});

test.each([
  ["file:///p/a.tool.json", "file:///q"],
  ["file:///p", "file:///q/a.tool.json"],
  ["file:///p/a", "file:///p/a.tool.json"],
])("when %s moves", (from, tool) => expect(afterMove(originWith(), from, "file:///q").tool).toBe(tool));

test("twins are told apart by their place", () => {
  const others = [{}, { offset: 11 }, { source: "t" }].map((anchor) => originWith(anchor));
  expect(others.map((other) => isSameOperation(originWith(), other))).toEqual([true, false, false]);
  expect(isSameOperation(originWith(), originWith({}, "file:///b"))).toBe(false);
  expect(isSameOperation(originWith({ twins: 1, offset: undefined }), originWith({ twins: 1 }))).toBe(true);
});

test("an origin from disk has no offset, and a damaged one is none", () => {
  expect(restored({ ...originWith(), stranded: true })).toEqual(originWith({ offset: undefined }));
  const damaged = [
    undefined,
    null,
    7,
    {},
    { tool: "a" },
    { anchor: originWith().anchor },
    originWith({ annotation: "" }),
  ];
  expect(damaged.map(restored)).toEqual(damaged.map(() => undefined));
});

test.each([
  ["/User/workspaceStorage/77aa/tooldef.tooldef/code/0a1b2c3d/a.0.ts", true],
  ["/c:/User/globalStorage/tooldef.tooldef/code/0a1b2c3d/a.0.ts", true],
  ["/User/globalStorage/tooldef.tooldef/code/0a1b2c3d/input.d.ts", false],
  ["/User/globalStorage/other.other/code/0a1b2c3d/a.0.ts", false],
  ["/project/tooldef.tooldef/code/0a1b2c3d/a.0.ts", false],
])("%s is a draft: %s", (path, is) => expect(isDraftPath(path, "tooldef.tooldef")).toBe(is));
