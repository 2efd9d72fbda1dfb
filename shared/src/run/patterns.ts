// Text that matches a schema's `pattern`. The library writes it, and is steered to the same plain answer each time.
import { patternWriter } from "../lazy";

const LONGEST = 1000;
/** Characters that do no harm anywhere in a request. */
const PREFERRED = [..."a1A0"].map((character) => character.charCodeAt(0));
/** What the library passes over or misreads: looking around, word boundaries and Unicode properties. */
const UNSUPPORTED = /\(\?<?[=!]|\\[bBpP]/;

/** Python's spellings, as JavaScript has them. Text that matches exactly also matches in any case. */
const inJavaScript = (pattern: string) =>
  pattern.replace(/^\(\?i\)|\(\?P?<\w+>|\\./g, (found) =>
    found === "(?i)" || found === "\\A" || found === "\\Z" ? "" : found.startsWith("(") ? "(" : found,
  );

/** Takes the first of each choice, and repeats each part as seldom as it can, but for `extra` more repeats in all. */
function write(pattern: string, extra: number): string {
  const writer = new (patternWriter())(inJavaScript(pattern));
  const generate = writer._gen.bind(writer);
  let [steps, lacking] = [0, extra];
  writer.randInt = (least) => least;
  writer._gen = (token, groups) => {
    if (++steps > LONGEST * 4) throw new RangeError("The text would be too long.");
    if ("set" in token) {
      const allowed = writer._expand(token).numbers();
      // The space comes first, and is the worst choice.
      return String.fromCharCode(PREFERRED.find((code) => allowed.includes(code)) ?? (allowed.at(-1) as number));
    }
    if (!("min" in token)) return generate(token, groups);
    const more = Math.min(lacking, token.max - token.min);
    lacking -= more;
    return generate({ ...token, min: token.min + more }, groups);
  };
  return writer.gen();
}

/** Whether a short text matches. Also false for a pattern that might take long to tell. */
export function surelyMatches(pattern: string, text: string): boolean {
  const isQuick = !/\)[*+{]/.test(pattern) && (pattern.match(/[*+?|]|,\d*\}/g) ?? []).length <= 3 && text.length <= 64;
  try {
    return isQuick && new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}

/** The shortest text that matches, stretched towards `least` characters. Undefined if none is found. */
export function textMatching(pattern: string, least = 0): string | undefined {
  if (pattern.length > LONGEST) return undefined;
  try {
    const text = write(pattern, Math.max(0, least - write(pattern, 0).length));
    const isSure = !UNSUPPORTED.test(pattern) && !text.includes("\0");
    return isSure || surelyMatches(pattern, text) ? text : undefined;
  } catch {
    // The library cannot read the pattern, or the text would be too long.
    return undefined;
  }
}
