// Each agent has a colour and an initial, which are the same in the transcript and on the map.
import { element } from "./dom";

const COLOURS = ["blue", "purple", "green", "cyan", "magenta"];
const met = new Map<string, string>();

/** A CSS colour of the theme. Agents get theirs in the order in which the page meets them. */
function colourOf(agent: string): string {
  if (!met.has(agent)) met.set(agent, `var(--agent-${COLOURS[met.size % COLOURS.length]})`);
  return met.get(agent) as string;
}

export function inColourOf<T extends HTMLElement>(agent: string, part: T): T {
  part.style.setProperty("--agent", colourOf(agent));
  return part;
}

export const agentBadge = (agent: string): HTMLElement =>
  inColourOf(agent, element("span", { className: "badge", ariaHidden: "true" }, [...agent.trim()][0]?.toUpperCase()));
