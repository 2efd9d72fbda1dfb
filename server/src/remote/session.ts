// What the three commands share: both sides, and how each tool stands between them.
import {
  changesBetween,
  entry,
  isPlainJson,
  jsonText,
  type Project,
  pair,
  type Resource,
  type Standing,
  standingOf,
  textAt,
} from "#core";
import { EXIT } from "../cli/command";
import { shownPath } from "../cli/terminal";
import { FileError } from "../host/files/files";
import { heedSignals } from "../host/files/write";
import { JobError } from "../service/job";
import type { Checkout, Local } from "./checkout";
import type { Connection } from "./connection";
import { Declined, Http } from "./http";
import { Memory, type Remembered } from "./memory";
import type { SyncReport } from "./report";
import { type Remote, Talqing } from "./talqing";

/** A local tool or agent, with its counterpart. */
export type Item = { readonly local: Local } & (
  | { readonly state: Standing; readonly remote: Remote }
  /** Talqing never had it, or no longer has. It is `orphaned` if the file has also changed since. */
  | { readonly state: "new" | "deleted" | "orphaned"; readonly remote?: undefined }
  | { readonly state: "broken" | "blocked"; readonly remote?: Remote; readonly reason: string }
);

const BROKEN = "it has a syntax error or a repeated key, which `tooldef check` shows";
export const HOLDS_KEY = "it spells out the API key. Put that in a secret";

const STATES = {
  same: "unchanged",
  local: "changed here",
  remote: "changed on Talqing",
  both: "conflict: it changed both here and on Talqing",
  unknown: "conflict: it differs from Talqing's, and nothing is remembered of which side changed",
  new: "new, and not on Talqing yet",
  deleted: "deleted on Talqing",
  orphaned: "conflict: it changed here, and was deleted on Talqing",
};

export const describe = (item: Item): string => ("reason" in item ? item.reason : STATES[item.state]);

/** The file, and the name too where the file's own does not give it. */
export const labelOf = ({ file, name }: Local): string =>
  name && !file.name.includes(name) ? `${file.name} (${name})` : file.name;

export class SyncRun {
  readonly talqing: Talqing;
  private readonly memories = new Map<Project, Memory>();

  constructor(
    readonly connection: Connection,
    readonly report: SyncReport,
  ) {
    this.talqing = new Talqing(new Http(connection, report), report);
  }

  memoryOf(project: Project): Memory {
    return entry(this.memories, project, () => new Memory(project.folder, this.connection.address));
  }

  recall({ noun }: Resource, { file }: Local, id: string): Remembered | undefined {
    return this.memoryOf(file.project).recall(noun, id);
  }

  /** How each local one stands, and the remote ones that no file has. */
  survey(
    resource: Resource,
    locals: readonly Local[],
    remotes: readonly Remote[],
  ): { items: Item[]; unpaired: Remote[] } {
    const memories = [...new Set(locals.map(({ file }) => this.memoryOf(file.project)))];
    const formerName = ({ id }: Remote) =>
      memories.map((memory) => textAt(memory.recall(resource.noun, id)?.local, "name")).find(Boolean);
    const { pairs, unpaired } = pair(locals, remotes, formerName);
    const items = pairs.map(({ local, remote, rival }): Item => {
      if (!rival) return this.itemOf(resource, local, remote);
      return { local, remote, state: "blocked", reason: `it has the same ${rival.by} as ${labelOf(rival.local)}` };
    });
    return { items, unpaired };
  }

  itemOf(resource: Resource, local: Local, remote: Remote | undefined): Item {
    if ([local, remote].some((side) => side && this.report.holdsKey(side.id + jsonText(side.content))))
      return { local, remote, state: "blocked", reason: HOLDS_KEY };
    if (!local.isPlain) return { local, remote, state: "broken", reason: BROKEN };
    if (remote) {
      const state = standingOf(resource, local.content, remote.content, () => this.recall(resource, local, remote.id));
      return { local, remote, state };
    }
    const base = local.id ? this.recall(resource, local, local.id) : undefined;
    if (!base) return { local, state: "new" };
    return { local, state: changesBetween(resource, base.local, local.content).length > 0 ? "orphaned" : "deleted" };
  }

  /** The tools of a command that takes paths. It names the files that should have had one, and have none. */
  chosenTools(tools: Resource, checkout: Checkout, paths: readonly string[]): Local[] {
    const locals = checkout.locals(tools);
    const holders = new Set(locals.map(({ file }) => file));
    for (const file of checkout.chosen) {
      const { document } = file;
      const mayBeOurs = document.kind === "tool" && (document.dialect?.name ?? "Talqing") === "Talqing";
      if (!holders.has(file) && mayBeOurs && !isPlainJson(document)) this.report.fail(`${file.name}: ${BROKEN}.`);
    }
    if (checkout.isIncomplete) this.report.raiseTo(EXIT.unable);
    if (this.report.status === EXIT.ok && !locals.some(({ file }) => checkout.chosen.has(file)))
      throw new JobError(
        `there is no whole Talqing tool in ${paths.join(", ") || "this folder"}. Agents, Shukai tools and parts of tools take no part.`,
      );
    return locals;
  }

  /** Does the work on one tool, whose failure does not stop the others. */
  async attempt<T>(label: string, work: () => T | Promise<T>): Promise<T | undefined> {
    await heedSignals();
    try {
      return await work();
    } catch (error) {
      if (error instanceof JobError) throw new JobError(`${label}: ${error.message}`);
      if (error instanceof FileError)
        this.report.fail(`${label}: cannot write ${shownPath(error.path)}: ${error.message}.`, EXIT.unable);
      else if (error instanceof Declined)
        this.report.fail(`${label}: ${error.message}`, error.status < 429 ? EXIT.failed : EXIT.unable);
      else throw error;
      return undefined;
    }
  }
}
