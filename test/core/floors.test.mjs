// The architecture that docs/architecture.md describes, held to the source.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { check, FileInProject, lower } from "#core";
import { NAME_PATTERNS } from "../../shared/src/model/file-names";
import { open } from "../support/core.mjs";
import { say } from "../support/tools.mjs";

/** Lowest first. */
const FLOORS = [
  "collections",
  "lazy",
  "syntax",
  "text",
  "model",
  "protocol",
  "lowering",
  "project",
  "analysis",
  "rules",
  "run",
  "scenarios",
  "explore",
  "import",
  "sync",
  "dialects",
  "catalog",
  "features",
  "index",
];

/** The floors inside Talqing's folder, lowest first. */
const TALQING_FLOORS = [
  "examples",
  "agent-traits",
  "python",
  "tokens",
  "schema",
  "code",
  "runtime",
  "operations",
  "tool",
  "agent",
  "rules",
  "run",
  "call",
  "scenarios",
  "explore",
  "map",
  "preview",
  "suggestions",
  "import",
  "send",
  "sync",
  "hint",
  "index",
];

const SOURCES = readdirSync("shared/src", { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ path: name.replaceAll("\\", "/"), text: readFileSync(`shared/src/${name}`, "utf8") }));

const floorOf = (path) => FLOORS.indexOf(path.split(/[/.]/)[0]);
const platformOf = (path) => /^dialects\/(\w+)\//.exec(path)?.[1];

const IMPORTS = SOURCES.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:from |import\(|require\()"(\.[^"]*)"/g)].map(([, target]) => ({
    from: path,
    to: posix.join(path, "..", target),
  })),
);

test("every folder of the core is a floor, and imports only from those below it", () => {
  expect(SOURCES.filter(({ path }) => floorOf(path) < 0).map(({ path }) => path)).toEqual([]);
  expect(IMPORTS.length).toBeGreaterThan(SOURCES.length);
  expect(IMPORTS.filter(({ from, to }) => floorOf(to) > floorOf(from))).toEqual([]);
});

test("Talqing's folder has floors of its own", () => {
  const isInside = (path) => platformOf(path) === "talqing";
  const innerFloorOf = (path) => TALQING_FLOORS.indexOf(path.split(/[/.]/)[2]);
  expect(SOURCES.map(({ path }) => path).filter((path) => isInside(path) && innerFloorOf(path) < 0)).toEqual([]);
  const inner = IMPORTS.filter(({ from, to }) => isInside(from) && isInside(to));
  expect(inner.filter(({ from, to }) => innerFloorOf(to) > innerFloorOf(from))).toEqual([]);
});

test("a platform's folder is imported only by itself, and by the lists in dialects/", () => {
  const strays = IMPORTS.filter(
    ({ from, to }) => platformOf(to) && platformOf(from) !== platformOf(to) && !/^dialects\/[\w-]+\.ts$/.test(from),
  );
  expect(strays).toEqual([]);
});

test("Talqing's own words stay out of the neutral floors", () => {
  const outside = SOURCES.filter(({ path }) => !path.startsWith("dialects/"));
  const words = /tooldata|userdata|source_ts|compiled_js|publish_fields|set_variable|"config"|"channel"|"timezone"/;
  const code = ({ text }) => text.replace(/^\s*(?:\/\/|\/?\*).*/gm, "");
  expect(outside.filter((file) => words.test(code(file))).map(({ path }) => path)).toEqual([]);
});

test("the manifest gives our language to the names that are ours", () => {
  const [language] = JSON.parse(readFileSync("package.json", "utf8")).contributes.languages;
  expect(language.filenamePatterns).toEqual(NAME_PATTERNS);
  expect(language.extensions).toEqual(NAME_PATTERNS.map((pattern) => pattern.slice(1)));
});

test("a version whose tree has been used up fails loudly", () => {
  const { inProject, project, text } = open([say("Hi"), say("{{userdate.a}}")]);
  const old = inProject.document;
  const fresh = lower(old.path, text.replace("Hi", "Hello"), old);
  expect(check(new FileInProject(fresh, project))).toHaveLength(1);
  expect(() => check(inProject)).toThrow("used up");
  expect(() => old.tools).toThrow("used up");
});
