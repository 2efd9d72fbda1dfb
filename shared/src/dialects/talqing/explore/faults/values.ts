// Faults that the values of a run show: a secret that gets out, and a comparison that cannot work.
import { isMissing, nameOfRead } from "../../../../explore/gaps";
import type { Fault, Outcome } from "../../../../explore/outcome";
import { type Read, readsOf } from "../../../../model/document";
import { jsonPieces, jsonText } from "../../../../model/print";
import { readSpan, standsAlone } from "../../../../model/spans";
import { bare, isList, listIn, type Piece, textAt, type Value, valueIn } from "../../../../model/value";
import { spanOf } from "../../../../syntax/node";
import { tick } from "../../../../text/words";
import { writesOf } from "../../call";
import { isKind, type KindName, kindNamed } from "../../operations";
import { codeSpan, type JudgedStep } from "./step";

const secretsIn = (pieces: readonly Piece[]) => pieces.flatMap(({ secret }) => secret ?? []);

/** Where a run's values go that a secret must not, each with the words for it. */
function outletsOf({ run }: Outcome): [Value, string][] {
  const outlet = (kind: KindName | undefined) =>
    kind === "frontend_rpc"
      ? "is sent to the front end"
      : kind === "say"
        ? "is spoken to the person"
        : "is shown to the model";
  return [
    ...writesOf(run).map(([key, value]): [Value, string] => [
      value,
      `is stored in ${tick(`userdata.${key}`)}, which is saved onto the contact`,
    ]),
    ...run.effects.map((effect): [Value, string] => [effect, outlet(kindNamed(textAt(effect, "kind")))]),
    [isList(run.model) ? run.model : null, "is shown to the model, in the code's result"],
  ];
}

/** Only code can pass a secret on, so the finding stands on the code that returns it. */
export function exposedSecrets(
  { step, record, index }: JudgedStep,
  outcome: Outcome,
  earlier: readonly JudgedStep[],
): Fault[] {
  const returnedBy = ({ result = null }: typeof record) => secretsIn(jsonPieces(result));
  const names = returnedBy(record).filter((name) => !earlier.some((each) => returnedBy(each.record).includes(name)));
  for (const name of names) {
    const [, where] = outletsOf(outcome).find(([value]) => secretsIn(jsonPieces(value)).includes(name)) ?? [];
    if (!where) continue;
    const read = readsOf(step).find(({ root, path }) => root === "secrets" && path[0] === name);
    const advice = where.endsWith("result")
      ? "Make the operation `silent`, or keep the secret out of its result."
      : "Keep the secret out of that value.";
    const span = read ? readSpan(read) : codeSpan(step);
    return [
      {
        code: "secret-exposed",
        span,
        what: `the secret ${tick(name)} ${where}`,
        advice,
        index,
        spoils: where.includes("userdata"),
      },
    ];
  }
  return [];
}

const isNo = (value: unknown) => value === false || (typeof value === "string" && /^(?:no|false)$/i.test(value));

export function badComparisons({ step, record, index }: JudgedStep): Fault[] {
  if (!isKind(step, "if") || record.assumed || record.values.size !== 1) return [];
  const [[read, value]] = [...record.values] as [[Read, Value | undefined]];
  const { left, op, right } = step.config;
  const literal = read.template.node === left ? right : left;
  if (!standsAlone(read) || !left || ![left, right].includes(read.template.node as typeof left)) return [];
  const name = tick(nameOfRead(read));
  const fault = (node: typeof left, what: string, advice: string): Fault[] => [
    { code: "bad-comparison", span: spanOf(node), what, advice, index },
  ];

  if (op?.value === "exists") {
    const isStored = read.root === "userdata" || read.root === "tooldata";
    const shown = tick(jsonText(value ?? null));
    return isStored && isNo(bare(value))
      ? fault(left, `${name} is ${shown}, which exists, so this takes \`then\``, "Compare it with `eq` instead.")
      : [];
  }
  if (!literal || !["eq", "neq", "in"].includes(op?.value ?? "")) return [];
  const wanted = valueIn(literal);
  if (op?.value !== "in" && wanted === "" && isMissing(value))
    return fault(literal, `${name} is missing, which is not equal to \`""\``, "Test it with `exists` instead.");
  const texts = listIn(wanted) ?? [wanted];
  if (typeof bare(value) !== "boolean" || !texts.some((each) => each === "true" || each === "false")) return [];
  // A list may name each spelling on purpose.
  if (texts.some((each) => typeof each === "boolean" || each === "True" || each === "False")) return [];
  const word = texts.find((each) => each === "true" || each === "false");
  return fault(
    literal,
    `${name} is a boolean, which never equals the text ${tick(`"${word}"`)}`,
    `Write ${tick(`${word}`)} without quotes.`,
  );
}
