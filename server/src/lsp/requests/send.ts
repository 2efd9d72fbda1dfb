import { APPROVE_SEND, type SendRequests } from "#core";
import { onSnapshot } from "../jobs";
import type { Session } from "../session";
import { type Handlers, NOT_OURS } from "./answers";

export const sendRequests = ({ workspace, connection }: Session): Handlers<SendRequests> => ({
  "tooldef/send": ({ uri, ...choice }, token) =>
    onSnapshot(workspace, uri, token, NOT_OURS, async (file, job) => {
      const { sendFromPanel } = await import("../../service/send/panel");
      return sendFromPanel(job, file, choice, (question) => connection.sendRequest(APPROVE_SEND, question));
    }),
});
