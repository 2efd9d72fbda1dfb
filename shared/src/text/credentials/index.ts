// Credentials that a file spells out. Nothing that we print repeats one.

export { type Credential, credentialsIn } from "./find";
export { type Hidden, type Hide, Hider, sourceHider } from "./hider";
export { isCredentialHeader, isCredentialName, variableFor } from "./names";
