export { codeDeclarations, codeOperations, declarationsAt, openCode, saveCode } from "./code-editing";
