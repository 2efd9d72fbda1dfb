// What the form decides about its fields, apart from how it draws them.
import type { Input, InputGroup, Unsaved } from "#protocol";

/** The edit that a field's text stands for. Emptying a field that started empty takes the edit back. */
export function editFor({ preset, choices, takesOtherText }: Input, text: string): string | undefined {
  const takesEmpty = choices && !takesOtherText ? choices.includes("") : preset;
  return text !== "" || takesEmpty ? text : undefined;
}

const NONE: ReadonlySet<string> = new Set();

/** The fields that a refusal to save asks for, and that still have no value. */
export function wantedBy(unsaved: Unsaved | undefined, groups: readonly InputGroup[]): ReadonlySet<string> {
  const fields = unsaved?.fields;
  if (!fields) return NONE;
  const inputs = groups.flatMap((group) => group.inputs);
  return new Set(
    inputs.filter(({ name, state }) => state !== "given" && fields.includes(name)).map(({ name }) => name),
  );
}
