import { silencing } from "../../analysis/suppression";
import { check } from "../../catalog/rules";
import { SETTINGS_FILE } from "../../model/file-names";
import type { Finding, Fix } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import type { Span } from "../../syntax/node";
import { counted, tick } from "../../text/words";
import { KeyFinder } from "../navigation/keys";

/** A selection of the whole file must not ask for thousands of fixes. */
const MAX_FIXED_AT_ONCE = 50;

/**
 * Whether the platform refuses a file with this finding, whatever level the settings give it. Silencing such a finding
 * would only delay the error.
 */
function isRefusedAnyway({ document, project, settings }: FileInProject, { rule, severity }: Finding): boolean {
  const usual = settings.levelsFor(document.path).has(rule.code) ? rule.severity : severity;
  return usual === "error" && project.formats.of(document.path, document.syntax).refusal !== undefined;
}

/** The fixes of the findings that a span touches, and then the ways to silence them. */
export function quickFixes(
  file: FileInProject,
  { start, end }: Span,
  findings: readonly Finding[] = check(file),
): { finding: Finding; fix: Fix }[] {
  const touched = findings.filter(({ span }) => span.start <= end && start <= span.end).slice(0, MAX_FIXED_AT_ONCE);
  const { text } = file.document.syntax;
  const all = (fixesOf: (finding: Finding) => readonly Fix[]) =>
    touched.flatMap((finding) => fixesOf(finding).map((fix) => ({ finding, fix })));
  return [
    ...all((finding) => finding.fixes?.(text) ?? []),
    ...all((finding) => (isRefusedAnyway(file, finding) ? [] : silencing(file, finding))),
  ];
}

/** Actions that belong to no finding: listing secrets in the settings, since none is checked until some are listed. */
export function assists(file: FileInProject, { start }: Span): Fix[] {
  const finder = new KeyFinder(file);
  const found = finder.at(start);
  if (!found?.read || !found.root.secret || !found.root.listed) return [];
  const { root, key } = found;
  // Where no secret may stand, listing it would leave the error.
  if (file.settings.lists.has(root.name) || !found.read.template.place.roots.includes(root.name)) return [];
  const listing = (what: string, keys: string[]): Fix[] => {
    const change = file.addToSettings(root.name, keys);
    return change ? [{ title: `List ${what} under ${tick(root.name)} in ${SETTINGS_FILE}`, ...change }] : [];
  };
  const reads = finder.occurrences(found, { anyKey: true }).filter(({ role }) => role === "read");
  const used = [...new Set(reads.map((each) => each.key))].sort();
  // Listing only one secret would make every other a warning, so listing all of them is offered first.
  return [
    ...(used.length > 1 ? listing(`the ${counted(used.length, root.noun)} in use`, used) : []),
    ...listing(tick(key), [key]),
  ];
}
