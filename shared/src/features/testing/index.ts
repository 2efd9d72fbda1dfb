export { coverageOf, type ToolCoverage } from "./coverage";
export { runScenarios, type TestReport } from "./run-scenarios";
export { saveScenario } from "./save-scenario";
export type { Excuse } from "./suite";
export { type Update, updateScenarios } from "./update-scenarios";
