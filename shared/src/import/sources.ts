// Finds out what a text is, and which requests it has.
import { snippetIn } from "../text/snippets";
import { openApiRequests } from "./openapi/operations";
import { refuse, type SourceRequest } from "./request";
import { snippetRequests } from "./snippet/requests";

const UNKNOWN =
  "it is not a curl command, a request as text (such as `GET https://…`), or an OpenAPI or Swagger description in JSON or YAML";

/** `roots` are the first words of the tokens that the platform fills in itself. */
export function requestsIn(source: string, roots: readonly string[]): SourceRequest[] {
  const snippet = snippetIn(source);
  if (snippet) return snippetRequests(source, snippet.kind, roots);
  if (!source.trim()) refuse("it is empty");
  const requests = /\b(?:openapi|swagger)["']?\s*:/.test(source) ? openApiRequests(source) : undefined;
  if (requests?.length === 0) refuse("the description has no operations under `paths`");
  return requests ?? refuse(UNKNOWN);
}
