import { literalPlace } from "../../../lowering/http";
import { anyValue, choice, string } from "../../../model/shape";
import { code } from "../../../text/markdown";
import { valuePlace } from "../tokens/places";
import { STORES } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Stores a value. It returns nothing to the model.",
  shape: {
    key: string("The key to store it under.", { required: true, place: literalPlace("a variable's `key`") }),
    value: anyValue("Any JSON.", { required: true, place: valuePlace("a stored value") }),
    store: choice("Where it is kept.", STORES, { required: true }),
  },
  sample: { key: "«name»", value: "«value»", store: "«tooldata»" },
  lower({ key: node, value, store }, { continuesOnError: optional }) {
    const key = node?.value.trim();
    if (!store || !node || !key || key.includes("{{")) return { writesAnything: true };
    const about = () => ({
      origin: `Set by \`set_variable\`${value?.value === undefined ? "" : ` to ${code(String(value.value))}`}`,
    });
    const start = node.value.indexOf(key);
    return { writes: [{ root: store.value, key, role: "write", node, start, about, value, optional }] };
  },
  summary: ({ config: { store, key } }) => `${store?.value ?? ""}.${key?.value ?? ""}`,
  caption: ({ summary }) => ({ icon: "store", title: `Store ${summary()}` }),
  // The runner stores the result under each of the step's writes.
  run: ({ values }) => values.get("value") ?? null,
});
