// The values that one run can read.
import { entry } from "../../../collections";
import { schemaValidator } from "../../../lazy";
import type { Read, Tool } from "../../../model/document";
import { asText, jsonText } from "../../../model/print";
import { readText } from "../../../model/spans";
import { bare, dig, fieldsOf, listIn, secretValue, standIn, type Value, valueIn } from "../../../model/value";
import { Failure, type Setup } from "../../../run/run";
import { sampleOf } from "../../../run/samples";
import type { Node } from "../../../syntax/node";
import { listOf } from "../../../text/words";
import { secretsSpeltIn } from "../code/secrets";
import { CLOCK_KEYS } from "../roots";
import { clockAt } from "./clock";

type Validator = InstanceType<ReturnType<typeof schemaValidator>["Validator"]>;
const validators = new WeakMap<Tool, Validator>();

/** Without a prototype, an object has no `constructor` for a schema to find. */
const plain = (value: Value) =>
  JSON.parse(jsonText(value), (_key, each) =>
    each?.constructor === Object ? Object.setPrototypeOf(each, null) : each,
  );

function argumentFault(tool: Tool, schema: Node, args: Value): string | undefined {
  try {
    const validator = entry(validators, tool, () => {
      // In JSON Schema 2020-12, `format` describes a value and does not judge it.
      const lenient = JSON.parse(jsonText(valueIn(schema)), (key, each) =>
        key === "format" && typeof each === "string" ? undefined : each,
      );
      return new (schemaValidator().Validator)(lenient, "2020-12");
    });
    const cause = validator.validate(plain(args)).errors.findLast(({ keyword }) => keyword !== "false");
    return cause && `args${decodeURI(cause.instanceLocation).slice(1).replaceAll("/", ".")}: ${cause.error}`;
  } catch (error) {
    return `the schema cannot be applied: ${(error as Error).message.split("\n")[0]}`;
  }
}

export class RunState {
  readonly tooldata = new Map<string, Value>();
  readonly userdata: Map<string, Value>;
  private clock: Map<string, string> | undefined;

  constructor(
    private readonly tool: Tool,
    private readonly setup: Setup,
  ) {
    this.userdata = new Map(fieldsOf(setup.given.get("userdata")));
  }

  /** Fails as the platform does before the first operation. */
  start(): void {
    const { tool } = this;
    const { given, standIns } = this.setup;
    const fault = tool.schema && !standIns && argumentFault(tool, tool.schema.root, given.get("args") ?? new Map());
    if (fault) throw new Failure(`the arguments break json_schema: ${fault}`);

    const secrets = listIn(given.get("secrets"))?.map(bare);
    const lacking = secrets ? [...secretsSpeltIn(tool)].filter((name) => !secrets.includes(name)) : [];
    if (lacking.length > 0) throw new Failure(`there is no secret ${listOf(lacking, "or")}`);
    if (given.has("now") || given.has("timezone")) this.readClock("now");
  }

  private readClock(key: string): string | undefined {
    const [now, timezone] = ["now", "timezone"]
      .map((name) => this.setup.given.get(name))
      .map((value) => (value === undefined ? value : asText(value)));
    this.clock ??= clockAt(now, timezone);
    return this.clock.get(key);
  }

  store(root: string): Map<string, Value> {
    return root === "userdata" ? this.userdata : this.tooldata;
  }

  readonly lookUp = (read: Read): Value | undefined => {
    const { root, path, template } = read;
    const [key = "", ...below] = path;
    // The platform would refuse such a token. Left as it is, it shows where the fault lies.
    if (!key || !template.place.roots.includes(root)) return readText(read);
    if (root === "secrets") return secretValue(key);

    const given = root === "tooldata" || root === "userdata" ? this.store(root) : fieldsOf(this.setup.given.get(root));
    const value = dig(given, path);
    if (value !== undefined) return value;
    if (root === "system_vars" && CLOCK_KEYS.includes(key)) return dig(this.readClock(key), below);
    const { schema, role } = this.tool;
    // In a whole tree, `tooldata` has what the run has published and no more.
    if (!this.setup.standIns || (root === "tooldata" && role !== "operation")) return undefined;
    return (root === "args" && schema ? sampleOf(schema, path) : undefined) ?? standIn([root, ...path].join("."));
  };
}
