import { CancellationTokenSource } from "vscode-languageserver/node";
import { type PreviewRequests, preview, spanOf } from "#core";
import { onSnapshot } from "../jobs";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { NOT_OURS } from "./answers";

export function previewRequests({ workspace }: Session): Handlers<PreviewRequests> {
  let latest: CancellationTokenSource | undefined;
  return {
    // There is one panel, so a new preview takes the place of one that is still running.
    async "tooldef/preview"(params, token) {
      latest?.cancel();
      const own = new CancellationTokenSource();
      latest = own;
      token.onCancellationRequested(() => own.cancel());
      try {
        return await onSnapshot(workspace, params.uri, own.token, NOT_OURS, (file, { host }) => {
          // The open file has been checked already. A span that is a node of its tree would move with the next edit.
          const findings = workspace.file(params.uri)?.findings.map((each) => ({ ...each, span: spanOf(each.span) }));
          return preview(file, params, host, findings);
        });
      } catch (error) {
        if (latest === own) throw error;
        return { refusal: "A newer preview took the place of this one." };
      }
    },
  };
}
