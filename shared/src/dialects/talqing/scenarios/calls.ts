// Whole calls, as the platform-neutral code for scenarios asks for them.
import type { CallSupport } from "../../../scenarios/calls";
import { Roster } from "../call";
import { callTestOf } from "./call-test";
import { outlinerFor } from "./outline";
import { playCall } from "./play-call";
import { previewOfCall } from "./transcript";

export const CALLS: CallSupport = {
  outlinerFor,
  preview: async (file, scenario, host) => previewOfCall(await playCall(file, scenario, host)),
  testerFor(file) {
    const roster = new Roster(file);
    return async (scenario, host, now) =>
      callTestOf(file, scenario, await playCall(file, scenario, host, { now, roster }));
  },
};
