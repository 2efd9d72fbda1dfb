// Roots that exist, in places where they have no value.

import type { Rule } from "../../../analysis/rule";
import type { Read } from "../../../model/document";
import { readSpan, readText } from "../../../model/spans";
import { replace } from "../../../syntax/edits";
import { listOf, tick } from "../../../text/words";
import { AGENT_EXAMPLE, API, agentExample, get, say } from "../examples";
import { consequence } from "../tokens/places";
import { PROSE_ROOTS, REQUEST_ROOTS } from "../tokens/roots";

const isMisplaced = ({ root, template }: Read) => !template.place.roots.includes(root);

export const secretNotAllowed: Rule = {
  code: "secret-not-allowed",
  severity: "error",
  textual: true,
  roots: ["secrets"],
  explanation:
    "A token reads a secret in an operation other than `http`. Every other operation speaks, shows, stores or compares what it reads, which would give the secret away. Code reads one as `input.secrets.NAME`.",
  example: () => ({
    wrong: say("The key is {{secrets.API_KEY}}"),
    right: get(API, { headers: { "X-Api-Key": "{{secrets.API_KEY}}" } }),
  }),
  read: (read) =>
    isMisplaced(read)
      ? {
          message: `A secret in ${read.template.place.label} would be given away. Read it in an \`http\` or \`code\` operation only. ${consequence("save")}`,
          fixes: () => [{ title: `Remove ${tick(readText(read))}`, edits: [replace(readSpan(read), "")] }],
        }
      : undefined,
};

export const greetingOnly: Rule = {
  code: "greeting-only",
  severity: "error",
  textual: true,
  roots: ["recording"],
  explanation: "`recording` has a value only in an agent's greeting.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ prompt: "{{recording.notice}}" }),
    right: agentExample({ greeting: "{{recording.notice}}" }),
  }),
  read: (read) =>
    isMisplaced(read)
      ? {
          message: `\`recording\` has a value only in an agent's \`greeting\`. Move this there. ${consequence("publish")}`,
        }
      : undefined,
};

export const rootNotAllowed: Rule = {
  code: "root-not-allowed",
  severity: "error",
  textual: true,
  roots: REQUEST_ROOTS,
  parts: ["prose"],
  explanation:
    "An agent's prompt, greeting or other text reads `args`, `tooldata` or `secrets`, which only a running tool has. To tell the model a value from a tool, use an `add_message` operation. An inline MCP server may read nothing but `secrets`.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ prompt: "The plan is {{tooldata.plan}}." }),
    right: agentExample({ prompt: "The plan is {{userdata.plan}}." }),
  }),
  read(read) {
    if (!isMisplaced(read)) return undefined;
    const { label, roots } = read.template.place;
    return {
      message: roots.includes("secrets")
        ? `Only \`secrets\` is filled into ${label}, so this has no value there. Write the value out, or keep it in a secret.`
        : `Only a running tool has ${tick(read.root)}, so this has no value in ${label}. Read ${listOf(PROSE_ROOTS, "or")} there.`,
    };
  },
};
