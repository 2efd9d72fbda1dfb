// The sandbox, as the rest of the server gets it. Nothing of it is loaded until a run needs it.
import type { Sandbox } from "#core";

const supervisor = () => (require("./supervisor") as typeof import("./supervisor")).supervisor;
const validator = () => require("./validator") as typeof import("./validator");

/** Without these keywords, the work grows no faster than the schema and the value, and needs no thread. */
const MAY_BE_SLOW = /"(?:pattern|patternProperties|uniqueItems|\$ref)":/;

export const sandbox: Sandbox = {
  runCode: (job, fetch, signal) => supervisor().runCode(job, fetch, signal),
  validate: async (job, signal) =>
    MAY_BE_SLOW.test(job.schema) ? supervisor().validate(job, signal) : validator().validate(job),
};
