// What becomes of a value in each part of a Shukai request.
import type { Treatment } from "../../model/dialect";
import type { Read } from "../../model/document";
import { asText } from "../../model/print";

/** Assumed: percent-encoding is that of `encodeURIComponent`, and a `query` value gets it once, as a whole. */
export const QUERY_ENCODING = "percent";

export const isBearerHeader = ({ template: { node, place } }: Read): boolean =>
  place.part === "header" && node.value === "Bearer {{user}}";

export function treatment(read: Read): Treatment {
  const { root } = read;
  const { part } = read.template.place;
  const encodedInUrl = root !== "secret" && root !== "user";
  return {
    // Assumed: every value is text, even alone in its string.
    keepsType: false,
    spell: asText,
    encoding: part === "query" || (part === "url" && encodedInUrl) ? QUERY_ENCODING : "none",
    stripsControls: root === "handoff",
    // Assumed: a placeholder with no value stays as it is, like an unknown one.
    missing: root !== "user" ? "literal" : isBearerHeader(read) ? "dropped" : "empty",
    assumed: { encoding: part === "query", missing: root !== "user" },
    note: part === "query" ? "Shukai fills it in raw." : undefined,
  };
}
