// The process in which the VS Code extension runs one sync job, so that the language server never has a key or a socket.
import { planLines, type SyncOrder, type SyncReply } from "#core";
import { type SyncEvent, sync } from "./index";

const reply = (message: SyncReply) => new Promise((resolve) => process.send?.(message, resolve));

function logLines(event: SyncEvent): string[] {
  if ("findings" in event)
    return event.findings.map(({ file, start, message }) => `${file}:${start.line}:${start.column}: ${message}`);
  if ("plan" in event) return planLines(event.plan);
  if ("message" in event) return [event.message.text.replaceAll("\n", "\n  - ")];
  return event.tests.flatMap(({ file, results }) =>
    results.flatMap(({ name, failures }) => failures.map(({ message }) => `${file}: “${name}”: ${message}`)),
  );
}

process.once("message", async ({ request, address, key }: SyncOrder) => {
  const names = { address: "the address", key: "the key" };
  const result = await sync(
    {
      request,
      account: { address, key, timeout: process.env.TOOLDEF_TIMEOUT, names },
      listener: (event) => void reply({ log: logLines(event).join("\n") }),
    },
    {
      note: (log) => void reply({ log }),
      progress: ({ verb, done, total, noun }) => {
        if (total) void reply({ progress: `${verb} ${done} of ${total} ${noun}` });
      },
    },
  );
  await reply({ result });
  process.exit();
});
