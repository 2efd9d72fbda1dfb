// Finds out what a text is, and which requests it offers.
import { snippetIn } from "../text/snippets";
import { openApiOffers } from "./openapi/operations";
import { type Offer, refuse } from "./request";
import { snippetOffers } from "./snippet/offers";

const UNKNOWN =
  "it is not a curl command, a request as text (such as `GET https://…`), or an OpenAPI or Swagger description in JSON or YAML";

/** `roots` are those of the tokens that the platform fills in itself. */
export function offersIn(source: string, roots: readonly string[]): Offer[] {
  const snippet = snippetIn(source);
  if (snippet) return snippetOffers(source, snippet.kind, roots);
  if (!source.trim()) refuse("it is empty");
  const offers = /\b(?:openapi|swagger)["']?\s*:/.test(source) ? openApiOffers(source) : undefined;
  if (offers?.length === 0) refuse("the description has no operations under `paths`");
  return offers ?? refuse(UNKNOWN);
}
