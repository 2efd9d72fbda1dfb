// What `tooldef.json` may hold.

import type { Format } from "../lowering/format";
import { nameIn } from "../lowering/names";
import type { Dialect } from "../model/dialect";
import { SETTINGS_FILE } from "../model/file-names";
import { type RuleInfo, summaryOf } from "../model/finding";
import { arrayOf, choice, mapOf, object, SCHEMA_FIELD, string } from "../model/shape";
import { field, isString, itemsOf } from "../syntax/node";
import { withArticle } from "../text/words";
import type { Level } from "./settings";

const LEVELS: Record<Level, string> = {
  error: "Fails `tooldef check`.",
  warning: "Counts towards `--max-warnings`.",
  info: "Is shown, and fails nothing.",
  hint: "Is barely shown.",
  off: "Is not reported.",
};

/** Settings that were written for an earlier release may still name these. */
const REMOVED_CODES = ["positional-result"];

const GLOB = { regex: /^[^!]/, wanted: "a glob with no `!` in front. To leave files out, use `exclude`" };

const globs = (doc: string, required = false) =>
  arrayOf(string("A glob, relative to this file.", { required: true, pattern: GLOB }), doc, { required });

export function settingsFormat(codes: readonly RuleInfo[], dialects: readonly Dialect[]): Format {
  const roots = dialects.flatMap((dialect) => [...dialect.roots.values()]);
  const sessions = Object.fromEntries(dialects.flatMap((dialect) => [...(dialect.sessions ?? [])]));
  const lists = roots.flatMap(({ name, noun, listed }) =>
    listed ? [[name, arrayOf(string(`The name of ${withArticle(noun)}.`), listed)] as const] : [],
  );
  const level = choice("", LEVELS);
  const rules = object(
    "`rules`",
    Object.fromEntries([
      ...codes.map((rule) => [rule.code, { ...level, doc: summaryOf(rule) }]),
      ...REMOVED_CODES.map((code) => [code, { ...level, doc: "This is no longer reported.", hidden: true }]),
    ]),
    { doc: "The level of each finding, by its code." },
  );

  return {
    shape: object(`\`${SETTINGS_FILE}\``, {
      ...SCHEMA_FIELD,
      include: globs("Files to check besides `*.tool.json`, `*.agent.json`, `*.task.json` and `*.scenarios.json`."),
      exclude: globs("Files to leave alone, besides `node_modules` and dot folders."),
      ...Object.fromEntries(lists),
      attach: mapOf(globs("The tool files that this agent uses."), "For each agent file, the tool files that it uses."),
      start: globs("The agent files at which a call can start. Left out, the agents that no handoff leads to."),
      sessions: arrayOf(
        choice("A kind of session.", sessions),
        "The kinds of session that your agents are used in. Left out, every kind that fits an agent's `channel`.",
      ),
      environments: mapOf(
        object("an environment", {
          vars: mapOf(
            string("The variable's default in this environment.", { required: true }),
            "Replaces the defaults of the agents' and tasks' variables on the way to this environment.",
          ),
        }),
        "The workspaces that `--env NAME` chooses from. Each has its own `TALQING_BASE_URL_NAME` and `TALQING_API_KEY_NAME`.",
      ),
      rules,
      overrides: arrayOf(
        object("an override", { files: globs("The files that it is for.", true), rules }),
        "Other levels for some files. A later override wins.",
      ),
    }),
    lower(root, lowering) {
      lowering.walk(root, this.shape);
      const about = () => ({ origin: `Listed in \`${SETTINGS_FILE}\`` });
      const listed = (name: string) => itemsOf(field(root, name)).filter(isString);
      return {
        tools: [],
        names: () => lists.flatMap(([name]) => listed(name).map((node) => nameIn(node, name, "declaration", about))),
      };
    },
  };
}
