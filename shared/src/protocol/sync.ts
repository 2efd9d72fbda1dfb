// The sync jobs' requests and results. The command line and the extension both show these.

export const LOCK_FILE = "tooldef.lock.json";

export type Noun = "tool" | "task" | "agent";

/** A tool, task or agent in a file, as one job saw it. */
export interface Subject {
  readonly noun: Noun;
  readonly name: string;
  /** Relative to the folder that the job ran in. */
  readonly file: string;
  /** Its position among the tools of that file. */
  readonly index: number;
  /** A job that is given these acts only if the file, and the draft, still have the same content. */
  readonly fileDigest?: string;
  readonly draftDigest?: string;
}

export type SyncRequest = {
  /** Files and folders. None means all. */
  readonly paths: readonly string[];
  /** The name of an environment in the settings. */
  readonly env?: string;
  /** Narrows the job to what the user has seen and chosen. */
  readonly only?: readonly Subject[];
} & (
  | { readonly job: "diff"; readonly withDrafts?: boolean }
  | { readonly job: "pull"; readonly force?: boolean }
  | { readonly job: "push"; readonly force?: boolean; readonly publish?: boolean }
  /** Publishes the tools in `only`, and saves nothing. Without `only`, it lists the tools that could be published. */
  | { readonly job: "publish" }
  /** Gives the files of `only` with conflict markers. */
  | { readonly job: "conflict" }
  /** Makes a plan, and carries it out if `approved` is true or is that plan's digest. */
  | { readonly job: "deploy"; readonly approved?: true | string }
);

export interface SyncMessage {
  /**
   * `saved`, `published`, `pulled` and `outdated` (an agent still runs an older version) are results. A `note` is a
   * remark, and `empty` the remark that the workspace has nothing, which may mean a wrong region. The rest are
   * problems: `rejected` has Talqing's reasons, `premature` needs something to be published first, and `unable` is a
   * fault of a disk or a server.
   */
  readonly kind:
    | "saved"
    | "published"
    | "pulled"
    | "outdated"
    | "note"
    | "empty"
    | "conflict"
    | "rejected"
    | "premature"
    | "failed"
    | "unable";
  /** Any line after the first is an item of a list. */
  readonly text: string;
  readonly subject?: Subject;
  /** What to run next on the command line. An editor offers buttons instead. */
  readonly advice?: string;
}

export type SyncState = "local" | "remote" | "both" | "unknown" | "new" | "deleted" | "orphaned" | "broken" | "blocked";

export interface FieldChange {
  readonly path: string;
  readonly side: "local" | "remote" | "unknown";
  /** The lines that went and came. A value that is not a text of several lines is one line of JSON. */
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** A file that differs from its draft. */
export interface SyncDifference extends Subject {
  readonly state: SyncState;
  /** The state, in words. */
  readonly message: string;
  readonly changes: readonly FieldChange[];
}

export interface FileText {
  readonly file: string;
  readonly text: string;
}

export interface PlanLine {
  /** `calls` says how the live calls of an agent will change. */
  readonly action: "create" | "save" | "publish" | "calls";
  readonly noun: Noun;
  readonly name: string;
  /** Which fields change, or why it is published. It may be empty. */
  readonly detail: string;
}

export interface Plan {
  /** The environment and its address. */
  readonly target: string;
  readonly lines: readonly PlanLine[];
  /** What `explore` found, a line each. */
  readonly findings: readonly string[];
  readonly digest: string;
}

/** Why a job could not go on. `address` and `key` mean that giving another one may help. */
export interface SyncStop {
  readonly cause: "address" | "key" | "other";
  readonly message: string;
}

export interface SyncResult {
  /** `failed`: there was a problem with some files, and the others went on. `unable`: the job could not be done. */
  readonly status: "ok" | "failed" | "unable";
  readonly messages: readonly SyncMessage[];
  /** Such as "3 tools: 1 saved, 2 unchanged." It is empty if the job stopped. */
  readonly summary: string;
  readonly stop?: SyncStop;
  readonly differences?: readonly SyncDifference[];
  /** Of `diff`, files as they would be with the drafts in them. Of `conflict`, files with conflict markers. */
  readonly texts?: readonly FileText[];
  /** Of `publish`, the tools that could be published. Of `conflict`, the subject as it is now. */
  readonly subjects?: readonly Subject[];
  /** A plan of `deploy` that has not been approved, so that nothing was written. */
  readonly plan?: Plan;
}

/** What the extension sends to the process that runs a job for it. */
export interface SyncOrder {
  readonly request: SyncRequest;
  readonly address: string;
  readonly key: string;
}

/** What that process sends back: any number of the first two, and then the result. */
export type SyncReply = { readonly progress: string } | { readonly log: string } | { readonly result: SyncResult };

/** The file, and the name too where the file's name does not give it. */
export const labelOf = ({ file, name }: Pick<Subject, "file" | "name">): string =>
  name && !file.includes(name) ? `${file} (${name})` : file;

/** A plan as text. */
export function planLines({ target, lines, findings }: Plan): string[] {
  const section = (title: string, items: readonly string[]) =>
    items.length > 0 ? ["", title, ...items.map((item) => `  ${item}`)] : [];
  const about = ({ name, detail }: PlanLine) => (detail ? `${name}: ${detail}` : name);
  const [calls, work] = [
    lines.filter(({ action }) => action === "calls"),
    lines.filter(({ action }) => action !== "calls"),
  ];
  return [
    ...section(
      `In this order, on ${target}:`,
      work.map((line) => `${line.action.padEnd(7)} ${line.noun.padEnd(5)} ${about(line)}`),
    ),
    ...(calls.length > 0
      ? section("The calls of these agents change:", calls.map(about))
      : ["", "No agent's calls change."]),
    ...section("`explore` finds:", findings),
  ].slice(1);
}

/** Whether a text has a line that opens a conflict, and one that closes it, as git writes them. */
export const hasConflictMarkers = (text: string): boolean => /^<{7} /m.test(text) && /^>{7} /m.test(text);
