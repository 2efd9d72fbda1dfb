// The one scanner: finds tokens, and text that looks like one, in a decoded string, in linear time.
import type { Span } from "./node";

export interface TokenGrammar {
  /** The characters of a name, as the inside of a character class. */
  readonly letters: string;
  /** Whether `{{ a.b }}` is a token. */
  readonly spaces: boolean;
  readonly roots: ReadonlySet<string>;
  /** The root that a name in single braces reads, where the dialect has those. */
  readonly slotRoot?: string;
}

/** `{{root.a.b}}`, or the slot `{a}`. Offsets are into the decoded string. */
export interface Token extends Span {
  readonly form: "token" | "slot";
  readonly root: string;
  readonly path: readonly string[];
  /** Where the first key starts. The others follow it, a dot apart. */
  readonly keyStart: number;
}

/**
 * Text that looks like a token, but is sent as it is. A `malformed` token has a known root, and a `foreign` token has
 * not.
 */
export interface NearMiss extends Span {
  readonly form: "malformed" | "foreign";
  /** The token that was probably meant, without its braces. */
  readonly reading?: string;
  /** Whether `reading` is the only thing that can have been meant. */
  readonly certain?: boolean;
  /** The closing braces are missing. */
  readonly open?: boolean;
  /** The first word of a foreign token that would be valid but for a hyphen in a key. */
  readonly root?: string;
}

export type Mark = Token | NearMiss;
export type Scanner = (text: string) => Mark[];

export const isToken = (mark: Mark): mark is Token => mark.form === "token" || mark.form === "slot";

/** Matches double braces and their content, token or not. `split` keeps the matches. */
export const IN_BRACES = /(\{\{[^{}]*\}\})/g;

const INVISIBLE = /\p{Cf}/gu;
/** One or two braces, what follows up to the next brace, and the braces that close it. */
const BRACED = /(\{(?:\p{Cf}{0,4}\{)?)([^{}]*)(\}(?:\p{Cf}{0,4}\})?)?/uy;

export function createScanner({ letters, spaces, roots, slotRoot }: TokenGrammar): Scanner {
  const gap = spaces ? "[ \\t\\n\\v\\f\\r]*" : "";
  const token = new RegExp(
    `\\{\\{${gap}([A-Za-z_][${letters}]*)(?:\\.([${letters}]+)(\\.[.${letters}]*)?)?${gap}\\}\\}`,
    "y",
  );
  const name = new RegExp(`^[A-Za-z_][${letters}]*$`);
  const dotted = new RegExp(`^\\s*([A-Za-z_][${letters}]*)[.${letters}]*`);

  function tokenAt(text: string, start: number): Token | undefined {
    token.lastIndex = start;
    const match = token.exec(text);
    if (!match) return undefined;
    const { 1: root = "", 2: key, 3: deeper } = match;
    const path = key === undefined ? [] : deeper === undefined ? [key] : (key + deeper).split(".");
    if (deeper !== undefined && path.includes("")) return undefined;
    const keyStart = text.indexOf(root, start) + root.length + 1;
    return { form: "token", start, end: token.lastIndex, root, path, keyStart };
  }

  function malformed(start: number, end: number, inner: string, certain: boolean): NearMiss {
    const reading = inner.trim().replace(/\[(\d+)\]/g, ".$1");
    const valid = tokenAt(`{{${reading}}}`, 0) !== undefined;
    return { form: "malformed", start, end, reading: valid ? reading : undefined, certain };
  }

  /** `nested` says that an earlier single brace is still open, so that a closing brace may be that one's. */
  function nearMissAt(text: string, start: number, nested: boolean): Mark | undefined {
    BRACED.lastIndex = start;
    const [whole, opening = "", written = "", closing = ""] = BRACED.exec(text) as RegExpExecArray;
    const inner = written.replace(INVISIBLE, "");
    const [head = "", root = ""] = dotted.exec(inner) ?? [];
    const end = start + whole.length;

    if (opening.length === 1) {
      if (!closing) return undefined;
      const firstClose = start + written.length + 2;
      if (slotRoot && name.test(written)) {
        return { form: "slot", start, end: firstClose, root: slotRoot, path: [written], keyStart: start + 1 };
      }
      if (!roots.has(root) || !/^[^\s.]+\.\S+$/.test(inner) || inner[root.length] !== ".") return undefined;
      const dollar = text[start - 1] === "$";
      return malformed(dollar ? start - 1 : start, nested ? firstClose : end, inner, !dollar);
    }
    if (!roots.has(root)) {
      if (closing.length < 2 || !/\p{L}/u.test(inner)) return undefined;
      const isHyphenated = /^\s*[A-Za-z_]\w*\.[\w.-]+\s*$/.test(inner) && inner.includes("-");
      return { form: "foreign", start, end, root: isHyphenated ? root : undefined };
    }
    if (closing.length > 1) return malformed(start, end, inner, true);
    if (closing && !/\s/.test(inner.trim())) return malformed(start, end, inner, !nested);

    // The token is never closed, so its end is a guess, unless punctuation or the end of the string follows.
    if (head.trim() === root && head !== root) return undefined;
    const meant = head.endsWith(".") && head.trim() !== `${root}.` ? head.slice(0, -1) : head;
    const stop = start + opening.length + meant.length;
    if (!written.startsWith(meant)) return { form: "malformed", start, end: stop };
    const certain = /^(?:$|[,;!?)"'/&]|\.(?:\s|$))/.test(text.slice(stop, stop + 2));
    return { ...malformed(start, stop, meant, certain), open: true };
  }

  return (text) => {
    const marks: Mark[] = [];
    let opened = 0;
    let counted = 0;
    for (let at = text.indexOf("{"); at >= 0; ) {
      if (opened > 0) opened = Math.max(0, opened + 1 - text.slice(counted, at).split("}").length);
      // Of three braces in a row, the first is plain text.
      const mark = tokenAt(text, at) ?? (text.startsWith("{{{", at) ? undefined : nearMissAt(text, at, opened > 0));
      if (mark) marks.push(mark);
      else opened++;
      counted = mark ? mark.end : at + 1;
      at = text.indexOf("{", counted);
    }
    return marks;
  };
}
