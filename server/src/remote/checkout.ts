// The local side: the files of the projects that a command's paths are in.
import {
  type Copy,
  type Finding,
  isPlainJson,
  type Project,
  type Resource,
  runScenarios,
  talqingTools,
  valueIn,
} from "#core";
import type { FileReport } from "../cli/output/tests";
import { commandLine } from "../cli/terminal";
import { absolute } from "../host/files/files";
import { sandbox } from "../host/sandbox";
import { Job } from "../service/job";
import type { Target } from "../service/target";
import { Targets } from "../service/targets";

/** A tool or an agent in a file. If the file is not plain JSON, all of this is a guess. */
export interface Local extends Copy {
  readonly file: Target;
  /** Which of the file's it is. */
  readonly index: number;
  readonly isPlain: boolean;
}

export const nodeOf = (resource: Resource, { file, index }: Local) => {
  const node = resource.nodesIn(file.document)[index];
  if (!node) throw new Error(`${file.name} has lost a ${resource.noun}`);
  return node;
};

export function toolOf(local: Local) {
  const node = nodeOf(talqingTools(), local);
  const { tools } = local.file.document;
  return tools.find((tool) => tool.node === node) as (typeof tools)[number];
}

export class Checkout {
  /** What the paths name or hold. */
  readonly chosen: ReadonlySet<Target>;
  /** Those, and the rest of their projects, which may lay claim to the same tools. */
  readonly files: Set<Target>;
  readonly job = new Job(commandLine);
  private readonly targets: Targets;

  constructor(paths: readonly string[]) {
    this.targets = new Targets(this.job, paths);
    this.chosen = new Set(this.targets.all());
    this.files = new Set(this.chosen);
    for (const project of new Set([...this.chosen].map(({ project }) => project))) this.include(project.paths());
  }

  /** Has more files take part, and returns those that could be read. */
  include(paths: readonly string[]): Target[] {
    const files = paths.flatMap((path) => this.targets.add(path) ?? []);
    for (const file of files) {
      this.files.add(file);
      file.refuseIfBrokenSettings();
    }
    return files;
  }

  /** Whether some file could not be read. Each has been named. */
  get isIncomplete(): boolean {
    return this.targets.incomplete;
  }

  /** The project of the working directory. */
  get home(): Project {
    return this.targets.projectAt(absolute("."));
  }

  locals(resource: Resource): Local[] {
    return [...this.files].flatMap((file) => {
      const { document } = file;
      const isPlain = isPlainJson(document);
      return resource
        .nodesIn(document)
        .map((node, index) => ({ ...resource.copyOf(valueIn(node)), file, index, isPlain }));
    });
  }

  /** Runs the scenarios of a file, as `tooldef test FILE` does. Undefined if they cannot be read. */
  async test(target: Target, isExcused: (error: Finding) => boolean): Promise<FileReport[] | undefined> {
    const reports: FileReport[] = [];
    for (const scenarioPath of this.targets.scenarioPathsOf(target)) {
      const scenarios = this.targets.add(scenarioPath);
      if (!scenarios) return undefined;
      reports.push({
        file: scenarios.name,
        text: scenarios.text,
        ...(await runScenarios(scenarios.inProject, { sandbox }, undefined, isExcused)),
      });
    }
    return reports;
  }
}
