import type { Rule } from "../../../analysis/rule";
import { bodyMismatch, unencodedInForm } from "../../../rules/bodies";
import { hardcodedCredential } from "../../../rules/credentials";
import { basicNotEncoded, invalidHeader } from "../../../rules/headers";
import { tokenInJsonText } from "../../../rules/json-text";
import { undeclaredArg, unknownKey, unusedArg } from "../../../rules/keys";
import { leftoverPlaceholder } from "../../../rules/leftovers";
import { duplicateName } from "../../../rules/names";
import { droppedFragment, secretInUrl, untrustedHost } from "../../../rules/requests";
import { unknownRoot } from "../../../rules/roots";
import { foreignTemplate, malformedToken, missingKey, tokenNotResolved } from "../../../rules/tokens";
import { hookConflict } from "../agent/hook-conflict";
import { codeNoHandler, codeSyntax, lostWrite, unavailableGlobal, utcInCode } from "../code/rules";
import { invalidSchema, riskySchema } from "../schema/rules";
import { teamOnlyHandoff } from "../tool/handoffs";
import { afterTerminal, backgroundPublish, longRunningConflict, noOperations, reservedKey } from "../tool/rules";
import { duplicateGeneratedName, handoffInTask, unlinkedTool, unusedTool } from "./agent-links";
import { clockNeedsTimezone, emptyPhoneKey, undeclaredVar } from "./agents";
import { credentialFromArg, stringifiedValue, unknownArgPath } from "./arguments";
import { FORMS, unlabelledBody } from "./bodies";
import { invalidDigits, invalidHeaderValue } from "./characters";
import { demandedSecret, hiddenSecret, tokenInCode } from "./code";
import { badComparison } from "./comparison";
import { EXPLORED_RULES } from "./explored";
import { maybeUnpublished, unknownSecret, unpublishedTooldata, unpublishedUserdata, unusedTooldata } from "./flow";
import { handoffMismatch } from "./handoff-ends";
import { mcpCredential } from "./mcp-credentials";
import { misdirectedSecret } from "./misdirected-secret";
import { optionalArg } from "./optional-args";
import { invalidPath, unknownPath, unreadableKey, unreturnedPath } from "./paths";
import { greetingOnly, rootNotAllowed, secretNotAllowed } from "./placement";
import { unescapedValue } from "./query-text";
import { missingNotice } from "./recording-notice";
import { invalidReference } from "./references";
import { wrongSession } from "./sessions";
import { deadAir, spokenTimestamp } from "./speech";
import { readTooEarly } from "./too-early";
import { unknownToolName } from "./tool-names";
import { droppedLogin, queryReplaced, unencodedInPath, unencodedInUrl, unreachableUrl } from "./urls";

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
  readTooEarly,
  unknownSecret,
  clockNeedsTimezone,
  emptyPhoneKey,
  undeclaredVar,
  // What its value does to a request
  optionalArg,
  unencodedInUrl,
  unencodedInPath,
  unescapedValue,
  unencodedInForm(FORMS),
  queryReplaced,
  tokenInJsonText,
  stringifiedValue,
  credentialFromArg,
  hardcodedCredential,
  mcpCredential,
  misdirectedSecret,
  untrustedHost,
  unreachableUrl,
  secretInUrl,
  // The request as it is written
  bodyMismatch(FORMS),
  unlabelledBody,
  invalidHeader,
  invalidHeaderValue,
  basicNotEncoded,
  leftoverPlaceholder,
  droppedFragment,
  droppedLogin,
  // Operations and tools
  badComparison,
  invalidDigits,
  wrongSession,
  teamOnlyHandoff,
  invalidSchema,
  riskySchema,
  noOperations,
  afterTerminal,
  backgroundPublish,
  reservedKey,
  longRunningConflict,
  duplicateName,
  invalidReference,
  unlinkedTool,
  handoffMismatch,
  handoffInTask,
  duplicateGeneratedName,
  unusedTool,
  missingNotice,
  unknownToolName,
  unusedArg,
  unusedTooldata,
  // What values are, and what speech makes of them
  invalidPath,
  unreturnedPath,
  unknownPath,
  unreadableKey,
  spokenTimestamp,
  deadAir,
  // Code
  unavailableGlobal,
  utcInCode,
  lostWrite,
  demandedSecret,
  codeSyntax,
  codeNoHandler,
  tokenInCode,
  hiddenSecret,
  ...EXPLORED_RULES,
];
