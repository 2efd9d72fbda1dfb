export { CallMachine } from "./machine";
export { heardIn, outcomeOfCall, runOfTurn } from "./outcome";
export { missingActionText } from "./refusals";
export { type Action, type CallAgent, type Parameter, type PlacedTool, Roster } from "./roster";
export { type Departure, departureOf, inputFor, type Perform, performRun, toolForText, writesOf } from "./runs";
export * from "./state";
