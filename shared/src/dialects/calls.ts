// Whole calls, for the features that show them. Only Talqing has agents. This file is loaded only when a call is shown.
export {
  type Action,
  actionsIn,
  type CallAgent,
  type CallEvent,
  type CallState,
  type FinishedRun,
  holderOf,
  type PlacedTool,
  Roster,
  runsIn,
} from "./talqing/call";
export { callTestOf } from "./talqing/scenarios/call-test";
export { type PlayedCall, playCall, scenariosOfTool } from "./talqing/scenarios/play-call";
export { SESSION_STORE, SESSIONS } from "./talqing/tokens/sessions";
