// What can be said of a file while the rest of its project is still being read.
import { entry, once } from "../collections";
import type { Dialect } from "../model/dialect";
import type { Document } from "../model/document";
import type { Finding } from "../model/finding";
import { FileInProject } from "../project/file-in-project";
import type { Project } from "../project/project";
import { Checker } from "./check";
import type { ReadComplaint, Report, Rule } from "./rule";
import { Scope } from "./scope";
import { unusedIgnore } from "./suppression";

const NOT_YET = new Error("The project has not been read yet.");
/** Stands where a rule may yet find something, so that it holds back what that finding would. */
const UNDECIDED: ReadComplaint = { message: "" };

class WithoutNeighbours extends FileInProject {
  /** Scopes that answer from the files read so far. Each is apart from its original, which remembers its answers. */
  private readonly hasty = new Map<Scope, Scope>();
  private readonly soFar = once(() => new FileInProject(this.document, this.project));

  protected override consult(): never {
    throw NOT_YET;
  }

  hastyScope(scope: Scope): Scope {
    return entry(this.hasty, scope, () => new Scope(this.soFar(), scope.dialect, scope.tool));
  }
}

function unlessEarly<R>(ask: () => R, otherwise: () => R): R {
  try {
    return ask();
  } catch (error) {
    if (error !== NOT_YET) throw error;
    return otherwise();
  }
}

/** The rule, but giving up wherever it asks about a neighbour. */
function patientRule(rule: Rule): Rule {
  const { read, stray, step, tool, file, textual } = rule;
  // The finding that covers a complaint may be one that has to wait.
  const patiently = (report: Report, ask: (report: Report) => void) =>
    unlessEarly(
      () => ask((complaint) => complaint.coveredBy ?? report(complaint)),
      () => {},
    );
  const patientRead: Rule["read"] = (token, scope) => {
    // A rule on a token's own text asks about neighbours only to word its advice.
    const complaint = unlessEarly(
      () => read?.(token, scope),
      () => (textual ? read?.(token, (scope.surroundings as WithoutNeighbours).hastyScope(scope)) : UNDECIDED),
    );
    return complaint?.coveredBy ? undefined : complaint;
  };
  return {
    ...rule,
    read: read && patientRead,
    stray: stray && ((template, scope, report) => patiently(report, (sure) => stray(template, scope, sure))),
    step: step && ((each, scope, report) => patiently(report, (sure) => step(each, scope, sure))),
    tool: tool && ((scope, report, usage) => patiently(report, (sure) => tool(scope, sure, usage))),
    file: file && ((surroundings, report) => patiently(report, (sure) => file(surroundings, sure))),
  };
}

/** Finds only what no other file can take back. The project must have its settings, and the file's scenarios or tool. */
export function earlyCheck(fileRules: readonly Rule[], rulesOf: (dialect: Dialect) => readonly Rule[]) {
  const checker = once(() => new Checker(fileRules.map(patientRule), (dialect) => rulesOf(dialect).map(patientRule)));
  return (document: Document, project: Project): Finding[] =>
    unlessEarly(
      () => checker().check(new WithoutNeighbours(document, project)),
      () => [],
    ).filter(({ rule, message }) => message !== UNDECIDED.message && rule.code !== unusedIgnore.code);
}
