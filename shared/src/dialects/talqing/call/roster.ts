// The agents of a project as a call meets them: each with its hooks, and with all that its model can call.
import { entry, once } from "../../../collections";
import type { Document, Tool } from "../../../model/document";
import { type AgentFacts, agentFactsOf, agentKey, type Fact } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { field, isOn, itemsOf, type Node, type StringNode, textOf } from "../../../syntax/node";
import type { Hook } from "../agent/hooks";
import { agentOf, type HandoffEntry, type TalqingAgent, type TaskEntry, type ToolEntry } from "../agent/model";
import { attachedTools } from "../agent/toolbox";

const SUBMIT_RESULT = "submit_result";
const GIVE_UP = "finish_without_result";

/** A tool, and the file that holds it. */
export interface PlacedTool {
  readonly document: Document;
  readonly tool: Tool;
}

/** An argument of a tool that Talqing makes by itself. */
export interface Parameter {
  readonly name: string;
  readonly required: boolean;
  /** As a task's `output` names it. Any other parameter is text. */
  readonly type: string;
}

/** Something that the model can call. A `target` is undefined if the project has no file for it. */
export type Action = { readonly name: string } & (
  | ({ readonly kind: "tool" } & PlacedTool)
  | ({ readonly parameters: readonly Parameter[] } & (
      | { readonly kind: "handoff"; readonly entry: HandoffEntry; readonly target: CallAgent | undefined }
      | { readonly kind: "task"; readonly entry: TaskEntry; readonly target: CallAgent | undefined }
      | { readonly kind: "finish" }
    ))
);

/** An agent or a task. */
export interface CallAgent {
  /** Unique in the project. */
  readonly key: string;
  readonly name: string;
  readonly isTask: boolean;
  readonly document: Document;
  readonly definition: TalqingAgent;
  readonly facts: AgentFacts;
  readonly hooks: ReadonlyMap<Hook, PlacedTool>;
  /** The tools and hooks that it names, and that the project has no file for. */
  readonly unknownTools: readonly ToolEntry[];
  /** What its model can call, by name. Agents may hand off in a circle, so this is worked out on first use. */
  actions(): ReadonlyMap<string, Action>;
}

const text = (name: string, required: boolean): Parameter => ({ name, required, type: "string" });

/** A task's variables that the agent does not declare. */
function parametersOfTask(task: TalqingAgent | undefined, agent: TalqingAgent): Parameter[] {
  const own = (task?.variables ?? []).filter((name) => !agent.variables.some(({ value }) => value === name.value));
  const hasDefault = (name: StringNode) => task?.defaults.some(([key]) => key === name.value);
  return own.map((name) => text(name.value, isOn(name.parent as Node, "required") && !hasDefault(name)));
}

function finishingActions({ node }: TalqingAgent): Action[] {
  const outputs = itemsOf(field(node, "output")).map((output) => ({
    name: textOf(output, "name") ?? "",
    required: isOn(output, "required"),
    type: textOf(output, "type") ?? "string",
  }));
  return [
    { kind: "finish", name: SUBMIT_RESULT, parameters: outputs },
    { kind: "finish", name: GIVE_UP, parameters: [text("reason", false)] },
  ];
}

/** It reads the project lazily, and keeps what it has read. So make a new one once a file has changed. */
export class Roster {
  private readonly documents = new Map<string, Document | undefined>();
  private readonly agents = new Map<TalqingAgent, CallAgent>();

  constructor(
    readonly surroundings: Surroundings,
    private readonly read = (path: string) => surroundings.documentAt(path),
  ) {}

  documentAt(path: string): Document | undefined {
    return entry(this.documents, path, () => this.read(path));
  }

  /** The agent, or the stored task, that a file holds. */
  agentAt(path: string): CallAgent | undefined {
    const document = this.documentAt(path);
    const definition = document && agentOf(document);
    return definition && this.agentFor(document, definition);
  }

  /** The project's agents, without tasks, in the order of their paths. */
  allAgents(): CallAgent[] {
    return [...new Set(this.surroundings.keys("agent"))].sort().flatMap((path) => this.agentAt(path) ?? []);
  }

  /** The agent that a handoff leads to, by its id or its name. */
  handoffTarget(reference: string): CallAgent | undefined {
    const [fact] = this.surroundings.referredTo("agent", reference);
    return fact && this.agentAt(fact.path);
  }

  private toolOf(fact: Fact | undefined): PlacedTool | undefined {
    const document = fact && this.documentAt(fact.path);
    const tool = document?.tools[fact?.tool ?? -1];
    return document && tool && { document, tool };
  }

  private toolOfEntry({ id, inline }: ToolEntry, document: Document): PlacedTool | undefined {
    if (inline) return { document, tool: inline };
    const [fact] = id ? this.surroundings.referredTo("tool", id.value) : [];
    return this.toolOf(fact);
  }

  private taskOfEntry({ id, inline }: TaskEntry, document: Document): CallAgent | undefined {
    if (inline) return this.agentFor(document, inline);
    const [fact] = id ? this.surroundings.referredTo("task", id.value) : [];
    return fact && this.agentAt(fact.path);
  }

  private agentFor(document: Document, definition: TalqingAgent): CallAgent {
    return entry(this.agents, definition, () => {
      const facts = agentFactsOf(document, definition);
      const tools = new Map(definition.toolEntries.map((each) => [each, this.toolOfEntry(each, document)]));
      const agent: CallAgent = {
        key: agentKey(facts),
        name: facts.name,
        isTask: facts.isTask,
        document,
        definition,
        facts,
        hooks: new Map([...tools].flatMap(([{ hook }, tool]) => (hook && tool ? [[hook, tool] as const] : []))),
        unknownTools: definition.toolEntries.filter((each) => !tools.get(each)),
        actions: once(() => {
          const listed = [...tools].flatMap(([{ hook }, tool]) => (!hook && tool) || []);
          return new Map(this.actionsOf(agent, listed).map((action) => [action.name, action]));
        }),
      };
      return agent;
    });
  }

  private actionsOf({ document, definition, hooks, isTask }: CallAgent, listed: readonly PlacedTool[]): Action[] {
    const taken = new Set([...hooks.values(), ...listed].map(({ tool }) => tool.name?.value));
    const attached = (isTask ? [] : attachedTools(this.surroundings, document.path))
      .filter(({ name }) => !taken.has(name))
      .flatMap((fact) => this.toolOf(fact) ?? []);
    const tools = [...listed, ...attached].flatMap((placed): Action[] =>
      placed.tool.name ? [{ kind: "tool", name: placed.tool.name.value, ...placed }] : [],
    );
    if (isTask) return [...tools, ...finishingActions(definition)];

    const handoffs = definition.handoffs.flatMap((entry): Action[] => {
      const { toolName: name, id = entry.name, context } = entry;
      const parameters = context === "summary" ? [text("summary", true)] : [];
      return name && id ? [{ kind: "handoff", name, entry, parameters, target: this.handoffTarget(id.value) }] : [];
    });
    const tasks = definition.taskEntries.flatMap((entry): Action[] => {
      const target = this.taskOfEntry(entry, document);
      const parameters = parametersOfTask(target?.definition, definition);
      return entry.name ? [{ kind: "task", name: entry.name.value, entry, parameters, target }] : [];
    });
    return [...tools, ...handoffs, ...tasks];
  }
}
