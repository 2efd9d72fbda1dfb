// The requests that sync makes. None deletes anything, and none writes an agent.
import { type Copy, type Fields, listIn, numberAt, type Resource, textAt, type Value } from "#core";
import { JobError } from "../service/job";
import { type ApiRequest, Declined, type Http, wordsOf } from "./http";
import type { SyncReport } from "./report";

/** A tool's draft, or an agent's. */
export interface Remote extends Copy {
  readonly id: string;
  readonly name: string;
  /** The number of its published version. */
  readonly live?: number;
}

const PAGE = 200;
const MOST_PAGES = 1000;
/** Pages in a row that bring nothing new, after which a list is taken to have no end. */
const MOST_IDLE_PAGES = 3;

const pathOf = ({ noun }: Resource, { id }: Remote) => `/v1/${noun}s/${encodeURIComponent(id.toWellFormed())}`;

function remoteOf(resource: Resource, value: Value): Remote {
  const { id, name, content } = resource.copyOf(value);
  // An id of dots would be resolved as a part of the path.
  if (!id || /^\.+$/.test(id)) throw new JobError(`one of the ${resource.noun}s that Talqing sent has no usable id.`);
  return { id, name: name ?? "", content, live: numberAt(value, "published_version") };
}

export class Talqing {
  private hasAskedForHints = false;

  constructor(
    private readonly http: Http,
    private readonly report: SyncReport,
  ) {}

  /** Talqing's words may repeat the end of a secret. So before the first are shown, those ends are read, if they can be. */
  private async hidden(words: string): Promise<string> {
    try {
      if (!this.hasAskedForHints) await this.secretNames();
    } catch (error) {
      if (!(error instanceof Declined || error instanceof JobError)) throw error;
    }
    return this.report.hide(words);
  }

  private async send(request: ApiRequest): Promise<Fields> {
    try {
      return await this.http.send(request);
    } catch (error) {
      throw error instanceof Declined ? new Declined(error.status, await this.hidden(error.message)) : error;
    }
  }

  private async wordsAt(answer: Fields, key: string): Promise<string[]> {
    const all: string[] = [];
    for (const each of listIn(answer.get(key)) ?? []) all.push(await this.hidden(wordsOf(each)));
    return all;
  }

  private async list(path: string): Promise<Value[]> {
    const found = new Map<string | undefined, Value>();
    const read = async (offset: number) => {
      const page = await this.send({ method: "GET", path: `${path}?limit=${PAGE}&offset=${offset}` });
      const items = listIn(page.get("items"));
      if (!items) throw new JobError(`the answer to GET ${path} is no list. Is that the address of Talqing's API?`);
      for (const item of items) found.set(textAt(item, "id") ?? textAt(item, "name"), item);
      return { count: items.length, hasMore: page.get("has_more") === true };
    };

    let [offset, idle] = [0, 0];
    for (let pages = 1; ; pages++) {
      const known = found.size;
      const { count, hasMore } = await read(offset);
      offset += count;
      if (!hasMore) break;
      idle = found.size > known ? 0 : idle + 1;
      if (idle === MOST_IDLE_PAGES || pages === MOST_PAGES) throw new JobError(`the list at ${path} does not end.`);
    }
    // An item came twice, so one that was changed meanwhile has moved to the front, and was passed over.
    if (found.size < offset) await read(0);
    return [...found.values()];
  }

  async all(resource: Resource): Promise<Remote[]> {
    return (await this.list(`/v1/${resource.noun}s`)).map((item) => remoteOf(resource, item));
  }

  async secretNames(): Promise<string[]> {
    this.hasAskedForHints = true;
    const secrets = await this.list("/v1/secrets");
    // A hint is the end of the secret's value.
    for (const secret of secrets) this.report.conceal(textAt(secret, "value_hint") ?? "");
    return secrets.flatMap((secret) => textAt(secret, "name") ?? []);
  }

  async reread(resource: Resource, remote: Remote): Promise<Remote> {
    return remoteOf(resource, await this.send({ method: "GET", path: pathOf(resource, remote) }));
  }

  liveVersion(resource: Resource, remote: Remote): Promise<Fields> {
    return this.send({ method: "GET", path: `${pathOf(resource, remote)}/versions/${remote.live}` });
  }

  /** Overwrites a tool's draft, or with none, creates the tool. */
  async save(tools: Resource, draft: Remote | undefined, body: Value): Promise<Remote> {
    const where = draft
      ? { method: "PATCH" as const, path: pathOf(tools, draft) }
      : { method: "POST" as const, path: "/v1/tools" };
    return remoteOf(tools, await this.send({ ...where, body }));
  }

  async validate(tools: Resource, draft: Remote): Promise<{ errors: string[]; warnings: string[] }> {
    const answer = await this.send({ method: "POST", path: `${pathOf(tools, draft)}/validate` });
    return { errors: await this.wordsAt(answer, "errors"), warnings: await this.wordsAt(answer, "warnings") };
  }

  async publish(tools: Resource, draft: Remote): Promise<{ version?: number; warnings: string[] }> {
    const answer = await this.send({ method: "POST", path: `${pathOf(tools, draft)}/publish`, body: new Map() });
    return { version: numberAt(answer, "version"), warnings: await this.wordsAt(answer, "warnings") };
  }
}
