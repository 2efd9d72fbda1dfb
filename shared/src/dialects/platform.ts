import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import type { Dialect } from "../model/dialect";
import type { Example } from "../model/finding";
import type { AgentFacts } from "../project/facts";
import type { Surroundings } from "../project/file-in-project";
import type { Runner } from "../run/runner";
import type { CallSupport } from "../scenarios/calls";
import type { PreviewProvider } from "./preview";

/** Everything that one platform supplies: its tokens, rules, runner and preview. */
export interface Platform {
  readonly dialect: Dialect;
  /** The rules for its tools, common rules included, in the order that they are run. */
  readonly rules: readonly Rule[];
  /** The platform's examples for the common rules, by their codes. */
  commonExamples(): Record<string, Example>;
  /** The TypeScript declarations for code at a scope's step, with its input as `Tooldef.Input`. */
  declareInput?(scope: Scope): string;
  /** The names of the tools that the model of an agent or task can call, as far as they are known. */
  callableNames?(surroundings: Surroundings, agent: AgentFacts): readonly string[];
  /** The field under which its API takes an agent, and the one that stays outside it. */
  readonly agentEnvelope?: { readonly inner: string; readonly outer: string };
  readonly runner: Runner;
  /** Left out if the platform has no whole calls to test. */
  readonly calls?: CallSupport;
  readonly preview: PreviewProvider;
}
