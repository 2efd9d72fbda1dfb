// Servers on loopback, which live as long as the test that starts them.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { generate } from "selfsigned";
import { onTestFinished } from "vitest";

const selfSigned = () =>
  generate([{ name: "commonName", value: "loopback" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });

async function listening(server, scheme) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

/** `answer(request, response)` returns the JSON to reply with, or else writes the response itself. */
export async function serverWith(answer, { secure = false } = {}) {
  const received = [];
  async function handle(message, response) {
    const { method, url, headers, rawHeaders } = message;
    const request = { method, url, headers, rawHeaders, body: (await buffer(message)).toString() };
    received.push(request);
    const json = answer(request, response);
    if (json !== undefined && json !== response) response.end(JSON.stringify(json));
  }
  const { private: key, cert } = secure ? await selfSigned() : {};
  const server = secure ? createSecureServer({ key, cert }, handle) : createServer(handle);
  return { address: await listening(server, secure ? "https" : "http"), received, certificate: cert };
}

/** A proxy that tunnels to ports of 127.0.0.1 alone, or that refuses with `status`. */
export async function proxyWith(status = 200) {
  const tunnels = [];
  const server = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.write(`HTTP/1.1 ${status} Said the proxy\r\n\r\n`);
    if (status !== 200) return socket.end();
    const onward = connect(Number(url.split(":").at(-1)), "127.0.0.1").on("error", () => socket.destroy());
    socket.pipe(onward).pipe(socket);
  });
  return { address: await listening(server, "http"), tunnels };
}
