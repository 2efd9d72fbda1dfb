export { pickTool, type Scenario, scenariosFor, scenariosIn } from "./scenario";
export { setupOf, withOverrides } from "./setup";
export { worldOf } from "./world";
