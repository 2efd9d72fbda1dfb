import { CancellationTokenSource } from "vscode-languageserver/node";
import { type PreviewRequests, preview, previewAsCurl } from "#core";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { inFile, NOT_OURS } from "./answers";

export function previewRequests({ workspace, runs }: Session): Handlers<PreviewRequests> {
  let latest: CancellationTokenSource | undefined;
  return {
    // There is one panel, so a new preview takes the place of one that is still running.
    async "tooldef/preview"(params, token) {
      latest?.cancel();
      const own = new CancellationTokenSource();
      latest = own;
      token.onCancellationRequested(() => own.cancel());
      try {
        return await runs.perform(own.token, (host) =>
          inFile(workspace, params.uri, NOT_OURS, (inProject) => {
            const file = workspace.file(params.uri);
            return preview(inProject, params, host, file?.findings);
          }),
        );
      } catch (error) {
        if (latest === own) throw error;
        return { refusal: "A newer preview took the place of this one." };
      }
    },
    "tooldef/curl": (params, token) =>
      runs.perform(token, (host) =>
        inFile(workspace, params.uri, NOT_OURS, (inProject) => previewAsCurl(inProject, params, params.path, host)),
      ),
  };
}
