import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The text of each fixture and example, by its file's name. The bicycle shop's files, and any with a `$file`, make sense only as a project. */
export const FIXTURES = Object.fromEntries(
  ["test/fixtures", "examples"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.jsonc?$/.test(name) && !name.startsWith("bike-shop"))
      .sort()
      .map((name) => [basename(name), readFileSync(join(folder, name), "utf8")])
      .filter(([, text]) => !text.includes('"$file"')),
  ),
);
