// A project that is rich in code, as a customer would write it: quiet as it is, and caught out on most of its bugs.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, FileInProject } from "#core";
import { CodeCache } from "#explore";
import { BUGS } from "../customers/vets-bugs.mjs";
import { open } from "../support/core.mjs";
import { explore } from "../support/explore.mjs";

const FOLDER = "test/customers/vets";
const FILES = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, "utf8")]));
const cache = new CodeCache();

/** Only an expectation, or a value that nobody has given, could show these. */
const MISSED = [
  "the first of several matches is taken",
  "a surname is not encoded",
  "the surgery is open an hour too long",
  "the visit's time is stored under another key",
  "the fee is for early cancelling",
  "pence are spoken as pounds",
];

async function faultsIn(files) {
  const { project } = open(files);
  const checked = project.paths().flatMap((path) => check(new FileInProject(project.document(path), project)));
  const { findings, reasons } = await explore(files, { cache });
  const all = [...checked, ...findings.map(({ finding }) => finding)];
  return {
    reasons,
    messages: all.filter(({ severity }) => /error|warning/.test(severity)).map(({ message }) => message),
  };
}

test("the correct project is quiet, and all of it is seen", async () => {
  expect(await faultsIn(FILES)).toEqual({ reasons: "", messages: [] });
});

test.each(BUGS.filter(([title]) => !MISSED.includes(title)))("caught: %s", async (_title, file, from, to) => {
  expect((await faultsIn({ ...FILES, [file]: FILES[file].replace(from, to) })).messages).not.toEqual([]);
});
