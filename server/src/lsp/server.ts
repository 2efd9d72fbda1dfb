import { createConnection, Message, type MessageReader, type MessageStrategy } from "vscode-languageserver/node";
import { once } from "#core";
import { version } from "../../../package.json";
import { capabilitiesFor } from "./capabilities";
import { followChanges } from "./changes";
import { Exploring } from "./exploring";
import { Problems } from "./problems";
import { Session } from "./session";
import { StdoutWriter } from "./writer";

/** The requests that are answered without `features.ts`. */
const BASIC_REQUESTS = ["initialize", "textDocument/diagnostic", "shutdown"];

export function serve(): void {
  let loadFeatures = () => {};
  const messageStrategy: MessageStrategy = {
    handleMessage(message, next) {
      if (Message.isRequest(message) && !BASIC_REQUESTS.includes(message.method)) loadFeatures();
      return next(message);
    },
  };
  // The library ends the process when its input closes only if it is given the stream, and not a reader.
  const connection = createConnection(process.stdin as unknown as MessageReader, new StdoutWriter(), {
    messageStrategy,
  });
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    followChanges(session, new Problems(session));
    new Exploring(session);
    loadFeatures = once(() => (require("./features") as typeof import("./features")).serveFeatures(session));
    return { capabilities: capabilitiesFor(session), serverInfo: { name: "tooldef", version } };
  });
  connection.listen();
}
