// What the form decides about its fields, apart from how it draws them.
import type { Input, InputGroup, Unsaved } from "#protocol";

/** A field that had no value of its own goes back to having none once it is emptied. */
export function editFor({ preset, choices }: Input, text: string): string | undefined {
  const takesEmpty = choices ? choices.includes("") : preset;
  return text !== "" || takesEmpty ? text : undefined;
}

/** The fields that a refusal to save asks for, and that still have no value. */
export function wantedBy({ refusal, isGuess }: Unsaved, groups: readonly InputGroup[]): Set<string> {
  const names = [...refusal.matchAll(/`([^`]+)`/g)].map(([, name]) => `${name}.`);
  const isNamed = ({ name, storedAs = name }: Input) => names.some((each) => each.startsWith(`${storedAs}.`));
  const inputs = groups.flatMap((group) => group.inputs);
  const named = inputs.filter(isNamed);
  // Where it names no field, any stand-in or missing reply may have caused a guess.
  const wanted =
    named.length > 0
      ? named.filter(({ state }) => state !== "given")
      : inputs.filter(({ state, origin }) => isGuess && (state === "stand-in" || origin === "assumed"));
  return new Set(wanted.map(({ name }) => name));
}
