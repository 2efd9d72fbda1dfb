// The values that a run starts with, as fields of the preview's form.
import { runTargetOf } from "../../catalog/dry-run";
import { entry } from "../../collections";
import { platformOf } from "../../dialects";
import type { Preset } from "../../dialects/preview";
import { ARGUMENTS } from "../../model/dialect";
import { readsOf } from "../../model/document";
import { childShape } from "../../model/shape";
import { bare, dig, fieldsOf, isFields, isList, type Value, valueIn } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Input, InputGroup } from "../../protocol/preview";
import { overrideValue } from "../../run/overrides";
import { sampleOf } from "../../run/samples";
import { type Editable, optionalArguments } from "./selection";
import { asOverride, givenPathOf, hasLines, typedText } from "./typed-text";

/** The steps that a run goes through. */
interface PathTaken {
  readonly steps: readonly { readonly path: string }[];
}

/** The names of the values that a run reads before it stores them. The values of other branches would only make the form long. */
export function* namesRead({ dialect, tool, steps }: Editable, run: PathTaken): Generator<string> {
  const stored = new Set<string>();
  for (const step of run.steps.flatMap(({ path }) => steps.get(path) ?? [])) {
    for (const { root, path } of readsOf(step)) {
      const name = [root, ...path.slice(0, 1)].join(".");
      const known = dialect.roots.get(root);
      const isWhole = known && !known.secret && (known.bare === true) === (path.length === 0);
      const isUndeclared = root === ARGUMENTS && tool.declared.get(root)?.complete;
      if (isWhole && !isUndeclared && !stored.has(name)) yield name;
    }
    for (const { root, key } of step.writes) stored.add(`${root}.${key}`);
  }
}

/** The names of the form's fields. Every value that the run is given has one, so no value affects the run unseen. */
function namesOf(editable: Editable, read: Iterable<string>, presets: ReadonlyMap<string, Preset>): string[] {
  const { dialect, tool, setup, edits } = editable;
  const names = new Set([
    ...[...(tool.declared.get(ARGUMENTS)?.names.keys() ?? [])].map((key) => `${ARGUMENTS}.${key}`),
    ...[...read].filter((name) => !presets.get(name)?.derived),
    ...[...presets.keys()].filter((name) => !name.includes(".")),
    // Sorted, so that typing does not reorder the fields.
    ...[
      ...edits.keys(),
      ...[...setup.given].flatMap(([root, value]) =>
        isFields(value) ? [...fieldsOf(value).keys()].map((key) => `${root}.${key}`) : root,
      ),
    ].sort(),
  ]);
  return [...names].filter((name) => dialect.given.fields.has(name.split(".", 1)[0] as string));
}

/** What the tool or its platform declares about a value. */
function declarationOf(name: string, { dialect, tool }: Editable, preset: Preset | undefined) {
  const [root = "", key] = givenPathOf(name, tool);
  const known = dialect.roots.get(root);
  if (key === undefined) {
    const shape = childShape(dialect.given, root);
    const choices =
      preset?.choices ?? (shape?.type === "string" ? shape.choices && [...shape.choices.keys()] : undefined);
    return { description: shape?.doc, choices };
  }
  const about = tool.declared.get(root)?.names.get(key)?.[0]?.about?.();
  const whole = root === ARGUMENTS ? tool.schema : undefined;
  const schema = whole?.child(key);
  const isBoolean = schema ? schema.is("boolean") : about?.type === "boolean";
  return {
    type:
      (!schema?.is("object", "array") && schema?.types.join(" or ")) ||
      about?.type ||
      (known?.text ? "string" : undefined),
    description: about?.description ?? known?.fixed?.get(key)?.doc,
    required: root === ARGUMENTS && !optionalArguments(tool, dialect).includes(name),
    choices: schema?.choices?.map((node) => valueIn(node)) ?? (isBoolean ? [true, false] : undefined),
    multiline: schema?.is("object", "array"),
  };
}

function inputFor(name: string, editable: Editable, inScenario: Value | undefined, preset?: Preset): Input {
  const { dialect, tool, setup, edits } = editable;
  const [root = "", ...path] = givenPathOf(name, tool);
  const { choices, multiline, ...declared } = declarationOf(name, editable, preset);
  const read = (text: string) => overrideValue(asOverride([name, text], dialect, tool), dialect, tool);
  const textOf = (value: Value) => typedText(value, read);

  const isLeftOut = setup.leftOut?.has(name);
  const takesSample = setup.standIns && root === ARGUMENTS && !isLeftOut;
  const sample = takesSample && tool.schema ? sampleOf(tool.schema, path) : undefined;
  const sources: [origin: string | undefined, value: Value | undefined][] = [
    [edits.has(name) ? "edited" : "scenario", dig(setup.given, [root, ...path])],
    ["example", sample],
    [preset?.fallback?.origin, preset?.fallback?.value],
  ];
  const [origin, value] = sources.find(([, each]) => each !== undefined) ?? [];
  const isStandIn = setup.standIns && !isLeftOut && !preset?.fallback;
  const isSetting = !dialect.roots.has(root);
  return {
    ...declared,
    name,
    label: path[0] ?? root,
    value: value === undefined ? "" : textOf(value),
    origin: origin ?? preset?.fallback?.origin ?? (isStandIn ? "stand-in" : "left out"),
    state: value !== undefined ? "given" : isStandIn ? "stand-in" : "absent",
    preset: !isSetting && [inScenario, sample, preset?.fallback?.value].some((each) => each !== undefined),
    omissible: !isSetting && !preset?.fallback,
    choices: choices?.map(textOf),
    multiline:
      multiline ||
      isFields(bare(inScenario)) ||
      isList(bare(inScenario)) ||
      hasLines(textOf(inScenario ?? "")) ||
      hasLines(edits.get(name) ?? ""),
  };
}

/** The form's groups before the replies, and after them. `read` has the names of the values that the run reads. */
export function givenGroups(file: FileInProject, editable: Editable, read: Iterable<string>) {
  const { dialect, tool, setup, unedited } = editable;
  const presets = platformOf(dialect).preview.presetsOf(runTargetOf(file, tool), setup.given);
  const byRoot = new Map<string, Input[]>();
  const settings: Input[] = [];
  for (const name of namesOf(editable, read, presets)) {
    const [root = "", ...path] = givenPathOf(name, tool);
    const input = inputFor(name, editable, dig(unedited.given, [root, ...path]), presets.get(name));
    (path.length > 0 ? entry(byRoot, root, () => []) : settings).push(input);
  }
  const values = [...byRoot].map(
    ([root, inputs]): InputGroup => ({ id: root, title: root === ARGUMENTS ? "Arguments" : root, inputs }),
  );
  const isFirst = ({ name }: Input) => presets.get(name)?.comesFirst === true;
  const inputs = settings.toSorted((a, b) => Number(isFirst(b)) - Number(isFirst(a)));
  const ofRun = { id: "settings", title: "The run", inputs };
  return inputs.some(isFirst) ? { before: [ofRun, ...values], after: [] } : { before: values, after: [ofRun] };
}
