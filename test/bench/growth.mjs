// Whether ten times the input costs about ten times as much, on input that is meant to hurt.
import { join } from "node:path";
import { BIN } from "../support/lsp-client.mjs";
import { API, handler, http, say, set, textOf, tool } from "../support/tools.mjs";
import { inTurns, runNode, table, timed } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const fields = (count, value) => Object.fromEntries(times(count, (index) => [`key_${index}`, value]));

/** Each makes a file of about `n` hundred bytes, and says how `check` ends on it. */
const INPUTS = {
  "opening braces": [(n) => say("{".repeat(n * 100)), 0],
  "unclosed tokens": [(n) => say("{{args.a and so on, ".repeat(n * 5)), 1],
  escapes: [(n) => say(`${"\n".repeat(45)}{{nope}}`.repeat(n)), 1],
  "misspelt arguments": [
    (n) => ({ ...tool(fields(199, {})), operations: times(n * 2, (index) => say(`{{args.kye_${index}}}`)) }),
    1,
  ],
  "misspelt fields": [(n) => ({ kind: "say", config: fields(n * 7, 1) }), 1],
  "keys written and misread": [
    (n) => times(n, (index) => [set("tooldata", `key_${index}`), say(`{{tooldata.kye_${index}}}`)]).flat(),
    1,
  ],
  "tokens without quotes": [(n) => `{"url":"${API}","body":[${times(n * 10, () => "{{user}}")}]}`, 1],
  "syntax errors": [(n) => `{"url":"${API}","body":[${'"a" x } '.repeat(n * 12)}]}`, 1],
  "tokens in one URL": [
    (n) => http({ url: `${API}?${times(n * 4, (index) => `key${index}={{args.word}}`).join("&")}` }),
    0,
  ],
  credentials: [(n) => times(n, (index) => http({ headers: { Cookie: `session=0123456789-${index}` } })), 0],
  "reads in code": [(n) => tool({}, handler(times(n * 4, (index) => `f(input.args.key_${index});`).join("\n"))), 0],
};

export async function timeGrowth({ scratch }) {
  const growth = table("`check` on nothing but", "20 KB", "200 KB", "2 MB");
  for (const [name, [make, status]] of Object.entries(INPUTS)) {
    const folders = [200, 2000, 20_000].map((n) =>
      writeProject(join(scratch, `growth${n}`), { "a.tool.json": textOf(make(n)) }),
    );
    growth.row(
      name,
      ...(await inTurns(folders, 1, (folder) =>
        timed(() => runNode([BIN, "check", "--format", "json"], folder, status)),
      )),
    );
  }
}
