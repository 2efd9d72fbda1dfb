// Talqing is written in Python, so it spells and compares values as Python does.
import { jsonPieces, jsonText } from "../../../model/print";
import { bare, isFields, isList, Traced, type Value } from "../../../model/value";

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function quoted(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const inner = text.replace(/[\\\p{C}\p{Z}]/gu, (character) => {
    if (character === " ") return character;
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    const [letter, width] = hex.length <= 2 ? ["x", 2] : hex.length <= 4 ? ["u", 4] : ["U", 8];
    return ESCAPES[character] ?? `\\${letter}${hex.padStart(width, "0")}`;
  });
  return quote + inner.replaceAll(quote, `\\${quote}`) + quote;
}

/** A JSON number with a point or an exponent is a float, and any other an exact integer. */
function numeral(value: number, written: string): string {
  if (/^-?\d+$/.test(written)) return BigInt(written).toString();
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function repr(value: Value): string {
  const inner = bare(value);
  if (typeof inner === "string") return quoted(inner);
  if (typeof inner === "number") return numeral(inner, jsonText(value));
  if (isList(inner)) return `[${inner.map(repr).join(", ")}]`;
  if (isFields(inner)) return `{${[...inner].map(([key, item]) => `${quoted(key)}: ${repr(item)}`).join(", ")}}`;
  return inner === null ? "None" : inner ? "True" : "False";
}

/** Python's `str`. */
export function pythonText(value: Value): string {
  const inner = bare(value);
  return typeof inner === "string" ? inner : repr(value);
}

/** JSON as it is once Python has read and written it: `1.50` is `1.5`, and `1e3` is `1000.0`. */
export function withPythonNumbers(value: Value): Value {
  if (isList(value)) return value.map(withPythonNumbers);
  if (isFields(value)) return new Map([...value].map(([key, item]) => [key, withPythonNumbers(item)]));
  if (!(value instanceof Traced) || typeof value.value === "string") return value;
  const token = value.pieces[0]?.token;
  const pieces = Number.isFinite(value.value)
    ? [{ text: repr(value) }]
    : typeof value.value === "number"
      ? value.pieces
      : jsonPieces(withPythonNumbers(value.value));
  return new Traced(
    value.value,
    pieces.map((piece) => ({ ...piece, token })),
  );
}

/** Python's `==`. */
function same(left: Value, right: Value | undefined): boolean {
  const [a, b] = [bare(left), bare(right)];
  if (right === undefined) return false;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => same(item, b[index]));
  if (isFields(a)) return isFields(b) && a.size === b.size && [...a].every(([key, item]) => same(item, b.get(key)));
  const numeric = [a, b].every((each) => typeof each === "number" || typeof each === "boolean");
  if (numeric && Math.abs(Number(a)) > Number.MAX_SAFE_INTEGER) return repr(left) === repr(right);
  return numeric ? Number(a) === Number(b) : a === b;
}

export const areEqual = (left: Value, right: Value): boolean =>
  same(left, right) || pythonText(left) === pythonText(right);

/** A number, a boolean, or text that reads as one. */
export function numberIn(value: Value): number | undefined {
  const inner = bare(value);
  if (typeof inner === "number" || typeof inner === "boolean") return Number(inner);
  return typeof inner === "string" && /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(inner.trim())
    ? Number(inner)
    : undefined;
}
