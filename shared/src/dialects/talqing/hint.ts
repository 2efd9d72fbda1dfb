// The extension loads this file as it starts, so it does not import the table of kinds.
const OPERATIONS = /"operations"\s*:\s*\[(?!\s*["\]])/;
const KIND = /"kind"\s*:\s*"[a-z_]+"/;
/** Every operation has a `config`, but for `end_call`. */
const CONFIG = /"config"\s*:\s*\{|"end_call"/;

export const mayBeTalqingTool = (text: string): boolean =>
  [OPERATIONS, KIND, CONFIG].every((pattern) => pattern.test(text));
