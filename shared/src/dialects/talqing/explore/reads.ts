// What a tool reads and writes, as far as its text shows.
import { entry } from "../../../collections";
import { type Read, readsOf, type Step, stepsByPath, type Tool } from "../../../model/document";
import type { Sandbox, Unknowns } from "../../../run/sandbox";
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
  /** The secrets whose format its code depends on. */
  readonly parsedSecrets: readonly string[];
}

/** The secrets that a step's code takes apart, as in `JSON.parse(input.secrets.ACCOUNT)` or `key.split("-")`. */
function secretsParsedBy(step: Step): string[] {
  const source = step.code?.node.value ?? "";
  const names = readsOf(step).flatMap(({ root, path }) => (root === "secrets" && step.code ? path.slice(0, 1) : []));
  return [...new Set(names)].filter((name) => {
    if (!/^\w+$/.test(name)) return false;
    const variables = source.matchAll(new RegExp(String.raw`\b(\w+)(?:: \w+)?\s*=\s*[\w.!(["']*\b${name}\b`, "g"));
    const secret = String.raw`\b(?:${[name, ...[...variables].map(([, variable]) => variable)].join("|")})\b`;
    const parsing = String.raw`\b(?:parse|parseInt|parseFloat|Number)\(\s*[\w.!["']*${secret}`;
    return new RegExp(String.raw`${parsing}|${secret}["'\]!?)]*\s*\.(?:split|match)\(`).test(source);
  });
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
      parsedSecrets: steps.flatMap(secretsParsedBy),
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
 * A sandbox in which more of a tool's input is unknown. One part is each secret that the code takes apart, since code gets
 * only a placeholder for it. The other is for code that passes on one of the roots in `absent`, and so may read keys that
 * its text does not show: there any key that the input lacks is unknown, except those listed, which are known to be missing.
 */
export function withUnknownKeys(sandbox: Sandbox, tool: Tool, absent: Record<string, readonly string[]>): Sandbox {
  const { readsAll, parsedSecrets } = usesOf(tool);
  const roots = Object.keys(absent).filter((root) => readsAll.has(root));
  if (roots.length === 0 && parsedSecrets.length === 0) return sandbox;
  const runCode: Sandbox["runCode"] = (job, ...rest) => {
    const unknowns: Record<string, Unknowns> = { ...job.unknowns, secrets: { keys: parsedSecrets, others: false } };
    for (const root of roots) unknowns[root] = { keys: unknowns[root]?.keys ?? [], others: true, absent: absent[root] };
    return sandbox.runCode({ ...job, unknowns }, ...rest);
  };
  return { ...sandbox, runCode };
}
