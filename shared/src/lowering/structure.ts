// Findings on a value that does not have its shape.
import { entry } from "../collections";
import type { Problem, RuleInfo } from "../model/finding";
import { alternatives, blankValue, type ObjectShape, type Shape } from "../model/shape";
import { addMember } from "../syntax/insert";
import { field, headOf, type Member, membersOf, type Node } from "../syntax/node";
import { contentOf } from "../syntax/strings";
import { nearest } from "../text/spelling";
import { capitalised, didYouMean, join, listOf, sentences, tick } from "../text/words";
import type { ToolFormat } from "./format";
import { isSlipOf, respellings } from "./respellings";

export const unknownDocument: RuleInfo = {
  code: "unknown-document",
  severity: "error",
  explanation:
    "The file is neither a tool, a part of one, nor an agent. Its top-level fields say which it is. A tool of Vapi, Retell, ElevenLabs or OpenAI is named as such.",
};

export function unknownDocumentAt(root: Node, formats: readonly ToolFormat[], lookalike?: string): Problem {
  const known = join(
    formats.flatMap(({ label, marks }) => (marks.length > 0 ? `${label} (${listOf(marks, "or")})` : [])),
    "or",
  );
  if (lookalike) {
    return {
      span: headOf(root),
      message: `This looks like ${lookalike}, which tooldef does not check. Give the file another name, or rewrite it as ${known}.`,
    };
  }
  const marks = formats.flatMap((format) => format.marks);
  const misspelt = membersOf(root).find(({ key }) => nearest(key.value, marks).length > 0)?.key;
  const meant = misspelt ? nearest(misspelt.value, marks) : [];
  return {
    span: misspelt ?? headOf(root),
    message: sentences(`This has the fields of nothing that tooldef knows: ${known}.`, didYouMean(meant)),
    fixes: () => (misspelt ? respellings(contentOf(misspelt), meant) : []),
  };
}

export const unknownField: RuleInfo = {
  code: "unknown-field",
  severity: "error",
  autofix: true,
  explanation:
    "An object has a field that does not belong in it. At the top of a stored tool it is only a warning, since Talqing drops the field, unless it is a misspelling of a field that the tool needs, such as `operations`.",
};

const offered = (shape: ObjectShape) => [...shape.fields].filter(([, inner]) => !inner.hidden).map(([name]) => name);

/** Each unknown member of an object, with the absent fields that it may be a misspelling of. */
export function misspeltFields(node: Node, shape: ObjectShape): Map<Member, string[]> {
  const absent = offered(shape).filter((name) => !field(node, name));
  const unknown = membersOf(node).filter(({ key }) => !shape.fields.has(key.value));
  return new Map(unknown.map((member) => [member, nearest(member.key.value, absent)]));
}

const fieldOwners = new WeakMap<Shape, Map<string, Set<string>>>();

/** For each name of a field, the objects of a format that have it. */
function fieldOwnersIn(shape: Shape, found = new Map<string, Set<string>>(), seen = new Set<Shape>()) {
  for (const each of alternatives(shape)) {
    if (seen.has(each)) continue;
    seen.add(each);
    if (each.type === "array") fieldOwnersIn(each.items, found, seen);
    if (each.type !== "object" || each.userNamed) continue;
    for (const [name, inner] of each.fields) {
      if (!inner.hidden) entry(found, name, () => new Set()).add(each.label);
      fieldOwnersIn(inner, found, seen);
    }
  }
  return found;
}

export function unknownFieldIn(
  shape: ObjectShape,
  member: Member,
  misspelt: Map<Member, string[]>,
  format: Shape,
): Problem {
  const name = member.key.value;
  const meant = misspelt.get(member) ?? [];
  const owners = [...(entry(fieldOwners, format, () => fieldOwnersIn(format)).get(name) ?? [])].filter(
    (owner) => owner !== shape.label,
  );
  // A misspelt required field stands for the error that the field is missing, so it is never only a warning.
  const isRequired = meant.some((each) => shape.mandatory.includes(each));
  const warning = typeof shape.others === "object" && !isRequired ? shape.others.warning : undefined;
  const fields = offered(shape);
  const advice =
    didYouMean(meant) ||
    (owners.length > 0 &&
      `It belongs in ${join(owners.length > 4 ? [...owners.slice(0, 3), "others"] : owners, "or")}.`) ||
    (fields.length > 0 ? `It takes ${listOf(fields)}.` : "It takes none.");
  // If two misspellings of the same field were both fixed, the second would override the first.
  const isOnlyClaim = () =>
    misspelt.size <= 20 && [...misspelt].every(([other, names]) => other === member || !names.includes(meant[0] ?? ""));
  return {
    span: member.key,
    severity: warning ? "warning" : undefined,
    message: sentences(
      `${capitalised(shape.label)} has no ${shape.userNamed ? "" : "field "}${tick(name)}.`,
      advice,
      warning,
    ),
    fixes: () =>
      respellings(contentOf(member.key), meant, !shape.userNamed && isSlipOf(member.key, meant) && isOnlyClaim()),
  };
}

export const missingField: RuleInfo = {
  code: "missing-field",
  severity: "error",
  explanation:
    "An object lacks a field that it must have. The finding stands on the key that owns the object, or else on its opening brace.",
};

export function missingFieldIn(shape: ObjectShape, node: Node, name: string): Problem {
  const wanted = shape.fields.get(name) as Shape;
  const choices = wanted.type === "string" && wanted.choices ? `: ${listOf(wanted.choices.keys(), "or")}` : "";
  return {
    span: headOf(node),
    message: `${capitalised(shape.label)} needs ${tick(name)}${choices}.`,
    fixes: (text) => [{ title: `Add ${tick(name)}`, edits: addMember(text, node, name, blankValue(wanted)) }],
  };
}

export const invalidValue: RuleInfo = {
  code: "invalid-value",
  severity: "error",
  autofix: true,
  explanation:
    "A value has the wrong type, is not one of the choices, or is out of range. This also covers a name that breaks its pattern or is reserved, fields that exclude each other, and a URL that is not `http` or `https`.",
};
