// Where Talqing is, and the key to it. Neither comes from a project's files, so no file can send the key elsewhere.
import { Stop } from "../report";

/** The address and the key as the user gave them, with what a message calls each. */
export interface Account {
  readonly address?: string;
  readonly key?: string;
  readonly timeout?: string;
  readonly names: { readonly address: string; readonly key: string };
}

export interface Connection {
  /** With no slash at its end. */
  readonly address: string;
  readonly key: string;
  /** The time limit of one request. */
  readonly seconds: number;
  readonly names: Account["names"];
}

/** An environment has variables of its own, and never falls back on the plain ones. */
export function accountIn(variables: NodeJS.ProcessEnv, env?: string): Account {
  const suffix = env === undefined ? "" : `_${env.toUpperCase().replace(/[^A-Z\d]/g, "_")}`;
  const names = { address: `TALQING_BASE_URL${suffix}`, key: `TALQING_API_KEY${suffix}` };
  return { address: variables[names.address], key: variables[names.key], timeout: variables.TOOLDEF_TIMEOUT, names };
}

const EXAMPLE = "such as https://api.us.talqing.com";

/** `URL` has already normalised every other spelling of these hosts. */
const isLoopback = ({ hostname }: URL) => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

// No message repeats the setting, since a key may have been pasted into it.
function addressIn(setting: string, name: string): string {
  if (!setting) throw new Stop("address", `set ${name} to the API of your workspace's region, ${EXAMPLE}.`);
  const url = URL.canParse(setting) ? new URL(setting) : undefined;
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url))))
    throw new Stop("address", `${name} must be an https address, ${EXAMPLE}. Only loopback may use http.`);
  if (url.username || url.password || url.search || url.hash)
    throw new Stop("address", `${name} takes no user, query or fragment: only an address, ${EXAMPLE}.`);
  return url.origin + url.pathname.replace(/(?:\/v1)?\/*$/, "");
}

export function connectionOf(account: Account): Connection {
  const { names } = account;
  const [address, key] = [account.address?.trim() ?? "", account.key?.trim() ?? ""];
  if (!key) {
    const also = address ? "" : `, and ${names.address} to its region's API, ${EXAMPLE}`;
    throw new Stop("key", `set ${names.key} to an API key of your workspace${also}.`);
  }
  if (/[^!-~]/.test(key)) throw new Stop("key", `${names.key} holds a space, a line break or text that is not ASCII.`);
  const seconds = Number(account.timeout?.trim() || 20);
  if (!(seconds > 0 && seconds <= 3600))
    throw new Stop("other", "TOOLDEF_TIMEOUT takes seconds, over 0 and up to 3600.");
  return { address: addressIn(address, names.address), key, seconds, names };
}
