// The server's folders import only downwards: the command line and the language server, the service, the host.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const BELOW = { cli: ["service", "host"], lsp: ["service", "host"], service: ["host"], host: [] };

const source = (path) => readFileSync(`server/src/${path}`, "utf8");
const filesIn = (folder) =>
  readdirSync(`server/src/${folder}`, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);

test.each(Object.entries(BELOW))("%s imports only from %j", (folder, below) => {
  const imports = filesIn(folder).flatMap((file) =>
    [...source(file).matchAll(/(?:from |import\(|require\()"(\.[^"]+)"/g)].map(([, path]) => ({
      file,
      folder: posix.join(posix.dirname(file), path).split("/")[0],
    })),
  );
  expect(imports.length).toBeGreaterThan(0);
  const others = Object.keys(BELOW).filter((each) => each !== folder && !below.includes(each));
  expect(imports.filter((each) => others.includes(each.folder))).toEqual([]);
});

test("no job prints", () => {
  expect(filesIn("service").filter((file) => /process\.std(?:out|err)|console\./.test(source(file)))).toEqual([]);
});
