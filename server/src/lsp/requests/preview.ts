import { CancellationTokenSource } from "vscode-languageserver/node";
import {
  type Document,
  type FileInProject,
  type Host,
  isRefusal,
  loadTranscript,
  type PreviewChoice,
  type PreviewRequests,
  preview,
  showsCall,
  spanOf,
} from "#core";
import { Job } from "../../service/job";
import { cancellable } from "../jobs";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { Handlers } from "./answers";

export function previewRequests({ workspace }: Session): Handlers<PreviewRequests> {
  let latest: CancellationTokenSource | undefined;
  /** The last preview that was made, which is the one that the panel shows. */
  let shown: { readonly uri: string; curlOf(step: string): string } | undefined;
  /** The tree of a preview that has ended. The next preview of that file parses only what has changed since. */
  let spare: Document | undefined;

  async function previewOf(uri: string, file: FileInProject, choice: PreviewChoice, host: Host) {
    if (showsCall(file.document, choice)) {
      const locator = new Locator(workspace, file.project);
      return (await loadTranscript()).transcriptOf(file, choice, host, (location) => locator.location(location));
    }
    if (choice.isBrief) return preview(file, choice, host);
    // The open file has been checked already. A span that is a node of its tree would move with the next edit.
    const findings = workspace.file(uri)?.findings.map((each) => ({ ...each, span: spanOf(each.span) }));
    return preview(file, choice, host, findings);
  }

  async function answer(uri: string, choice: PreviewChoice, host: Host) {
    const live = workspace.inProject(uri);
    if (!live) return { refusal: "The file has been deleted, or is not a tool file." };
    const file = live.snapshot(spare?.path === live.document.path ? spare : undefined);
    spare = undefined;
    try {
      const made = await previewOf(uri, file, choice, host);
      host.signal?.throwIfAborted();
      if (isRefusal(made)) return made;
      const { curlOf, ...data } = made;
      shown = { uri, curlOf };
      return data;
    } finally {
      spare = file.document;
    }
  }

  return {
    // There is one panel, so a new preview takes the place of one that is still running.
    async "tooldef/preview"(params, token) {
      latest?.cancel();
      const own = new CancellationTokenSource();
      latest = own;
      token.onCancellationRequested(() => own.cancel());
      try {
        return await cancellable(own.token, (caller) => answer(params.uri, params, new Job(caller).host));
      } catch (error) {
        if (latest === own) throw error;
        return { refusal: "A newer preview took the place of this one." };
      }
    },
    "tooldef/curl"({ uri, step }) {
      if (shown?.uri !== uri) return { refusal: "The panel shows an old run. Preview the tool again." };
      return shown.curlOf(step) || { refusal: "A shell command cannot send this request." };
    },
  };
}
