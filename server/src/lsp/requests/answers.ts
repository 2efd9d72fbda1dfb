// What the handlers of the extension's requests share.

import type { CancellationToken } from "vscode-languageserver/node";
import { type Change, type FileEdits, type FileInProject, isRefusal, type Project, type Refusal } from "#core";
import { Locator } from "../locator";
import type { Workspace } from "../workspace";

export type Handlers<R> = {
  [M in keyof R]: R[M] extends [infer Params, infer Answer]
    ? (params: Params, token: CancellationToken) => Answer | Promise<Answer>
    : never;
};

export const NOT_OURS: Refusal = { refusal: "This is not a tool file." };

export function inFile<T, U>(
  workspace: Workspace,
  uri: string,
  otherwise: U,
  answer: (file: FileInProject) => T,
): T | U {
  const file = workspace.inProject(uri);
  return file ? answer(file) : otherwise;
}

export const fileEdits = (workspace: Workspace, project: Project, change: Change | Refusal): FileEdits | Refusal =>
  isRefusal(change) ? change : { uri: new Locator(workspace, project).textOf(change.path).uri, edits: change.edits };
