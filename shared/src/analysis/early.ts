// What can be said of a file while the rest of its project is still being read.
import { once } from "../collections";
import type { Dialect } from "../model/dialect";
import type { Document } from "../model/document";
import type { Finding } from "../model/finding";
import { FileInProject } from "../project/file-in-project";
import type { Project } from "../project/project";
import { Checker } from "./check";
import type { Rule } from "./rule";
import { unusedIgnore } from "./suppression";

const NOT_YET = new Error("The project has not been read yet.");
/** Stands where a rule may yet find something, so that it holds back what that finding would. */
const UNDECIDED = { message: "" };

class WithoutNeighbours extends FileInProject {
  protected override consult(): never {
    throw NOT_YET;
  }
}

function patient<A extends unknown[], R>(ask: (...args: A) => R, meanwhile: R): (...args: A) => R {
  return (...args) => {
    try {
      return ask(...args);
    } catch (error) {
      if (error !== NOT_YET) throw error;
      return meanwhile;
    }
  };
}

/** The rule, but giving up wherever it asks about a neighbour. */
function patientRule(rule: Rule): Rule {
  const hooks = Object.entries(rule).flatMap(([name, hook]) =>
    typeof hook === "function" ? [[name, patient(hook.bind(rule), name === "read" ? UNDECIDED : undefined)]] : [],
  );
  return { ...rule, ...Object.fromEntries(hooks) };
}

/** Finds only what no other file can take back. The project must have its settings, and the file's scenarios or tool. */
export function earlyCheck(fileRules: readonly Rule[], rulesOf: (dialect: Dialect) => readonly Rule[]) {
  const checker = once(() => new Checker(fileRules.map(patientRule), (dialect) => rulesOf(dialect).map(patientRule)));
  return patient(
    (document: Document, project: Project): Finding[] =>
      checker()
        .check(new WithoutNeighbours(document, project))
        .filter(({ rule, message }) => message !== UNDECIDED.message && rule.code !== unusedIgnore.code),
    [],
  );
}
