// Names the replies that are typed in the panel. A reply belongs to its operation's content, and not to the operation's
// position or URL alone. So it stays with the operation when others come, go or change places.
import { entry, once } from "../../collections";
import type { Dialect } from "../../model/dialect";
import { type Step, stepsByPath, type Tool } from "../../model/document";
import { jsonText } from "../../model/print";
import { valueIn } from "../../model/value";
import type { ReplyOwner } from "../../protocol/preview";
import type { ExternalCall } from "../../run/world";
import { ReplyKeyWriter } from "../../scenarios/reply-key-writer";

/** A short name for a text. It keeps a URL, which may hold a credential, out of what VS Code stores. */
function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 7), 0x85ebca6b);
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}

/** An edit elsewhere leaves a step the same object, so each is read once. */
const knownSteps = new WeakMap<Step, ReplyOwner>();

function ownerOf(step: Step): ReplyOwner {
  return entry(knownSteps, step, () => {
    const target = step.request?.url?.value ?? step.summary();
    const withoutTarget = valueIn(step.node, ({ value }) => (value === target ? "" : (value ?? null)));
    const [address, rest] = [digest(`${step.kind} ${target}`), digest(jsonText(withoutTarget))];
    return { id: digest(address + rest), address, rest };
  });
}

/** Adds ` #2`, ` #3` and so on to a name that it has been given before. */
function numberer(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} #${count}` : name;
  };
}

/** Whether the step asks the world for something. */
const awaitsReply = (step: Step, { scenarios }: Dialect) =>
  step.request !== undefined || step.hasResult === true || Boolean(scenarios.callsOf?.(step).length);

export class ReplyIds {
  private readonly ofSteps = new Map<string, ReplyOwner>();
  private readonly keys: () => ReplyKeyWriter;

  constructor(tool: Tool, dialect: Dialect) {
    const numbered = numberer();
    for (const [path, step] of stepsByPath(tool)) {
      const owner = awaitsReply(step, dialect) && ownerOf(step);
      if (owner) this.ofSteps.set(path, { ...owner, id: numbered(owner.id) });
    }
    this.keys = once(() => new ReplyKeyWriter(tool, dialect));
  }

  /** The paths of the steps whose reply's id passes a test. */
  pathsWhere(test: (id: string) => boolean): string[] {
    return [...this.ofSteps].flatMap(([path, { id }]) => (test(id) ? path : []));
  }

  /** Names the calls of one run, in order. A `fetch` in code has no operation of its own, so it goes by its reply key. */
  forRun(): (call: ExternalCall) => string {
    const numbered = numberer();
    return (call) =>
      call.kind === "fetch" ? numbered(this.keys().keyFor(call)) : (this.ofSteps.get(call.path)?.id ?? call.path);
  }

  /**
   * The tool's operations that get a reply, and the fetches among a run's `calls`. `inputs` is what the run was given:
   * a fetch is taken for an edited one only if it has the same place in a run on the same values.
   */
  owners(calls: readonly ExternalCall[], inputs: string): ReplyOwner[] {
    const [idOf, numbered] = [this.forRun(), numberer()];
    const fetches = calls.flatMap((call) => {
      if (call.kind !== "fetch") return [];
      const id = idOf(call);
      return { id, address: id, rest: digest(numbered(call.path) + inputs) };
    });
    return [...this.ofSteps.values(), ...fetches];
  }
}
