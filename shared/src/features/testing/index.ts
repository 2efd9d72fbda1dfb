export { runScenarios, type TestReport } from "./run-scenarios";
export { saveScenario } from "./save-scenario";
