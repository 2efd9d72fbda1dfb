// Credentials that a file spells out. Nothing that we print repeats one.

export { credentialsIn } from "./find";
export { type Hide, Hider, sourceHider } from "./hider";
export { isCredentialHeader, isCredentialName, variableFor } from "./names";
