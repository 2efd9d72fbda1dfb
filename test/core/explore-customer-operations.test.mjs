// A project that prefers operations to code, as a customer would write it. It is quiet, and each of its bugs is caught.
import { expect, test } from "vitest";
import { BUGS } from "../customers/furniture-bugs.mjs";
import { customerFiles, faultsIn, testFailures, withSaved } from "../support/explore.mjs";

const FILES = customerFiles("furniture");

/** Only an expectation shows these. */
const NEED_SCENARIOS = [
  "a new customer keeps the last one's verification",
  "the filter has a name that the API ignores",
  "the shop's token goes to the carrier",
  "the branches of the test for a packed order are swapped",
  "an outage of Slack hides that the order was cancelled",
  "a web caller is transferred",
];

const withBug = (files, [, file, from, to]) => ({ ...files, [file]: files[file].replace(from, to) });

test("the correct project is quiet, and its scenarios pass", async () => {
  expect(await faultsIn(FILES)).toEqual({ reasons: "", messages: [] });
  expect(await testFailures(FILES)).toEqual([]);
});

test.each(BUGS.filter(([title]) => !NEED_SCENARIOS.includes(title)))(
  "caught with no expectation: %s",
  async (...bug) => {
    expect((await faultsIn(withBug(FILES, bug))).messages).not.toEqual([]);
  },
);

test("the scenarios that are saved pass, and catch the other bugs", async () => {
  const { files } = await withSaved(FILES);
  expect(await testFailures(files)).toEqual([]);
  for (const bug of BUGS.filter(([title]) => NEED_SCENARIOS.includes(title))) {
    const [title, name] = bug;
    const own = name.replace(".tool.", ".scenarios.");
    const others = Object.entries(withBug(files, bug)).filter(
      ([each]) => each === own || !each.includes(".scenarios."),
    );
    expect(await testFailures(Object.fromEntries(others)), title).not.toEqual([]);
  }
});
