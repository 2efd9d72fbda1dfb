// Credentials that a file spells out. tooldef never prints such a credential.

export { credentialsIn } from "./find";
export { type Hide, Hider, sourceHider, starredOut } from "./hider";
export { isCredentialField, isCredentialHeader, isCredentialName, variableFor } from "./names";
