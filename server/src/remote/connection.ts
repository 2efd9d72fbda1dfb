// Where Talqing is, and the key to it. Both come from the environment alone, so no file can send the key elsewhere.
import { JobError } from "../service/job";

export interface Connection {
  /** With no slash at its end. */
  readonly address: string;
  readonly key: string;
  /** The time limit of one request. */
  readonly seconds: number;
}

const EXAMPLE = "such as https://api.us.talqing.com";

/** `URL` has already turned every other spelling of these into one. */
const isLoopback = ({ hostname }: URL) => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

// No message repeats the setting, since a key may have been pasted into it.
function addressIn(setting: string): string {
  if (!setting) throw new JobError(`set TALQING_BASE_URL to the API of your workspace's region, ${EXAMPLE}.`);
  const url = URL.canParse(setting) ? new URL(setting) : undefined;
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url))))
    throw new JobError(`TALQING_BASE_URL must be an https address, ${EXAMPLE}. Only loopback may use http.`);
  if (url.username || url.password || url.search || url.hash)
    throw new JobError(`TALQING_BASE_URL takes no user, query or fragment: only an address, ${EXAMPLE}.`);
  return url.origin + url.pathname.replace(/(?:\/v1)?\/*$/, "");
}

export function connectionIn(environment: NodeJS.ProcessEnv): Connection {
  const setting = (name: string) => environment[name]?.trim() ?? "";
  const key = setting("TALQING_API_KEY");
  if (!key) {
    const also = setting("TALQING_BASE_URL") ? "" : `, and TALQING_BASE_URL to its region's API, ${EXAMPLE}`;
    throw new JobError(`set TALQING_API_KEY to an API key of your workspace${also}.`);
  }
  if (/[^!-~]/.test(key)) throw new JobError("TALQING_API_KEY holds a space, a line break or text that is not ASCII.");
  const seconds = Number(setting("TOOLDEF_TIMEOUT") || 20);
  if (!(seconds > 0 && seconds <= 3600)) throw new JobError("TOOLDEF_TIMEOUT takes seconds, over 0 and up to 3600.");
  return { address: addressIn(setting("TALQING_BASE_URL")), key, seconds };
}
