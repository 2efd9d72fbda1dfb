import type { FromPage, SavedState } from "../messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};
const host = acquireVsCodeApi();

export const send = (message: FromPage): void => host.postMessage(message);

export const savedState = (): SavedState => host.getState() ?? {};
export const saveState = (part: SavedState): void => host.setState({ ...savedState(), ...part });

export type Child = Node | string | false | undefined;

/** A string child becomes a text node. Nothing on the page is ever parsed as HTML. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** A button that looks like a link. */
export const link = (text: string, onclick: () => void): HTMLButtonElement =>
  element("button", { className: "link", onclick }, text);

/** A message of ours, with the names between its backticks set as code. */
export const withCode = (text: string): Child[] =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** Gives a parent these children. A child that it already has is not moved, and so keeps the focus. */
export function setChildren(parent: Element, children: readonly Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Draws each item once. An item that a delta did not change is the same object as before, and keeps its element. */
export function drawnOnce<T extends object>(draw: (item: T) => HTMLElement): (item: T) => HTMLElement {
  const drawn = new WeakMap<T, HTMLElement>();
  return (item) => {
    const made = drawn.get(item) ?? draw(item);
    drawn.set(item, made);
    return made;
  };
}

/** Calls `work` only when one of its arguments is not the same as the last time. */
export function onChange<A extends unknown[]>(work: (...parts: A) => void): (...parts: A) => void {
  let last: A | undefined;
  return (...parts) => {
    if (last?.every((part, index) => part === parts[index])) return;
    last = parts;
    work(...parts);
  };
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}
