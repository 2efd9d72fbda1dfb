export { curlCommands } from "./curl";
export { describeOutcome, describeRun } from "./describe";
export type { Failure, FailureKind } from "./failure";
export { type Override, overrideFault } from "./overrides";
export { runRecord } from "./record";
export type { Run } from "./run";
export type * from "./sandbox";
export { quoted, secretVariable } from "./shell";
export type { ExternalCall, Host, Reply, World } from "./world";
