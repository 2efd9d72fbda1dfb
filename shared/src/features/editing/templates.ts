// What a new file can start from.
import { TOOL_FORMATS } from "../../dialects";
import type { Template } from "../../protocol/files";
import { snippetText } from "./complete-structure";
import { snippetOf, withoutBlanks } from "./completion";

/** With a `name`, the tool or agent of each template is called that. */
export const templates = (name?: string): Template[] =>
  TOOL_FORMATS.map(({ kind, snippet }) => {
    const value = snippet.value as { name: string };
    return {
      label: snippet.label,
      doc: snippet.doc,
      ending: `.${kind}.json`,
      name: name ?? withoutBlanks(value.name),
      snippet: snippetOf(snippetText({ ...snippet, value: { ...value, name: name ?? value.name } })),
    };
  });
