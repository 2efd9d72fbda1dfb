import { asText, jsonPieces, jsonText, piecesOf } from "../../../model/print";
import { anyValue, choice } from "../../../model/shape";
import { standsAlone } from "../../../model/spans";
import { bare, valueIn } from "../../../model/value";
import { holdsStandIn } from "../../../run/pieces";
import { isString, type Node } from "../../../syntax/node";
import { holds } from "../runtime/compare";
import { valuePlace } from "../tokens/places";
import { defineKind } from "./kind";

const ORDER_HINT = "Talqing has only strict comparisons: use the opposite one, and swap `then` and `else`.";

const COMPARISONS = { eq: "is", neq: "is not", gt: "is greater than", lt: "is less than", in: "is one of" };

/** A lone token by its name, and anything else as JSON, since the quotes matter in a comparison. */
function operand(node: Node | undefined): string {
  const name = isString(node) ? /^\{\{\s*([\w.]+)\s*\}\}$/.exec(node.value.trim())?.[1] : undefined;
  if (node?.type === "array") return node.children.map(operand).join(", ");
  return name ?? (node ? jsonText(valueIn(node)) : "nothing");
}

export const kind = defineKind({
  doc: "Goes on with `then` or with `else`. The branches never rejoin, so nothing may follow it.",
  isTerminal: true,
  shape: {
    left: anyValue("The value to test.", { required: true, place: valuePlace("a comparison") }),
    op: choice(
      "How `left` is tested.",
      {
        eq: 'The two are equal, or their Python text forms are: `3` equals `"3"`, and `true` equals `"True"` but never `"true"`.',
        neq: "The opposite of `eq`.",
        gt: "`left` is the greater number. Anything that does not read as a number fails the operation.",
        lt: "`left` is the smaller number. Anything that does not read as a number fails the operation.",
        exists: '`left` is none of `null`, `""`, `[]` and `{}`.',
        in: "`left`, as text, is among the choices in `right`: an array, or comma-separated text.",
      },
      {
        required: true,
        falseFriends: new Map([
          ...["gte", "ge", "geq", "lte", "le", "leq"].map((word) => [word, ORDER_HINT] as const),
          ["nin", "Use `in`, and swap `then` and `else`."],
        ]),
      },
    ),
    right: anyValue("What `left` is compared with.", { place: valuePlace("a comparison") }),
  },
  sample: { left: "«value»", op: "«exists»" },
  // biome-ignore lint/suspicious/noThenProperty: the platform's name for the field
  branches: { then: "What runs when the test holds.", else: "What runs when it does not." },
  lower({ left, op }, { templates }) {
    const read = op?.value === "exists" ? templates.find(({ node }) => node === left)?.reads[0] : undefined;
    return { tests: read && standsAlone(read) ? read : undefined };
  },
  summary: ({ config: { left, op, right } }) =>
    [left, op, right].flatMap((node) => (node?.type === "array" ? "[…]" : (node?.value ?? []))).join(" "),
  caption({ config: { left, op, right } }) {
    const test = op?.value === "exists" ? "has a value" : `${op ? COMPARISONS[op.value] : "…"} ${operand(right)}`;
    return { icon: "fork", title: `If ${operand(left)} ${test}` };
  },
  // In a comparison, the quotes matter.
  row: (name, value) => (name === "op" ? piecesOf(value) : jsonPieces(value)),
  run({ values, record, state }) {
    const [left, right] = [values.get("left") ?? null, values.get("right") ?? null];
    const op = asText(values.get("op") ?? null);
    // A list or an object exists whatever it holds.
    const isGuess =
      op === "exists" ? typeof bare(left) === "string" && holdsStandIn(left) : [left, right].some(holdsStandIn);
    if (!isGuess) record.branch = holds(left, op, right) ? "then" : "else";
    else {
      record.branch = state.recorder.world.guessBranch?.(record.path) ?? "then";
      Object.assign(record, { assumed: true, assumption: `step ${record.path} takes \`${record.branch}\`` });
    }
    return undefined;
  },
});
