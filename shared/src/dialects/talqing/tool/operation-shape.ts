// The fields of an operation, around its `config`.
import { literalPlace } from "../../../lowering/http";
import {
  arrayOf,
  boolean,
  choice,
  type ObjectShape,
  object,
  type Shape,
  string,
  type TaggedShape,
  unit,
} from "../../../model/shape";
import { KINDS } from "../operations";
import { STORES } from "../operations/fields";
import type { Kind } from "../operations/kind";
import { IDENTIFIER } from "../tokens/roots";

const required = true;
const nullable = true;

const IN_PUBLISH = literalPlace("`publish_fields`");

export const PUBLISH_FIELD = object(
  "an entry of `publish_fields`",
  {
    path: string(
      "Where the value is in the result, with dots. Digits index an array. If it is not there, the operation fails.",
      { required, place: IN_PUBLISH },
    ),
    key: string("The key to store it under. Left out, it is the end of `path`.", {
      nullable,
      // White space around it is trimmed at save.
      pattern: { ...IDENTIFIER, regex: new RegExp(`^\\s*${IDENTIFIER.regex.source.slice(1, -1)}\\s*$`) },
      place: IN_PUBLISH,
    }),
    store: choice("Where it is kept.", STORES, { required, place: IN_PUBLISH }),
  },
  {
    snippet: {
      label: "publish",
      doc: "Keeps a value of the result.",
      value: { path: "«order.status»", store: "«tooldata»" },
    },
  },
);

const RESULT_FIELDS = {
  publish_fields: arrayOf(PUBLISH_FIELD, "Values of the result to keep, for later tokens to read."),
  silent: boolean("Keeps the result from the model."),
  background_execution: boolean(
    "Goes on without waiting for the result. It can then publish nothing, and its failure stops nothing.",
  ),
};

const KIND = choice("What the operation does.", Object.fromEntries([...KINDS].map(([name, { doc }]) => [name, doc])), {
  required,
  distinct: true,
});

export const OPERATION: TaggedShape = {
  type: "tagged",
  name: "operation",
  tag: "kind",
  variants: new Map(),
  untagged: object("an operation", { kind: KIND }, { others: "ignored" }),
};

export const operationList = (doc: string, options: { required?: boolean; nullable?: boolean }): Shape =>
  arrayOf(unit(OPERATION), doc, options);

function variant(name: string, kind: Kind): ObjectShape {
  const { doc, shape: config, sample, hasResult } = kind;
  const branches = Object.fromEntries(
    Object.entries(kind.branches ?? {}).map(([branch, about]) => [branch, operationList(about, { nullable })]),
  );
  const fields = {
    kind: KIND,
    config: object(`the \`config\` of \`${name}\``, config, {
      doc: `The settings of this \`${name}\`.`,
      required: sample !== undefined,
    }),
    ...(hasResult && RESULT_FIELDS),
    ...branches,
    on_error: choice(
      "What happens if it fails.",
      { abort: "The run stops, and has failed.", continue: "The run goes on." },
      { default: "abort" },
    ),
  };
  const value = {
    kind: name,
    config: sample,
    ...Object.fromEntries(Object.keys(branches).map((branch) => [branch, []])),
  };
  return object(`${/^(?:[aei]|http)/.test(name) ? "an" : "a"} \`${name}\` operation`, fields, {
    snippet: { label: name, doc, value },
  });
}

// Filled in last, since an `if` holds operations itself.
for (const [name, kind] of KINDS) OPERATION.variants.set(name, variant(name, kind));
