import { AbstractMessageWriter, type Message, type MessageWriter } from "vscode-languageserver/node";

/**
 * Sends each message in one write. The library's writer waits a turn, and then sends the header and the body apart,
 * which wakes the editor twice. That takes about as long as the check of a small tool.
 */
export class StdoutWriter extends AbstractMessageWriter implements MessageWriter {
  constructor() {
    super();
    process.stdout.on("error", (error) => this.fireError(error)).on("close", () => this.fireClose());
  }

  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  end(): void {
    process.stdout.end();
  }
}
