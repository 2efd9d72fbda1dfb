// The values that one run can read.
import { entry } from "../../../collections";
import { ARGUMENTS } from "../../../model/dialect";
import type { Read } from "../../../model/document";
import { asText } from "../../../model/print";
import { readText } from "../../../model/spans";
import {
  bare,
  dig,
  type Fields,
  fieldsOf,
  listIn,
  secretValue,
  standIn,
  textAt,
  type Value,
} from "../../../model/value";
import { Failure } from "../../../run/failure";
import { holdsStandIn } from "../../../run/pieces";
import type { Recorder } from "../../../run/recorder";
import type { RunInput } from "../../../run/run";
import type { RunTarget } from "../../../run/runner";
import { sampleOf } from "../../../run/samples";
import type { Unknowns } from "../../../run/sandbox";
import { listOf, tick } from "../../../text/words";
import { secretsSpeltIn } from "../code/secrets";
import { CLOCK_KEYS, isReservedKey, OPERATION_ROOTS, PHONE_KEYS } from "../tokens/roots";
import { isSession, SESSIONS, type Session, sessionNeededBy } from "../tokens/sessions";
import { type AgentSettings, agentSettings, NO_AGENT } from "./agent";
import { clockAt, momentOf } from "./clock";

/** The phone keys of a phone call for which a scenario gives none. The numbers are reserved for fiction. */
export const MADE_UP_PHONE_KEYS: Fields = new Map([
  ["human_phone_number", "+12025550142"],
  ["agent_phone_number", "+12025550100"],
  ["direction", "inbound"],
]);

/** The `system_vars` that a session has, apart from the clock. */
function systemVarsIn(session: Session | undefined, given: Fields): Fields {
  const phoneKeys = session ? SESSIONS[session].phoneKeys : "if given";
  if (phoneKeys === "never") return new Map([...given].filter(([key]) => !PHONE_KEYS.includes(key)));
  return phoneKeys === "always" ? new Map([...MADE_UP_PHONE_KEYS, ...given]) : given;
}

export class RunState {
  readonly stores: ReadonlyMap<string, Map<string, Value>>;
  agent: AgentSettings = NO_AGENT;
  now: number;
  private vars: Fields = new Map();
  private systemVars: Fields = new Map();
  /** Undefined where the run is not held to one kind of session. */
  private session: Session | undefined;
  /** The samples and stand-ins of this run, by their names. */
  private readonly madeUp = new Map<string, Value>();
  private clock: Fields | undefined;

  constructor(
    readonly target: RunTarget,
    readonly input: RunInput,
    readonly recorder: Recorder,
  ) {
    this.now = recorder.world.now;
    this.stores = new Map([
      ["tooldata", new Map()],
      ["userdata", new Map(fieldsOf(input.given.get("userdata")))],
    ]);
  }

  /** Reads `given`. Fails if it names an unknown agent or timezone, or has no valid moment. */
  start(): void {
    const { given } = this.input;
    this.agent = agentSettings(this.target, given.get("agent"));
    this.vars = new Map([...this.agent.defaults, ...fieldsOf(given.get("vars"))]);
    const session = textAt(given, "session");
    this.session = isSession(session) ? session : undefined;
    this.systemVars = systemVarsIn(this.session, fieldsOf(given.get("system_vars")));
    const now = given.get("now");
    if (now !== undefined) this.now = momentOf(asText(now));
    if (given.has("timezone")) this.clockKeys();
  }

  /** A secret that is not there fails the tool, even where only a branch that is not taken has it. */
  checkSecrets(): void {
    const secrets = listIn(this.input.given.get("secrets"))?.map(bare);
    const lacking = secrets ? [...secretsSpeltIn(this.target.tool)].filter((name) => !secrets.includes(name)) : [];
    if (lacking.length > 0) throw new Failure("secret", `there is no secret ${listOf(lacking, "or")}`);
  }

