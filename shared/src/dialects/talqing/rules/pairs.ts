// The fields of a query or a form, as a tool writes them, with their tokens.
import { decode } from "../../../run/encoding";
import { IN_BRACES } from "../../../syntax/tokens";

/** Decodes a name or a value. Undefined if the decoded text would be sent as other bytes, or would turn into a token. */
function formDecoded(text: string): string | undefined {
  const parts = text.split(IN_BRACES);
  const decoded = parts.map((part, index) => (index % 2 ? part : decode(part))).join("");
  const isSame = !decoded.includes("\uFFFD") && decoded.split("{{").length === text.split("{{").length;
  return isSame && !/%7b\{|\}%7d/i.test(text) ? decoded : undefined;
}

/** Each name with its value, decoded. Undefined unless every pair can be taken apart and put together again. */
export function pairsOf(encoded: string): [name: string, value: string][] | undefined {
  const pairs: [string, string][] = [];
  for (const pair of encoded.split("&").filter(Boolean)) {
    const at = pair.indexOf("=");
    const [name, value] = [formDecoded(pair.slice(0, at)), formDecoded(pair.slice(at + 1))];
    if (at < 1 || !name || value === undefined || name.includes("{")) return undefined;
    pairs.push([name, value]);
  }
  return pairs;
}
