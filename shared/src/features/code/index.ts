export { codeDeclarations, codeOperations, openCode, saveCode } from "./code-editing";
