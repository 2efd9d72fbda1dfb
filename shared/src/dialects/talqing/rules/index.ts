import type { Rule } from "../../../analysis/rule";
import { hardcodedCredential } from "../../../rules/credentials";
import { duplicateName, undeclaredArg, unknownKey, unusedArg } from "../../../rules/keys";
import { secretInUrl, tokenInJsonText, untrustedHost } from "../../../rules/requests";
import { unknownRoot } from "../../../rules/roots";
import { foreignTemplate, malformedToken, missingKey, tokenNotResolved } from "../../../rules/tokens";
import {
  clockNeedsTimezone,
  emptyPhoneKey,
  hookConflict,
  teamOnlyHandoff,
  undeclaredVar,
  unlinkedTool,
} from "./agents";
import { credentialFromArg, stringifiedValue, unknownArgPath } from "./arguments";
import { codeNoHandler, codeSyntax, hiddenSecret, tokenInCode } from "./code";
import { badComparison } from "./comparison";
import { maybeUnpublished, unknownSecret, unpublishedTooldata, unpublishedUserdata, unusedTooldata } from "./flow";
import { greetingOnly, rootNotAllowed, secretNotAllowed } from "./placement";
import { invalidSchema, riskySchema } from "./schema";
import { afterTerminal, backgroundPublish, longRunningConflict, noOperations, reservedKey } from "./structure";
import { queryReplaced, unencodedInUrl, unreachableUrl } from "./urls";
import { VALUE_RULES } from "./values";

export const RULES: readonly Rule[] = [
  // Whether a token may stand here at all
  unknownRoot,
  greetingOnly,
  rootNotAllowed,
  secretNotAllowed,
  missingKey,
  malformedToken,
  foreignTemplate,
  tokenNotResolved,
  // Whether its key is there
  hookConflict,
  unknownKey,
  undeclaredArg,
  unknownArgPath,
  unpublishedTooldata,
  maybeUnpublished,
  unpublishedUserdata,
  unknownSecret,
  clockNeedsTimezone,
  emptyPhoneKey,
  undeclaredVar,
  // What its value does to a request
  unencodedInUrl,
  queryReplaced,
  tokenInJsonText,
  stringifiedValue,
  credentialFromArg,
  hardcodedCredential,
  untrustedHost,
  unreachableUrl,
  secretInUrl,
  // Operations and tools
  badComparison,
  teamOnlyHandoff,
  invalidSchema,
  riskySchema,
  noOperations,
  afterTerminal,
  backgroundPublish,
  reservedKey,
  longRunningConflict,
  duplicateName,
  unlinkedTool,
  unusedArg,
  unusedTooldata,
  ...VALUE_RULES,
  // Code
  codeSyntax,
  codeNoHandler,
  tokenInCode,
  hiddenSecret,
];
