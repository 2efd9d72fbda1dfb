import { piecesOf } from "../../../model/print";
import { string } from "../../../model/shape";
import { join } from "../../../text/words";
import { joinImports } from "../code/join";
import { lowerCode } from "../code/lower-code";
import { resultOfCode } from "../runtime/code";
import { CODE } from "../tokens/places";
import { REQUEST_ROOTS } from "../tokens/roots";
import { secondsOf, timeout } from "./fields";
import { defineKind } from "./kind";

const TIMEOUT = timeout({ default: 10, max: 30 });

export const kind = defineKind({
  doc: "Runs a TypeScript module. What its handler returns is the result.",
  hasResult: true,
  shape: {
    source_ts: string(
      'A module with `export default async function handler(input)`. It has `fetch`, `console` and `Intl`. In a file of its own, as `{ "$file": "./name.ts" }`, it may import the project\'s other `.ts` files.',
      { required: true, place: CODE, file: { endings: [".ts"], compose: joinImports } },
    ),
    timeout: TIMEOUT,
    compiled_js: string("The server writes this from `source_ts`.", { nullable: true, hidden: true }),
  },
  sample: { source_ts: "export default async function handler(input) {\n  return { «ok: true» };\n}\n" },
  lower: ({ source_ts }, { templates, lowering }) =>
    source_ts ? lowerCode(source_ts, templates, lowering) : { readsAll: REQUEST_ROOTS },
  summary: () => "",
  caption: ({ writes }) => ({
    icon: "code",
    title: writes.length > 0 ? `Compute ${join(writes.map(({ key }) => key))}` : "Run code",
  }),
  // Source text is too long to show as a row.
  row: (name, value) => (name === "timeout" ? piecesOf(value) : undefined),
  async run(running) {
    const seconds = secondsOf(running.step.config.timeout, TIMEOUT);
    running.record.result = await resultOfCode(running, running.state, seconds);
    return running.record.result;
  },
});
