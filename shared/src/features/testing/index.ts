export { coverageOf, type ToolCoverage, totalCoverage } from "./coverage";
export { previewCall, type Transcript } from "./preview-call";
export { runScenarios, type TestReport } from "./run-scenarios";
export { saveScenario } from "./save-scenario";
export { addScenario } from "./scenario-draft";
export type { ErrorFilter } from "./suite";
export { type Update, updateScenarios } from "./update-scenarios";
