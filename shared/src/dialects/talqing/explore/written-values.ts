// The values that operations have written during the search, and whether those can be all that they ever write.
import { entry } from "../../../collections";
import { inputsOf, type Outcome, stepsOf } from "../../../explore/outcome";
import { readsOf, type Step, type Tool } from "../../../model/document";
import { asText, jsonText } from "../../../model/print";
import { standsAlone } from "../../../model/spans";
import { bare, type Value } from "../../../model/value";
import { isKind } from "../operations";
import { usesOf } from "./reads";

/** Whether code can have chosen a value by itself. A text that is among the run's inputs may only have been passed on. */
function isChosen(value: Value, outcome: Outcome): boolean {
  const inner = bare(value);
  if (typeof inner !== "string") return inner === null || typeof inner === "boolean";
  return !inputsOf(outcome).toLowerCase().includes(JSON.stringify(inner).toLowerCase());
}

/** Signs that code makes new text out of its values. */
const BUILDS_TEXT = /\$\{|\+\s*[\w(]|[\w)\]]\s*\+|\.(?:to\w+|slice|split|replace\w*|substr\w*|keys|entries)\(|\bIntl\b/;

interface Written {
  readonly key: string;
  readonly value: Value;
  readonly isChosen: boolean;
}

export class WrittenValues {
  private readonly byStep = new Map<Step, Map<string, Written>>();

  record(outcome: Outcome): void {
    for (const { step, record } of stepsOf(outcome)) {
      for (const { key, value } of record.published ?? []) {
        const values = entry(this.byStep, step, () => new Map());
        entry(values, `${key} ${jsonText(value)}`, () => ({ key, value, isChosen: isChosen(value, outcome) }));
      }
    }
  }

  private of(step: Step, key: string): Written[] {
    return [...(this.byStep.get(step)?.values() ?? [])].filter((each) => each.key === key);
  }

  /** What a step has written to a key. Code with inputs that gave one boolean may give the other too. */
  valuesOf(step: Step, key: string): Value[] {
    const isLiteral = readsOf(step).length === 0 && !step.readsAll?.length;
    return this.of(step, key).flatMap(({ value }) =>
      typeof bare(value) === "boolean" && !isLiteral ? [true, false] : [value],
    );
  }

  /** Whether a step makes what it writes to a key by itself, and cannot make one of the `wanted` values on any input. */
  cannotWrite(step: Step, tool: Tool, key: string, wanted: readonly Value[]): boolean {
    const written = this.of(step, key);
    if (written.length === 0) return false;
    const [read, another] = readsOf(step).filter(({ root }) => root !== "secrets");
    if (isKind(step, "set_variable")) {
      if (!read) return true;
      const [source = ""] = read.path;
      if (another || read.root !== "tooldata" || !standsAlone(read)) return false;
      const writesSource = ({ writes }: Step) => writes.some((each) => each.root === read.root && each.key === source);
      return usesOf(tool)
        .steps.filter(writesSource)
        .every((each) => each.code && this.cannotWrite(each, tool, source, wanted));
    }
    const source = step.code?.node.value;
    if (source === undefined) return false;
    if (!read && !step.readsAll?.length && !/\b(?:fetch|Date|random)\b/.test(source)) return true;

    // Code with inputs may have paths that no run took. If it only picks among words, it cannot write one that it lacks.
    const spells = (value: Value) => [..."\"'`"].some((quote) => source.includes(quote + asText(value) + quote));
    const isWord = (value: Value) => typeof value === "string" && /\p{L}/u.test(value);
    const isPicked = ({ value, isChosen }: Written) =>
      isChosen && (typeof bare(value) !== "string" || spells(value) || !BUILDS_TEXT.test(source));
    return wanted.length > 0 && wanted.every((value) => isWord(value) && !spells(value)) && written.every(isPicked);
  }
}
