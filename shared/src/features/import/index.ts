import type { Refusal } from "../../protocol";
import type { Source } from "./source";

declare const require: (name: string) => unknown;

/** The requests in a curl command, a request as text or an OpenAPI description. The importer is loaded on first use. */
export const importSource = (text: string, platform?: string): Source | Refusal =>
  (require("./source") as typeof import("./source")).readSource(text, platform);

export { snippetIn } from "../../text/snippets";
