// What the person on the line hears, or does not.
import type { Rule } from "../../../analysis/rule";
import { keyRespellings } from "../../../rules/fixes";
import { say } from "../examples";

export const spokenTimestamp: Rule = {
  code: "spoken-timestamp",
  severity: "warning",
  roots: ["system_vars"],
  parts: ["value", "prose"],
  explanation:
    "`system_vars.now` stands in a `say` or the greeting, which are spoken word for word. The person hears `2026-08-19T19:26:59+05:30`. `time` and `date` are made to be spoken.",
  example: () => ({ wrong: say("It is {{system_vars.now}}"), right: say("It is {{system_vars.time}}") }),
  read(read, { step }) {
    const { node, place } = read.template;
    const isSpoken = place.part === "prose" ? node.key?.value === "greeting" : step?.kind === "say";
    if (read.path[0] !== "now" || !isSpoken) return undefined;
    return {
      message: "This is spoken as it stands, as in `2026-08-19T19:26:59+05:30`. Use `time` or `date`.",
      fixes: () => keyRespellings(read, ["time", "date"]),
    };
  },
};