  checkSession(kind: string): void {
    const needed = sessionNeededBy(kind);
    if (!needed || !this.session || needed === this.session) return;
    const message = `${tick(kind)} works only in ${SESSIONS[needed].noun}, and this is ${SESSIONS[this.session].noun}`;
    throw new Failure("session", message);
  }

  noteClockRead(): void {
    this.recorder.clock = this.now;
  }

  private clockKeys(): Fields {
    const timezone = this.input.given.get("timezone");
    if (timezone === undefined && !this.agent.hasClock) return new Map();
    this.clock ??= clockAt(this.now, timezone === undefined ? this.agent.timezone : asText(timezone));
    return this.clock;
  }

  private valuesOf(root: string): Fields {
    if (root === "system_vars") return this.systemVars;
    return root === "vars" ? this.vars : (this.stores.get(root) ?? fieldsOf(this.input.given.get(root)));
  }

  /** Whether a key that a root lacks gets a stand-in. In a whole tree, `tooldata` has what was published and no more. */
  private isOpen(root: string): boolean {
    return this.input.standIns && (root !== "tooldata" || this.target.tool.role === "operation");
  }

  private valueAt(root: string, path: readonly string[]): Value | undefined {
    const [key = ""] = path;
    const values = this.valuesOf(root);
    const value = dig(values, path);
    if (value !== undefined) return value;
    if (root === "system_vars" && CLOCK_KEYS.includes(key)) {
      const clock = this.clockKeys();
      if (clock.size > 0) this.noteClockRead();
      return dig(clock, path);
    }
    if (this.input.leftOut?.has(`${root}.${key}`)) return undefined;
    const hasPhone = this.agent.hasPhone && !this.session;
    if (!this.isOpen(root) || (root === "system_vars" && PHONE_KEYS.includes(key) && !hasPhone)) return undefined;
    const { schema } = this.target.tool;
    const name = [root, ...path].join(".");
    const sample = () => (root === ARGUMENTS && schema ? sampleOf(schema, path) : undefined);
    return entry(this.madeUp, name, () => sample() ?? standIn(name));
  }

  readonly lookUp = (read: Read): Value | undefined => {
    const { root, path, template } = read;
    // The platform would refuse such a token. Left as it is, it shows where the fault lies.
    if (!path[0] || !template.place.roots.includes(root)) return readText(read);
    return root === "secrets" ? secretValue(path[0]) : this.valueAt(root, path);
  };

  /** The input of a code's handler, and the keys in it whose values nobody gave. */
  codeInput(): { input: Fields; unknowns: Record<string, Unknowns> } {
    const { tool } = this.target;
    const declared = tool.declared.get(ARGUMENTS);
    const input = new Map(OPERATION_ROOTS.map((root) => [root, new Map(this.valuesOf(root))]));
    const fill = (root: string, keys: Iterable<string>) => {
      for (const key of keys) {
        const value = this.valueAt(root, [key]);
        if (value !== undefined) input.get(root)?.set(key, value);
      }
    };
    fill(ARGUMENTS, declared?.names.keys() ?? []);
    fill("system_vars", [...PHONE_KEYS, "channel"]);
    const facts = [...this.clockKeys(), ...(input.get("system_vars") ?? [])];
    input.set("system_vars", new Map(facts.filter(([, value]) => (bare(value) ?? "") !== "")));
    input.set("userdata", new Map([...this.valuesOf("userdata")].filter(([key]) => !isReservedKey("userdata", key))));
    input.set("secrets", new Map([...secretsSpeltIn(tool)].map((name) => [name, secretValue(name)])));

    const isListed = (root: string) =>
      root === ARGUMENTS ? declared?.complete : root === "system_vars" || root === "secrets";
    const unknowns = [...input].map(([root, values]) => {
      const keys = [...values].filter(([, value]) => holdsStandIn(value)).map(([key]) => key);
      return [root, { keys, others: this.isOpen(root) && !isListed(root) }];
    });
    return { input, unknowns: Object.fromEntries(unknowns) };
  }
}
