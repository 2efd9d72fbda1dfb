// The requests that only the VS Code extension makes.

import type { Requests } from "#core";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { codeRequests } from "./code";
import { fileRequests } from "./files";
import { importRequests } from "./import";
import { mapRequests } from "./map";
import { previewRequests } from "./preview";
import { sendRequests } from "./send";
import { testingRequests } from "./testing";

export function serveExtension(session: Session): void {
  const handlers: Handlers<Requests> = {
    ...fileRequests(session),
    ...mapRequests(session),
    ...previewRequests(session),
    ...testingRequests(session),
    ...codeRequests(session),
    ...importRequests,
    ...sendRequests(session),
  };
  for (const [method, handler] of Object.entries(handlers)) {
    session.connection.onRequest(method, async (params: unknown, token): Promise<unknown> => {
      try {
        return await handler(params as never, token);
      } catch (error) {
        return session.faultOf(method, error);
      }
    });
  }
}
