// The extension loads this file as it starts, so it does not import the table of kinds.
const OPERATIONS = /"operations"\s*:\s*\[(?!\s*["\]])/;
const KIND = /"kind"\s*:\s*"[a-z_]+"/;

export const mayBeTalqingTool = (text: string): boolean => OPERATIONS.test(text) && KIND.test(text);
