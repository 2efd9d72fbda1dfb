// Writes a type out: in a few words, or whole as TypeScript.
import { NOTHING, type Type, UNKNOWN } from "./type";

/** Only a schema's choices are shown. Other choices are just what some code holds today. */
const choicesOf = ({ basis, choices }: Type) =>
  basis === "schema" && choices?.length ? choices.map((choice) => JSON.stringify(choice)).join(" | ") : undefined;

/** `string ("s" | "l")`, `array`, or nothing if it is not known. */
export function briefly(type: Type): string | undefined {
  const [kinds, choices] = [type.kinds.join(" | "), choicesOf(type)];
  return choices && kinds ? `${kinds} (${choices})` : choices || kinds || undefined;
}

export const memberText = (name: string, type: string, doc?: string, optional = false): string =>
  `${doc ? `/** ${doc.replaceAll("*/", "*\\/")} */ ` : ""}${JSON.stringify(name)}${optional ? "?" : ""}: ${type};`;

export const blockText = (members: readonly string[]): string =>
  members.length > 0 ? `{\n${members.map((member) => `  ${member.replaceAll("\n", "\n  ")}\n`).join("")}}` : "{}";

/** Lets code read fields that are not listed. */
export const ANY_OTHER = "[key: string]: any;";

const SCALARS = new Map([
  ["string", "string"],
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "boolean"],
]);

/** A schema may refer to itself, and a reply may be huge. */
const LIMITS = {
  compiler: { depth: 6, fields: 500, total: 5000 },
  reader: { depth: 4, fields: 12, total: 30 },
};

/** For a `reader` the text is short. For a `compiler` it has descriptions, and allows fields that are not known. */
export function typeScriptOf(whole: Type, audience: keyof typeof LIMITS): string {
  const limits = LIMITS[audience];
  let left = limits.total;

  function objectText(type: Type, depth: number): string {
    const names = [...new Set(type.fields())];
    const shown = depth < limits.depth ? names.slice(0, Math.min(left, limits.fields)) : [];
    left -= shown.length;
    const members = shown.map((name) => {
      const inner = type.at(name) ?? UNKNOWN;
      const doc = audience === "compiler" ? inner.description : undefined;
      return memberText(name, text(inner, depth + 1), doc, type.isOptional?.(name));
    });
    const isCut = shown.length < names.length;
    if (audience === "reader")
      return blockText(isCut ? [...members, `// ${names.length - shown.length} more`] : members);
    const isOpen = isCut || type.basis === "sample" || type.at("") !== undefined;
    return blockText(isOpen ? [...members, ANY_OTHER] : members);
  }

  function text(type: Type, depth: number): string {
    if (type === NOTHING || depth > limits.depth) return "any";
    const spelt = type.kinds.map((kind) => {
      if (kind === "array") return `Array<${text(type.at("0") ?? UNKNOWN, depth + 1)}>`;
      return kind === "object" ? objectText(type, depth) : (SCALARS.get(kind) ?? "any");
    });
    return choicesOf(type) ?? ([...new Set(spelt)].join(" | ") || "any");
  }

  return text(whole, 0);
}
