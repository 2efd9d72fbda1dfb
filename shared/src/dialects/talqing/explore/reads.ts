// What a tool reads and writes, as far as its text shows.
import { entry } from "../../../collections";
import { type Read, readsOf, type Step, stepsByPath, type Tool } from "../../../model/document";
import type { Sandbox } from "../../../run/sandbox";
import { isOperation } from "../operations";
import { PHONE_KEYS } from "../tokens/roots";
import { sessionNeededBy } from "../tokens/sessions";

export interface ToolUses {
  readonly steps: readonly Step[];
  readonly reads: readonly Read[];
  /** The roots of which its code may read any key. */
  readonly readsAll: ReadonlySet<string>;
  /** The `userdata` keys that it writes. */
  readonly writes: ReadonlySet<string>;
  /** Whether it can hand off or end the call. */
  readonly mayLeave: boolean;
  readonly readsVars: boolean;
  /** Whether it runs differently on the phone and on the web. */
  readonly dependsOnSession: boolean;
}

const known = new WeakMap<Tool, ToolUses>();

export function usesOf(tool: Tool): ToolUses {
  return entry(known, tool, () => {
    const steps = [...stepsByPath(tool).values()];
    const reads = steps.flatMap(readsOf);
    const readsAll = new Set(steps.flatMap((step) => step.readsAll ?? []));
    const written = steps.flatMap(({ writes }) => writes.filter(({ root }) => root === "userdata"));
    const namesPhoneKey = ({ code }: Step) => PHONE_KEYS.some((key) => code?.node.value.includes(key));
    return {
      steps,
      reads,
      readsAll,
      writes: new Set(written.map(({ key }) => key)),
      mayLeave: steps.some((step) => isOperation(step) && step.definition.isTerminal && !step.definition.branches),
      readsVars: readsAll.has("vars") || reads.some(({ root }) => root === "vars"),
      dependsOnSession:
        reads.some(isPhoneKey) || steps.some((step) => sessionNeededBy(step.kind) || namesPhoneKey(step)),
    };
  });
}

export const isPhoneKey = ({ root, path: [key = ""] }: Read): boolean =>
  root === "system_vars" && PHONE_KEYS.includes(key);

/** The keys of a root that a tool reads. For code that passes the root on, those of `candidates` that its text names. */
export function keysReadBy(tool: Tool, root: string, candidates: Iterable<string> = []): string[] {
  const { steps, reads } = usesOf(tool);
  const spelt = reads.flatMap((read) => (read.root === root && !read.assigned ? read.path.slice(0, 1) : []));
  const sources = steps.flatMap(({ code, readsAll }) => (code && readsAll?.includes(root) ? code.node.value : []));
  const words = new Set(sources.flatMap((source) => source.match(/\w+/g) ?? []));
  return [...new Set([...spelt, ...(words.size > 0 ? [...candidates].filter((key) => words.has(key)) : [])])];
}

/**
 * Code that passes a root on may read keys that its text does not show. For the roots in `absent`, this sandbox takes
 * a key that the input lacks for unknown, unless it is one of those listed, which are known not to be there.
 */
export function withUnknownKeys(sandbox: Sandbox, tool: Tool, absent: Record<string, readonly string[]>): Sandbox {
  const roots = Object.keys(absent).filter((root) => usesOf(tool).readsAll.has(root));
  if (roots.length === 0) return sandbox;
  const runCode: Sandbox["runCode"] = (job, ...rest) => {
    const open = roots.map((root) => [
      root,
      { keys: job.unknowns[root]?.keys ?? [], others: true, absent: absent[root] },
    ]);
    return sandbox.runCode({ ...job, unknowns: { ...job.unknowns, ...Object.fromEntries(open) } }, ...rest);
  };
  return { ...sandbox, runCode };
}
