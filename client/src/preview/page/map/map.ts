// The project's map: each agent with its tools on the left, the keys on the right, and lines between them.
import { groupBy, type MapAgent, type MapKey, type MapPart, type MapTool, type ProjectMap } from "#protocol";
import { agentBadge, inColourOf } from "../agent-badge";
import { type Child, element, fill, onChange, send } from "../dom";
import { type IconName, icon } from "../icons";
import { type Line, Lines } from "./lines";

export const mapPane = element("div", { role: "tabpanel", ariaLabel: "Map", className: "map" });
const lines = new Lines();

/** A part's name, which opens its file. */
function partButton({ id, name, isMissing }: MapPart, className: string, ...children: Child[]): HTMLElement {
  const button = element(
    "button",
    {
      className: `part ${className}${isMissing ? " missing" : ""}`,
      title: isMissing ? `No file of the project has ${name}` : `Open ${name}`,
      ariaDisabled: String(isMissing === true),
      onclick: () => send({ type: "reveal", id }),
    },
    ...children,
    isMissing && element("span", { className: "quiet" }, "not in the project"),
  );
  lines.highlightFrom(button, id);
  return button;
}

const named = (name: string) => element("span", { className: "name" }, name);

const MOST_NAMED = 6;
const someOf = (names: readonly string[]) =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

function namesByKey<T extends MapPart>(parts: readonly T[], keysOf: (part: T) => readonly string[]) {
  const uses = parts.flatMap((part) => keysOf(part).map((key) => ({ key, name: part.name })));
  const byKey = groupBy(uses, ({ key }) => key);
  return ({ id }: MapKey) => (byKey.get(id) ?? []).map(({ name }) => name);
}

class Drawing {
  readonly lines: Line[] = [];
  private readonly tools: ReadonlyMap<string, MapTool>;
  private readonly agents: ReadonlyMap<string, MapAgent>;
  private readonly headers: ReadonlyMap<string, HTMLElement>;
  readonly keys: ReadonlyMap<string, HTMLElement>;

  constructor(private readonly map: ProjectMap) {
    this.tools = new Map(map.tools.map((tool) => [tool.id, tool]));
    this.agents = new Map(map.agents.map((agent) => [agent.id, agent]));
    this.headers = new Map(map.agents.map((agent) => [agent.id, this.header(agent)]));
    const writersOf = namesByKey(map.tools, ({ writes }) => writes);
    const readersOf = namesByKey([...map.tools, ...map.agents], ({ reads }) => reads);
    this.keys = new Map(map.keys.map((key) => [key.id, this.key(key, writersOf(key), readersOf(key))]));
  }

  private header(agent: MapAgent): HTMLElement {
    const kind = agent.isTask && element("span", { className: "tag" }, "task");
    return inColourOf(agent.name, partButton(agent, "agent-name", agentBadge(agent.name), named(agent.name), kind));
  }

  /** The lines say who writes and reads a key. So does its text, for a screen reader and for a map of many lines. */
  private key(key: MapKey, writers: string[], readers: string[]): HTMLElement {
    const users = (verb: string, names: string[], none: string) =>
      names.length > 0
        ? element("span", { className: "users" }, element("span", { className: verb }, `${verb} by `), someOf(names))
        : element("span", { className: "users none" }, none);
    return partButton(
      key,
      "key",
      named(key.name),
      users("written", key.isGivenAtStart ? ["the session’s start", ...writers] : writers, "nothing writes it"),
      users("read", readers, "nothing else reads it"),
    );
  }

  private connect(
    from: HTMLElement,
    { id, reads, writes = [] }: MapPart & { reads: readonly string[]; writes?: readonly string[] },
  ): void {
    for (const [kind, keys] of [
      ["writes", writes],
      ["reads", reads],
    ] as const)
      for (const key of keys) this.lines.push({ kind, from, to: this.keys.get(key) as HTMLElement, ids: [id, key] });
  }

  private leadTo(from: HTMLElement, source: string, target: string): void {
    this.lines.push({ kind: "leads", from, to: this.headers.get(target) as HTMLElement, ids: [source, target] });
  }

  private toolRow(id: string, hook?: string): HTMLElement {
    const tool = this.tools.get(id) as MapTool;
    const row = partButton(
      tool,
      "row",
      icon(hook ? "hook" : "tool"),
      named(tool.name),
      hook && element("span", { className: "tag" }, hook),
      tool.description && element("span", { className: "about" }, tool.description),
    );
    this.connect(row, tool);
    for (const target of tool.leadsTo) this.leadTo(row, id, target);
    return row;
  }

  private exitRow(source: string, id: string): HTMLElement {
    const target = this.agents.get(id) as MapAgent;
    const [name, verb]: [IconName, string] = target.isTask ? ["task", "starts"] : ["handoff", "hands off to"];
    const row = partButton(
      target,
      "row exit",
      icon(name),
      element("span", {}, `${verb} `, element("b", {}, target.name)),
    );
    this.leadTo(row, source, id);
    return row;
  }

  agentCard(agent: MapAgent): HTMLElement {
    const header = this.headers.get(agent.id) as HTMLElement;
    this.connect(header, agent);
    return element(
      "section",
      { className: "group", ariaLabel: agent.name },
      header,
      ...agent.tools.map(({ id, hook }) => this.toolRow(id, hook)),
      ...agent.leadsTo.map((id) => this.exitRow(agent.id, id)),
    );
  }

  looseTools(): Child {
    const taken = new Set(this.map.agents.flatMap(({ tools }) => tools.map(({ id }) => id)));
    const loose = this.map.tools.filter(({ id }) => !taken.has(id));
    const title = "Tools that no agent has";
    const rows = loose.map(({ id }) => this.toolRow(id));
    return (
      loose.length > 0 &&
      element("section", { className: "group loose", ariaLabel: title }, element("h2", {}, title), ...rows)
    );
  }
}

const legend = (kind: Line["kind"], text: string) => element("span", { className: `legend ${kind}` }, text);

export const showMap = onChange((map: ProjectMap | undefined) => {
  if (!map) return fill(mapPane);
  const drawing = new Drawing(map);
  const groups = element(
    "div",
    { className: "groups" },
    ...map.agents.map((agent) => drawing.agentCard(agent)),
    drawing.looseTools(),
  );
  const keys = element("div", { className: "keys" }, ...drawing.keys.values());
  const hasKeys = map.keys.length > 0;
  const board = element(
    "div",
    { className: hasKeys ? "board with-keys" : "board" },
    lines.element,
    groups,
    hasKeys && keys,
  );
  const heading = element(
    "header",
    {},
    element("h2", {}, "Agents and tools"),
    legend("writes", "writes"),
    legend("reads", "reads"),
    element("h2", {}, map.store),
  );
  fill(mapPane, hasKeys && heading, board);
  lines.show(board, drawing.lines, [...drawing.keys.values()]);
});
