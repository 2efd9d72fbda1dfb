import { createProject, lower } from "../../catalog/formats";
import { check } from "../../catalog/rules";
import { once } from "../../collections";
import { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol";
import type { Check, Source } from "./source";

declare const require: (name: string) => unknown;

const importer = once(() => require("./source") as typeof import("./source"));

/** It is handed to the importer's bundle, which would otherwise hold a second copy of every rule. */
export const checkAlone: Check = ({ name, text }) => {
  const [project, document] = [createProject("/"), lower(`/${name}`, text)];
  project.set(document);
  return check(new FileInProject(document, project));
};

/** The requests in a curl command, a request as text or an OpenAPI description. */
export const importSource = (text: string, platform?: string): Source | Refusal =>
  importer().readSource(text, platform, checkAlone);

export { snippetIn } from "../../text/snippets";
