const HEADERS = "authorization|x-api-key|api-key|cookie";
const HEADER_NAME = new RegExp(`^(?:${HEADERS})$`, "i");
const HEADER_SOURCE = new RegExp(`\\b(?:${HEADERS})["']?\\s*:?\\s*["']((?:[^"\\\\\\r\\n]|\\\\.){16,8192})`, "gi");

export const isCredentialHeader = (name: string): boolean => HEADER_NAME.test(name);

/** The credential that such a header's value spells out, without its scheme word. */
export function literalCredential(value: string): string | undefined {
  const credential = value.trim().replace(/^[A-Za-z]+ +/, "");
  return credential.length >= 16 && !/\{\{|\{[\w.]+\}/.test(value) ? credential : undefined;
}

/**
 * Makes a function that stars out, in any text, the credentials that `source` spells out.
 * It searches the text and not the tree, so that a syntax error or a misspelt field leaks nothing.
 */
export function credentialHider(source: string): (text: string) => string {
  const spellings = new Set<string>();
  for (const [, written = ""] of source.matchAll(HEADER_SOURCE)) {
    const credential = literalCredential(written);
    if (!credential) continue;
    const decoded = credential.replace(/\\(?:["\\/]|u[\da-f]{4})/gi, (sequence) => JSON.parse(`"${sequence}"`));
    spellings.add(credential).add(decoded).add(JSON.stringify(decoded).slice(1, -1));
  }
  if (spellings.size === 0) return (text) => text;
  const patterns = [...spellings].sort((a, b) => b.length - a.length).map((each) => each.replace(/\W/g, "\\$&"));
  const anyOfThem = new RegExp(patterns.join("|"), "g");
  return (text) => text.replace(anyOfThem, ({ length }) => "*".repeat(length));
}
