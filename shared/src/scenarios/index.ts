export { pickTool, scenariosFor, scenariosIn } from "./scenario";
export { setupOf, withOverrides } from "./setup";
export { worldOf } from "./world";
