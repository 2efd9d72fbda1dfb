// Asks before requests are sent, and keeps the secrets that go with them.
import { type SecretStorage, window } from "vscode";
import { asPlainNotice, type Destination, type SendApproval, type SendQuestion } from "#protocol";

const SEND = "Send";
const ENTER_AGAIN = "Enter Secrets Again";

/** A secret is kept for the origin that it was given for, so that no edit of a file sends it elsewhere. */
const storageKey = (origin: string, name: string) => `send ${origin} ${name}`;

const lineFor = ({ method, origin, secrets }: Destination) =>
  `${method} ${origin}${secrets.length > 0 ? `, with the ${secrets.length > 1 ? "secrets" : "secret"} ${secrets.join(", ")}` : ""}`;

/** Undefined if the user gives none. Leaving it empty also forgets the value that was kept. */
async function askForSecret(storage: SecretStorage, origin: string, name: string): Promise<string | undefined> {
  const given = await window.showInputBox({
    title: `The secret ${name}`,
    prompt: asPlainNotice(`It is kept in VS Code's secret storage, and is sent only to ${origin}.`),
    password: true,
    ignoreFocusOut: true,
  });
  const value = given?.trim();
  if (value) await storage.store(storageKey(origin, name), value);
  else if (value !== undefined) await storage.delete(storageKey(origin, name));
  return value || undefined;
}

export async function approve(storage: SecretStorage, { destinations, notes }: SendQuestion): Promise<SendApproval> {
  const keys = destinations.flatMap(({ origin, secrets }) => secrets.map((name) => storageKey(origin, name)));
  const values = new Map(await Promise.all(keys.map(async (key) => [key, await storage.get(key)] as const)));
  const detail = [destinations.map(lineFor).join("\n"), ...notes].join("\n\n");
  const buttons = [...values.values()].some(Boolean) ? [SEND, ENTER_AGAIN] : [SEND];
  const choice = await window.showWarningMessage("Really send from this machine?", { modal: true, detail }, ...buttons);
  if (!choice) return null;
  if (choice === ENTER_AGAIN) values.clear();

  for (const { origin, secrets } of destinations)
    for (const name of secrets) {
      const value = values.get(storageKey(origin, name)) ?? (await askForSecret(storage, origin, name));
      if (value === undefined) return null;
      values.set(storageKey(origin, name), value);
    }
  return destinations.map(({ origin, secrets }) => secrets.map((name) => values.get(storageKey(origin, name)) ?? ""));
}
