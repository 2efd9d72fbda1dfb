export { pickTool, scenariosIn } from "./scenario";
export { setupOf, withOverrides } from "./setup";
export { worldOf } from "./world";
