import type { Rule } from "../analysis/rule";
import { SETTINGS_FILE } from "../model/file-names";
import type { Fix } from "../model/finding";
import { splitGlob } from "../project/globs";
import { globListsIn } from "../project/settings";
import { replace } from "../syntax/edits";
import { remove } from "../syntax/insert";
import type { StringNode } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { globFor, pathIn, relativeTo } from "../text/paths";
import { nearest } from "../text/spelling";
import { didYouMean, sentences, tick } from "../text/words";

function fixesFor(text: string, glob: StringNode, meant: readonly string[]): Fix[] {
  // A key of `attach` goes with its list.
  const entry = glob.parent?.key === glob ? glob.parent : glob;
  return [
    ...meant.map((path) => ({
      title: `Change to ${tick(path)}`,
      edits: [replace(glob, JSON.stringify(globFor(path)))],
    })),
    { title: "Remove the entry", edits: remove(text, entry) },
  ];
}

export const unusedSetting: Rule = {
  code: "unused-setting",
  severity: "warning",
  explanation:
    "An entry of `include`, `attach`, `start` or `overrides` matches no file of the project, so it does nothing. Most often the file was renamed or deleted. Paths are relative to `tooldef.json`.",
  example: () => ({
    file: SETTINGS_FILE,
    wrong: '{ "overrides": [{ "files": ["hang-up.tool.json"], "rules": { "dead-air": "off" } }] }',
    right: '{ "overrides": [{ "files": ["end.tool.json"], "rules": { "dead-air": "off" } }] }',
    beside: { "end.tool.json": '{ "kind": "end_call" }' },
  }),
  file(surroundings, report) {
    const { document, folder } = surroundings;
    if (document.kind !== "settings" || isBroken(document.syntax) || !surroundings.isMember) return;
    const { settings } = surroundings;
    // An empty glob, or one with `!`, has another finding. Excluded files are not read, so an entry may well match one.
    const isJudged = ({ value }: StringNode) =>
      /^[^!]/.test(value.trim()) && !settings.excludes(pathIn(folder, splitGlob(value).path));
    const entries = globListsIn(document.syntax.root)
      .filter(({ setting }) => setting !== "exclude")
      .flatMap(({ setting, globs }) => globs.filter(isJudged).map((glob) => ({ setting, glob })));
    if (entries.length === 0) return;

    const paths = surroundings.paths();
    const globs = settings.globs(entries.map(({ glob }) => [glob.value]));
    const used = new Set(paths.flatMap((path) => globs.matching(path)));
    const names = paths.map((path) => relativeTo(folder, path));
    for (const [index, { setting, glob }] of entries.entries()) {
      if (used.has(index)) continue;
      const meant = nearest(glob.value, names);
      report({
        span: glob,
        message: sentences(
          `No file matches ${tick(glob.value)}, so this entry of ${tick(setting)} does nothing.`,
          didYouMean(meant),
        ),
        fixes: (text) => fixesFor(text, glob, meant),
      });
    }
  },
};
