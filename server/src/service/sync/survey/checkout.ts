// The local side: the tools, tasks and agents in the files of one project.
import {
  type Copy,
  type Document,
  entry,
  isPlainJson,
  type Node,
  type Project,
  RESOURCES,
  type Resource,
  relativeTo,
  valueIn,
} from "#core";
import type { Target } from "../../target";
import type { Targets } from "../../targets";

/** A tool, task or agent as its file has it, with references as they are written. */
export interface Local extends Copy {
  readonly resource: Resource;
  readonly file: Target;
  /** Its position among the file's tools. */
  readonly index: number;
  /** The file's path in the project, and in a list also the tool's name. */
  readonly place: string;
  /** False if the file has a syntax error or a repeated key. The other fields are then a guess. */
  readonly isPlain: boolean;
}

const knownNodes = new WeakMap<Document, Map<Resource, Node[]>>();

const nodesIn = (resource: Resource, document: Document) =>
  entry(
    entry(knownNodes, document, () => new Map()),
    resource,
    () => resource.nodesIn(document),
  );

/** The node in the file as it is now, which may have been edited since `local` was read. */
export function nodeOf({ resource, file, index }: Local): Node {
  const node = nodesIn(resource, file.document)[index];
  if (!node) throw new Error(`${file.name} has lost a ${resource.noun}`);
  return node;
}

/** A file that should hold a Talqing tool, task or agent, and is too broken to tell which. */
export function isUnrecognisable({ document }: Target): boolean {
  const mayBeOurs =
    !["settings", "scenarios", "other"].includes(document.kind) && (document.dialect?.name ?? "Talqing") === "Talqing";
  return mayBeOurs && !isPlainJson(document) && !hasItems(document);
}

const hasItems = (document: Document) => RESOURCES.some((resource) => nodesIn(resource, document).length > 0);

export const takesPart = (file: Target): boolean => hasItems(file.document) || isUnrecognisable(file);

export class Checkout {
  /** The chosen files, and the rest of the project, which may be referred to or may claim the same drafts. */
  readonly files = new Set<Target>();

  constructor(
    readonly targets: Targets,
    readonly project: Project,
    /** The project's files that the job's paths name or hold. */
    readonly chosen: Set<Target>,
  ) {
    for (const file of chosen) this.files.add(file);
    this.include(project.paths());
  }

  /** Makes more files take part, and returns those that could be read. */
  include(paths: readonly string[], areChosen = false): Target[] {
    const files = paths.flatMap((path) => this.targets.add(path) ?? []);
    for (const file of files) {
      this.files.add(file);
      if (areChosen) this.chosen.add(file);
      file.refuseIfBrokenSettings();
    }
    return files;
  }

  private localsIn(file: Target, resource: Resource): Local[] {
    const { document } = file;
    const isPlain = isPlainJson(document);
    const path = relativeTo(this.project.folder, file.path);
    return nodesIn(resource, document).map((node, index) => {
      const copy = resource.copyOf(valueIn(node));
      const place = node === document.syntax.root ? path : `${path}#${copy.name}`;
      return { ...copy, resource, file, index, place, isPlain };
    });
  }

  /** Every tool, then every task, then every agent. */
  locals(): Local[] {
    const files = [...this.files].filter(({ path }) => path !== this.project.settingsPath);
    return RESOURCES.flatMap((resource) => files.flatMap((file) => this.localsIn(file, resource)));
  }

  unrecognisable(): Target[] {
    return [...this.files].filter(isUnrecognisable);
  }
}
