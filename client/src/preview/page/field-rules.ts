// What the form decides about its fields, apart from how it draws them.
import type { Input, InputGroup } from "#protocol";

/** A field that had no value of its own goes back to having none once it is emptied. */
export function editFor({ preset, choices }: Input, text: string): string | undefined {
  const takesEmpty = choices ? choices.includes("") : preset;
  return text !== "" || takesEmpty ? text : undefined;
}

/** The fields that a refusal to save asks for, and that still have no value. */
export function wantedBy(refusal: string, groups: readonly InputGroup[]): Set<string> {
  const names = [...refusal.matchAll(/`([^`]+)`/g)].map(([, name]) => `${name}.`);
  const isNamed = ({ name, storedAs = name }: Input) => names.some((each) => each.startsWith(`${storedAs}.`));
  const inputs = groups.flatMap((group) => group.inputs);
  const named = inputs.filter(isNamed);
  // A refusal that names no field is about a guess, which any stand-in or missing reply may have caused.
  const isGuess = /assumed|are given/.test(refusal);
  const wanted =
    named.length > 0
      ? named.filter(({ state }) => state !== "given")
      : inputs.filter(({ state, origin }) => isGuess && (state === "stand-in" || origin === "assumed"));
  return new Set(wanted.map(({ name }) => name));
}
