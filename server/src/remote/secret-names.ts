import { applyEdits, counted, listOf, type Project } from "#core";
import { shownPath } from "../cli/terminal";
import { FileError } from "../host/files/files";
import { createText, replaceText } from "../host/files/write";
import type { SyncReport } from "./report";

/** Adds the workspace's secrets to the settings. One that only the settings have is named, and stays. */
export function pullSecretNames(project: Project, names: readonly string[], report: SyncReport): void {
  const { settingsPath: path } = project;
  const file = shownPath(path);
  const listed = (project.document(path)?.names ?? []).filter(({ root }) => root === "secrets").map(({ key }) => key);
  const lacking = listed.filter((name) => !names.includes(name));
  if (lacking.length > 0) report.note(`${file}: the workspace has no secret ${listOf(lacking, "or", Infinity)}.`);

  const fresh = names.filter((name) => !listed.includes(name) && !report.holdsKey(name)).sort();
  if (fresh.length === 0 && project.settings.lists.has("secrets")) return;
  const change = project.addToSettings("secrets", fresh);
  if (!change) throw new FileError(path, "it is no JSON object with a list of `secrets`");
  const before = project.text(path);
  if (before === undefined) createText(path, applyEdits("", change.edits));
  else replaceText(path, before, applyEdits(before, change.edits));
  report.did(
    `${file}: ${fresh.length > 0 ? `added ${counted(fresh.length, "name")} to` : "added the empty list"} \`secrets\`.`,
  );
}
