// Line icons on a grid of 16, in the colour of the text around them.
import type { Icon } from "#protocol";
import { element } from "./dom";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z";

const OF_STEPS: Record<Icon, string> = {
  request: `${RING}M2 8h12M8 1.75c-3.3 3.5-3.3 9 0 12.5c3.3-3.5 3.3-9 0-12.5`,
  code: "M5 4.5L1.5 8L5 11.5M11 4.5L14.5 8L11 11.5M9.2 3L6.8 13",
  screen: "M2 3h12v8H2zM8 11v2.5M5 13.5h6",
  fork: "M8 1.5L14.5 8L8 14.5L1.5 8z",
  store: "M3 4c0-2.7 10-2.7 10 0s-10 2.7-10 0v8c0 2.7 10 2.7 10 0V4M3 8c0 2.7 10 2.7 10 0",
  speech: "M2 3h12v8H7.5L4.5 14v-3H2z",
  spark: "M8 1.5c.6 4 2.5 5.9 6.5 6.5c-4 .6-5.9 2.5-6.5 6.5c-.6-4-2.5-5.9-6.5-6.5c4-.6 5.9-2.5 6.5-6.5z",
  note: "M3 2h10v12H3zM5.5 5.5h5M5.5 8h5M5.5 10.5h3",
  keypad: "M6.5 2L5 14M11 2L9.5 14M2.5 5.5H14M2 10.5h11.5",
  person: "M8 2a2.75 2.75 0 1 0 0 5.5A2.75 2.75 0 0 0 8 2zM2.5 14c.5-5.5 10.5-5.5 11 0",
  phone: "M2.5 2.5h3l1 3L5 7c.8 1.8 2.2 3.2 4 4l1.5-1.5l3 1v3c-6 .5-11.5-5-11-11z",
  stop: `${RING}M6 6h4v4H6z`,
  unknown: `${RING}M6.2 6.3c.3-2.2 3.7-2 3.6 0C9.8 7.6 8 7.6 8 9.2M8 11.3v.2`,
};

const PATHS = {
  ...OF_STEPS,
  pass: `${RING}M5.2 8.2l2 2l3.6-4.2`,
  error: `${RING}M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6`,
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.5v.1",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  undo: "M3 2.5V6h3.5M3.2 6A5.2 5.2 0 1 1 3 9.5",
  omit: `${RING}M3.6 12.4l8.8-8.8`,
  close: "M4 4l8 8M12 4l-8 8",
  chevron: "M6 4l4 4l-4 4",
  enlarge: "M4 7.5l4-4l4 4M4 12.5l4-4l4 4",
  indent: "M2 3.5h12M6 6.5h8M6 9.5h8M2 12.5h12",
  tool: "M10.8 2.1a3.7 3.7 0 0 0-4.2 5L2.3 11.4a1.6 1.6 0 0 0 2.3 2.3L8.9 9.4a3.7 3.7 0 0 0 5-4.2L11.7 7.3L9.3 6.7L8.7 4.3z",
  hook: "M9 1.5L3.5 9H7.5L7 14.5L12.5 7H8.5z",
  handoff: "M2 8h9M8 4.5L11.5 8L8 11.5M14 3v10",
  task: "M2.5 2.5h11v11h-11zM5.3 8.2l1.9 1.9l3.5-4.1",
  edit: "M2.5 13.5l.7-3.2L11 2.5L13.5 5l-7.8 7.8zM9.5 4L12 6.5",
  add: "M8 3v10M3 8h10",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4",
  open: "M7 3H3v10h10V9M9.5 2.5h4v4M13.5 2.5L7.5 8.5",
  enter: "M13 3.5V9H3.5M6.5 6L3.5 9l3 3",
  reply: "M6 3.5L2.5 7L6 10.5M2.5 7H10c4.5 0 4.5 6 0 6",
};

export type IconName = keyof typeof PATHS;

export function svgElement(tag: string, attributes: Record<string, string>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function icon(name: IconName): SVGElement {
  const svg = svgElement("svg", { viewBox: "0 0 16 16", class: `icon icon-${name}`, "aria-hidden": "true" });
  svg.append(svgElement("path", { d: PATHS[name] }));
  return svg;
}

export const iconButton = (name: IconName, title: string, onclick?: () => void): HTMLButtonElement =>
  element("button", { className: "tool", title, ariaLabel: title, onclick }, icon(name));
