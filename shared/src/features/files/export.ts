import { lower } from "../../catalog/formats";
import type { Document } from "../../model/document";
import { applyEdits } from "../../syntax/edits";
import { remove } from "../../syntax/insert";
import { formatText, withoutExtensions } from "../../syntax/layout";
import { field } from "../../syntax/node";
import { isBroken, parse, remarksOf } from "../../syntax/parse";

/** The strict JSON that a platform takes. It edits the text, so every literal and the order of keys stay as written. */
export function exportText(document: Document): string | undefined {
  // Whatever level the settings give their findings, these are not JSON.
  if (isBroken(document.syntax) || remarksOf(document.syntax, "unquoted-token").length > 0) return undefined;
  const { syntax, tools } = lower(document.path, withoutExtensions(document.syntax));
  const holders = new Set([syntax.root, ...tools.map(({ node }) => node)]);
  const text = applyEdits(syntax.text, [...holders].flatMap((node) => field(node, "$schema") ?? []).map(remove)).trim();
  return applyEdits(text, formatText(parse(text), { insertSpaces: true, tabSize: 2 })).replace(/\r\n?/g, "\n");
}
