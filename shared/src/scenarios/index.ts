export { pickTool, scenariosIn, setupOf, withOverrides } from "./scenario";
export { worldOf } from "./world";
