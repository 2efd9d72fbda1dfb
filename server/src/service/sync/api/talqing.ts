// The calls that sync makes to Talqing's API. None of them deletes anything.
import { type Copy, type Fields, listIn, numberAt, type Resource, textAt, type Value } from "#core";
import { Declined, Stop } from "../report";
import { type ApiRequest, asText, type Requests } from "./requests";

/** The draft of a tool, task or agent. */
export interface Remote extends Copy {
  readonly resource: Resource;
  readonly id: string;
  readonly name: string;
  /** The number of its published version. */
  readonly live?: number;
}

const PAGE = 200;
const MOST_PAGES = 1000;
/** After this many pages in a row that bring nothing new, a list is taken to have no end. */
const MOST_IDLE_PAGES = 3;
const MOST_PASSES = 6;

const pathOf = ({ resource, id }: Remote) => `/v1/${resource.noun}s/${encodeURIComponent(id.toWellFormed())}`;

function remoteOf(resource: Resource, value: Value): Remote {
  const { id, name = "", content } = resource.copyOf(value);
  // An id of dots would be resolved as a part of the path.
  if (!id || /^\.+$/.test(id))
    throw new Stop("other", `one of the ${resource.noun}s that Talqing sent has no usable id.`);
  return { resource, id, name, content, live: numberAt(value, "published_version") };
}

export class Talqing {
  private hints: Promise<unknown> | undefined;

  constructor(readonly requests: Requests) {}

  /** Talqing's messages may repeat the end of a secret, so the secrets' hints are fetched before any is shown. */
  private async hidden(words: string): Promise<string> {
    this.hints ??= this.secretNames();
    await this.hints.catch((error) => {
      if (!(error instanceof Declined || error instanceof Stop)) throw error;
    });
    return this.requests.hide(words);
  }

  private readonly send = async (request: ApiRequest): Promise<Fields> => {
    try {
      return await this.requests.send(request);
    } catch (error) {
      throw error instanceof Declined ? new Declined(error.status, await this.hidden(error.message)) : error;
    }
  };

  private messagesAt(answer: Fields, key: string): Promise<string[]> {
    return Promise.all((listIn(answer.get(key)) ?? []).map((each) => this.hidden(asText(each))));
  }

  private async readPages(path: string, send: Talqing["send"]): Promise<{ found: Map<unknown, Value>; pages: number }> {
    const found = new Map<unknown, Value>();
    for (let [pages, offset, idle] = [1, 0, 0]; ; pages++) {
      const page = await send({ method: "GET", path: `${path}?limit=${PAGE}&offset=${offset}` });
      const items = listIn(page.get("items"));
      if (!items)
        throw new Stop("address", `the answer to GET ${path} is no list. Is that the address of Talqing's API?`);
      const known = found.size;
      for (const item of items) found.set(textAt(item, "id") ?? textAt(item, "name"), item);
      if (page.get("has_more") !== true) return { found, pages };
      offset += items.length;
      idle = found.size > known ? 0 : idle + 1;
      if (idle === MOST_IDLE_PAGES || pages === MOST_PAGES)
        throw new Stop("other", `the list at ${path} does not end.`);
    }
  }

  /** A write or a deletion between two pages shifts the list and hides an item. So pages are read until two passes agree. */
  private async list(path: string, send = this.send): Promise<Value[]> {
    let previous: string | undefined;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const { found, pages } = await this.readPages(path, send);
      const order = JSON.stringify([...found.keys()]);
      if (pages === 1 || order === previous) return [...found.values()];
      previous = order;
    }
    throw new Stop(
      "other",
      `the list at ${path} kept changing while it was read. Try again when the workspace is quiet.`,
    );
  }

  async all(resource: Resource): Promise<Remote[]> {
    const path = `/v1/${resource.noun}s`;
    try {
      return (await this.list(path)).map((item) => remoteOf(resource, item));
    } catch (error) {
      if (!(error instanceof Declined && error.status === 404)) throw error;
      // A Talqing that has no stored tasks can still sync the rest.
      if (resource.noun === "task") return [];
      throw new Stop("address", `there is nothing at ${path} (404). Is that the address of Talqing's API?`);
    }
  }

  secretNames(): Promise<string[]> {
    const names = this.list("/v1/secrets", (request) => this.requests.send(request)).then((secrets) => {
      for (const secret of secrets) this.requests.addHint(textAt(secret, "value_hint") ?? "");
      return secrets.flatMap((secret) => textAt(secret, "name") ?? []);
    });
    this.hints = names;
    return names;
  }

  async reread(remote: Remote): Promise<Remote> {
    return remoteOf(remote.resource, await this.send({ method: "GET", path: pathOf(remote) }));
  }

  liveVersion(remote: Remote): Promise<Fields> {
    return this.send({ method: "GET", path: `${pathOf(remote)}/versions/${remote.live}` });
  }

  /** Saves over a draft. With no draft, it creates the tool, task or agent. */
  async save(resource: Resource, draft: Remote | undefined, content: Fields): Promise<Remote> {
    const where = draft
      ? { method: "PATCH" as const, path: pathOf(draft) }
      : { method: "POST" as const, path: `/v1/${resource.noun}s` };
    const body = resource.bodyOf(content, draft?.content);
    return remoteOf(resource, await this.send({ ...where, body, isWrite: true }));
  }

  async validate(draft: Remote): Promise<{ errors: string[]; warnings: string[] }> {
    const answer = await this.send({ method: "POST", path: `${pathOf(draft)}/validate` });
    return { errors: await this.messagesAt(answer, "errors"), warnings: await this.messagesAt(answer, "warnings") };
  }

  /** Every call makes a new version. Only a tool's call takes a body, and it must have one. */
  async publish(draft: Remote): Promise<{ version?: number; warnings: string[] }> {
    const body = draft.resource.noun === "tool" ? new Map() : undefined;
    const answer = await this.send({ method: "POST", path: `${pathOf(draft)}/publish`, body, isWrite: true });
    return { version: numberAt(answer, "version"), warnings: await this.messagesAt(answer, "warnings") };
  }
}
