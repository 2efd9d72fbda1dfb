import { type PreviewRequests, preview, previewAsCurl } from "#core";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { inFile, NOT_OURS } from "./answers";

export const previewRequests = ({ workspace }: Session): Handlers<PreviewRequests> => ({
  "tooldef/preview": (params) =>
    inFile(workspace, params.uri, NOT_OURS, (inProject) => {
      const file = workspace.file(params.uri);
      return preview(inProject, params, file && workspace.checked(file).findings);
    }),
  "tooldef/curl": (params) =>
    inFile(workspace, params.uri, NOT_OURS, (inProject) => previewAsCurl(inProject, params, params.path)),
});
