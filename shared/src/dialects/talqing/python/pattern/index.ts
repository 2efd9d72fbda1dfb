// A schema's `pattern` is read by Python's `re`, whose syntax and meaning differ from a RegExp's.
import { remembering } from "../../../../collections";
import { Refused } from "./reader";
import { Translator } from "./translator";

/** With neither field, the pattern cannot be translated, and is not judged. */
export interface PythonPattern {
  /** Matches what `re.search` would. It can be very slow, so run it on a user's text only in the sandbox. */
  readonly regex?: RegExp;
  /** Why Python refuses the pattern, as a clause: "`\p` is no escape there". */
  readonly refusal?: string;
}

const LONGEST = 10_000;

function read(source: string): PythonPattern {
  if (source.length > LONGEST) return {};
  try {
    const translator = new Translator(source);
    const translated = translator.translate();
    return translator.untranslatable ? {} : { regex: new RegExp(translated, "u") };
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.message };
    // Too deep for the translator, or too large for a RegExp.
    if (error instanceof RangeError || error instanceof SyntaxError) return {};
    throw error;
  }
}

/** Tools share many of their patterns, and each edit and each scenario asks for them again. */
export const pythonPattern = remembering(read);
