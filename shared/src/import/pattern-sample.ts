// Makes text that a schema's `pattern` matches, for a scenario's arguments. The pattern itself is never run on it.

const ATOM = /\\[^\d]|\[\^?\]?(?:\\.|[^\]\\])*\]|[^\\[()|*+?]/sy;
const GROUP = /\((?!\?)|\(\?:|\(\?P?<\w+>/y;
const REPEAT = /(?:([*+?])|\{(\d+)(,\d*)?\})\??/y;
const ANCHOR = /^(?:[$^]|\\[AZzb])$/;
const CHARACTERS = [..."a1A0", ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(126 - index))];
const LONGEST = 1000;

class Unmatchable extends Error {}

/** As short as it can be, but stretched towards `least` characters. Undefined for a look-around or a back-reference. */
export function textMatching(pattern: string, least = 0): string | undefined {
  let at = 0;
  let lacking = 0;

  function take(syntax: RegExp): RegExpExecArray | null {
    syntax.lastIndex = at;
    const match = syntax.exec(pattern);
    if (match) at = syntax.lastIndex;
    return match;
  }

  function atom(): string {
    if (take(GROUP)) {
      const inner = options();
      if (take(/\)/y)) return inner;
    }
    const source = take(ATOM)?.[0];
    if (source === undefined || /^\\[uxBpPk]/.test(source)) throw new Unmatchable();
    if (ANCHOR.test(source)) return "";
    if (source.length === 1 && source !== ".") return source;
    const one = new RegExp(source);
    const found = CHARACTERS.find((character) => one.test(character));
    if (found === undefined) throw new Unmatchable();
    return found;
  }

  function repeated(): string {
    const once = atom();
    const [whole, sign, from, range] = take(REPEAT) ?? [];
    if (!whole || !once) return once;
    const fewest = sign ? Number(sign === "+") : Number(from);
    const most = sign === "?" ? 1 : sign || range === "," ? LONGEST : range ? Number(range.slice(1)) : fewest;
    const extra = Math.max(0, Math.min(most - fewest, Math.ceil(lacking / once.length)));
    lacking -= extra * once.length;
    if ((fewest + extra) * once.length > LONGEST) throw new Unmatchable();
    return once.repeat(fewest + extra);
  }

  function options(): string {
    let first = "";
    while (at < pattern.length && !"|)".includes(pattern.charAt(at))) first += repeated();
    if (take(/\|/y)) options();
    return first;
  }

  try {
    if (pattern.length > LONGEST) return undefined;
    lacking = least - options().length;
    at = 0;
    return options();
  } catch (error) {
    if (error instanceof Unmatchable || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Whether a short text matches. False too for a pattern that might take long to say. */
export function surelyMatches(pattern: string, text: string): boolean {
  const isQuick = !/\)[*+{]/.test(pattern) && (pattern.match(/[*+?|]|,\d*\}/g) ?? []).length <= 3 && text.length <= 64;
  try {
    return isQuick && new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}
