import { dirname } from "node:path";
import { mapOf, mermaidOf, type Project } from "#core";
import { isFile, isFolder } from "../host/files/files";
import { defineJob, JobError } from "./job";
import { Targets } from "./targets";

export const projectMap = defineJob((_, { project }: { readonly project: Project }) => mapOf(project));

/** The map of the project that governs a file or folder, as Mermaid. */
export const mermaidMap = defineJob((job, { path }: { readonly path: string }): string => {
  const absolute = job.absolute(path);
  if (!isFile(absolute) && !isFolder(absolute)) throw new JobError(`there is no file or folder ${path}.`);
  const folder = isFolder(absolute) ? absolute : dirname(absolute);
  const project = new Targets(job, [folder]).projectAt(folder);
  const paths = project.paths().sort();
  for (const [each, reason] of project.unreadable) job.note(`${job.shownPath(each)} is not on the map: ${reason}.`);
  for (const each of paths.filter((member) => project.summary(member)?.isBroken))
    job.note(`${job.shownPath(each)} has a syntax error, so the map may lack some of it.`);

  const located = mapOf(project);
  if (!located)
    throw new JobError(
      `there is nothing to map: the project in ${job.shownPath(project.folder)} has no tool and no agent.`,
    );
  // Credentials go before the names are escaped, after which they could not be recognised.
  return mermaidOf(job.secrets.clean(located.map));
});
