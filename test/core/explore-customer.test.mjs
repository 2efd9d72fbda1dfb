// A project that is rich in code, as a customer would write it: quiet as it is, and caught out on most of its bugs.
import { expect, test } from "vitest";
import { BUGS } from "../customers/vets-bugs.mjs";
import { customerFiles, faultsIn } from "../support/explore.mjs";

const FILES = customerFiles("vets");

/** Only an expectation, or a value that nobody has given, could show these. */
const MISSED = [
  "the first of several matches is taken",
  "a surname is not encoded",
  "the surgery is open an hour too long",
  "the visit's time is stored under another key",
  "the fee is for early cancelling",
  "pence are spoken as pounds",
];

test("the correct project is quiet, and all of it is seen", async () => {
  expect(await faultsIn(FILES)).toEqual({ reasons: "", messages: [] });
});

test.each(BUGS.filter(([title]) => !MISSED.includes(title)))("caught: %s", async (_title, file, from, to) => {
  expect((await faultsIn({ ...FILES, [file]: FILES[file].replace(from, to) })).messages).not.toEqual([]);
});
