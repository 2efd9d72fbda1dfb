import { applyEdits, counted, listOf, type Project } from "#core";
import { FileError } from "../../../host/files/files";
import { createText, replaceText } from "../../../host/files/write";
import type { Session } from "../session";

/** Adds the workspace's secrets to the settings. A secret that only the settings list is named, and stays. */
export function pullSecretNames({ job, report, talqing }: Session, project: Project, names: readonly string[]): void {
  const { settingsPath: path } = project;
  const file = job.shownPath(path);
  const listed = (project.document(path)?.names?.() ?? [])
    .filter(({ root }) => root === "secrets")
    .map(({ key }) => key);
  const lacking = listed.filter((name) => !names.includes(name));
  if (lacking.length > 0) report.say("note", file, `the workspace has no secret ${listOf(lacking, "or", Infinity)}.`);

  const fresh = names.filter((name) => !listed.includes(name) && !talqing.requests.holdsKey(name)).sort();
  if (fresh.length === 0 && project.settings.lists.has("secrets")) return;
  const change = project.addToSettings("secrets", fresh);
  if (!change) throw new FileError(path, "it is no JSON object with a list of `secrets`");
  const before = project.text(path);
  if (before === undefined) createText(path, applyEdits("", change.edits));
  else replaceText(path, before, applyEdits(before, change.edits));
  const added = fresh.length > 0 ? `${counted(fresh.length, "name")} to` : "the empty list";
  report.say("pulled", file, `added ${added} \`secrets\`.`);
}
