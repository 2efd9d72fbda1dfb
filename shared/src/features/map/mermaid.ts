// A project's map as a Mermaid flowchart.
import type { MapPart, ProjectMap } from "../../protocol/map";

/**
 * Mermaid reads its own syntax, Markdown and HTML in a label, even between quotes. So all but plain words is written as
 * character codes. It also takes `direction TB` for a statement wherever that stands.
 */
const SYNTAX = /[^\p{L}\p{M}\p{N} _.-]|(?<![\p{L}\p{N}])[_.-]|[_.-](?![\p{L}\p{N}])|(?<=direction) /gu;

const label = (text: string): string =>
  `"${
    text
      .replace(/\s+/g, " ")
      .trim()
      .replace(SYNTAX, (each) => `#${each.codePointAt(0)};`) || " "
  }"`;

const node = ({ id, name, isMissing }: MapPart, open: string, close: string) =>
  `${id}${open}${label(name)}${close}${isMissing ? ":::missing" : ""}`;

export function mermaidOf({ store, agents, tools, keys }: ProjectMap): string {
  const tasks = new Set(agents.filter(({ isTask }) => isTask).map(({ id }) => id));
  const leadsTo = (from: string, to: string) => `${from} ==>|${tasks.has(to) ? "task" : "handoff"}| ${to}`;
  const readBy = (key: string, reader: string) => `${key} -.->|read by| ${reader}`;
  const lines = [
    ...agents.map((agent) => node(agent, "([", "])")),
    ...tools.map((tool) => node(tool, "[", "]")),
    ...keys.map((key) => node({ ...key, name: `${store}.${key.name}` }, "[(", ")]")),
    ...agents.flatMap((agent) => [
      ...agent.tools.map(({ id, hook }) => `${agent.id} -->${hook ? `|${hook}|` : ""} ${id}`),
      ...agent.leadsTo.map((id) => leadsTo(agent.id, id)),
      ...agent.reads.map((key) => readBy(key, agent.id)),
    ]),
    ...tools.flatMap((tool) => [
      ...tool.leadsTo.map((id) => leadsTo(tool.id, id)),
      ...tool.writes.map((key) => `${tool.id} -->|writes| ${key}`),
      ...tool.reads.map((key) => readBy(key, tool.id)),
    ]),
  ];
  if ([...agents, ...tools].some(({ isMissing }) => isMissing)) lines.push("classDef missing stroke-dasharray: 4 4");
  return ["flowchart LR", ...lines].join("\n  ");
}
