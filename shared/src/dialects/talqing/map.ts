// Gathers a project's agents, tools and `userdata` keys, and what joins them.
import { entry } from "../../collections";
import { type Document, eachStep, readsOf, type Step } from "../../model/document";
import type { Location } from "../../model/finding";
import { agentFactsOf, agentKey, type Fact } from "../../project/facts";
import { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import type { Owner, Summary } from "../../project/summary";
import type { MapAgent, MapKey, MapTool, ProjectMap } from "../../protocol/map";
import { type StringNode, textOf } from "../../syntax/node";
import { baseName } from "../../text/paths";
import { agentAndTasksOf, type TalqingAgent } from "./agent/model";
import { isThereAtStart, startingAgents } from "./agent/starting";
import { attachedTools } from "./agent/toolbox";
import { isOperation } from "./operations";
import { SESSION_STORE } from "./tokens/sessions";

export interface LocatedMap {
  readonly map: ProjectMap;
  /** Where each part is written, by its id. */
  readonly places: ReadonlyMap<string, Location>;
}

/** What the map needs of a tool, beyond its file's summary. */
interface ToolDetails {
  readonly description: string | undefined;
  readonly handsOffTo: readonly string[];
  /** The keys whose value it takes from outside. A key that it has just written itself is not among them. */
  readonly takes: ReadonlySet<string>;
}

/** A summary lasts as long as its file's text. So while one file is typed in, no other tool's is parsed again. */
const knownDetails = new WeakMap<Summary, ToolDetails[]>();

function* keysTaken(steps: readonly Step[], before: ReadonlySet<string> = new Set()): Generator<string> {
  const written = new Set(before);
  for (const step of steps) {
    for (const { root, path } of readsOf(step))
      if (root === SESSION_STORE && path[0] && !written.has(path[0])) yield path[0];
    for (const { root, key, optional } of step.writes) if (root === SESSION_STORE && !optional) written.add(key);
    for (const branch of step.branches) yield* keysTaken(branch.steps, written);
  }
}

function detailsOf({ tools }: Document): ToolDetails[] {
  return tools.map(({ node, steps }) => {
    const handsOffTo: string[] = [];
    eachStep(steps, (step) => isOperation(step) && step.handsOffTo && handsOffTo.push(step.handsOffTo.value));
    return { description: textOf(node, "description"), handsOffTo, takes: new Set(keysTaken(steps)) };
  });
}

const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

class MapBuilder {
  readonly places = new Map<string, Location>();
  readonly agents = new Map<string, MapAgent>();
  readonly tools = new Map<string, MapTool>();
  readonly keys = new Map<string, MapKey>();
  private readonly ids = {
    agent: new Map<string, string>(),
    tool: new Map<string, string>(),
    key: new Map<string, string>(),
  };

  constructor(private readonly file: FileInProject) {}

  private idOf(kind: keyof typeof this.ids, identity: string): string {
    const ids = this.ids[kind];
    return entry(ids, identity, () => `${kind}${ids.size + 1}`);
  }

  private toolId({ path, tool }: Pick<Fact, "path" | "tool">): string {
    return this.idOf("tool", `${path}#${tool}`);
  }

  /** The keys that one tool, or one agent's texts, reads or writes. */
  private keysOf(path: string, owner: number | undefined, role: "read" | "write"): string[] {
    const { occurrences = [] } = this.file.project.summary(path) ?? {};
    const own = occurrences.filter((each) => each.root === SESSION_STORE && each.owner === owner && each.role === role);
    return unique(
      own.map(({ key, start, end }) => {
        const id = this.idOf("key", key);
        entry(this.keys, id, () => ({ id, name: key, isGivenAtStart: isThereAtStart(key, this.file) }));
        // A click on a key goes to a place that writes it, if there is one.
        if (role === "write" || !this.places.has(id)) this.places.set(id, { path, start, end });
        return id;
      }),
    );
  }

  /** The agent or task that a reference names. One that no file has is on the map too, so that the gap shows. */
  private agentNamed(reference: string, isTask: boolean): string {
    const [found] = this.file.referredTo(isTask ? "task" : "agent", reference);
    if (found) return this.idOf("agent", agentKey(found));
    const id = this.idOf("agent", `missing ${reference}`);
    this.agents.set(id, { id, name: reference, isMissing: true, isTask, tools: [], leadsTo: [], reads: [] });
    return id;
  }

  /** The tool that a reference names. One that no file has is on the map too, unless it may be among the attached tools. */
  private toolNamed({ value }: StringNode, mayBeAttached: boolean): string[] {
    const [found] = this.file.referredTo("tool", value);
    if (found) return [this.toolId(found)];
    if (mayBeAttached) return [];
    const id = this.idOf("tool", `missing ${value}`);
    this.tools.set(id, { id, name: value, isMissing: true, reads: [], writes: [], leadsTo: [] });
    return [id];
  }

  addAgent(document: Document, agent: TalqingAgent): void {
    const { path, tools } = document;
    const facts = agentFactsOf(document, agent);
    const id = this.idOf("agent", agentKey(facts));
    const attached = facts.isTask ? [] : attachedTools(this.file, path).map((each) => this.toolId(each));
    const listed = agent.toolEntries.flatMap(({ hook, id, inline }) => {
      const ids = inline
        ? [this.toolId({ path, tool: tools.indexOf(inline) })]
        : id
          ? this.toolNamed(id, !hook && attached.length > 0)
          : [];
      return ids.map((id) => ({ id, hook }));
    });
    const listedIds = new Set(listed.map(({ id }) => id));
    const others = attached.filter((id) => !listedIds.has(id)).map((id) => ({ id, hook: undefined }));
    const handoffs = agent.handoffs.flatMap(({ id, name }) => id ?? name ?? []);
    const tasks = agent.taskEntries.flatMap(({ id, inline }) =>
      inline ? this.idOf("agent", agentKey({ path, task: inline.task })) : id ? this.agentNamed(id.value, true) : [],
    );
    this.places.set(id, { path, ...facts.span });
    this.agents.set(id, {
      id,
      name: facts.name,
      isTask: facts.isTask,
      tools: [...listed, ...others].sort((a, b) => Number(!a.hook) - Number(!b.hook)),
      leadsTo: unique([...handoffs.map(({ value }) => this.agentNamed(value, false)), ...tasks]),
      reads: this.keysOf(path, tools.indexOf(agent.prose), "read"),
    });
  }

  addTool({ path, index, name, span }: Owner, { description, handsOffTo, takes }: ToolDetails): void {
    const id = this.toolId({ path, tool: index });
    this.places.set(id, { path, ...span });
    this.tools.set(id, {
      id,
      name: name || baseName(path),
      description,
      writes: this.keysOf(path, index, "write"),
      reads: this.keysOf(path, index, "read").filter((key) => takes.has(this.keys.get(key)?.name ?? "")),
      leadsTo: unique(handsOffTo.map((reference) => this.agentNamed(reference, false))),
    });
  }
}

/** The agents at which a call starts come first. Undefined if the project has no tool and no agent. */
export function mapOf(project: Project): LocatedMap | undefined {
  const summaryOf = (path: string) => project.summary(path) as Summary;
  const documentOf = (path: string) => project.document(path) as Document;
  const paths = project
    .paths()
    .filter((path) => summaryOf(path).owners.length > 0)
    .sort();
  const agentPaths = paths.filter((path) => summaryOf(path).owners.some(({ role }) => role === "prose"));
  // A tool's name is looked up in the dialect of the file that asks, so an agent's file asks if there is one.
  const [asker] = [...agentPaths, ...paths];
  if (asker === undefined) return undefined;
  const file = new FileInProject(documentOf(asker), project);
  const builder = new MapBuilder(file);

  for (const path of unique([...startingAgents(file).map(({ agent }) => agent.path), ...agentPaths])) {
    const document = documentOf(path);
    for (const agent of agentAndTasksOf(document)) builder.addAgent(document, agent);
  }
  for (const path of paths) {
    const details = entry(knownDetails, summaryOf(path), () => detailsOf(documentOf(path)));
    for (const owner of summaryOf(path).owners)
      if (owner.role !== "prose") builder.addTool(owner, details[owner.index] as ToolDetails);
  }
  const { agents, tools, keys, places } = builder;
  const inOrder = <T extends { isMissing?: boolean }>(parts: Map<string, T>) =>
    [...parts.values()].sort((a, b) => Number(a.isMissing ?? false) - Number(b.isMissing ?? false));
  return { map: { store: SESSION_STORE, agents: inOrder(agents), tools: inOrder(tools), keys: inOrder(keys) }, places };
}
