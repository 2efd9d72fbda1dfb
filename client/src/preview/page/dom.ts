import type { FromPage } from "../messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };
const host = acquireVsCodeApi();

export const send = (message: FromPage): void => host.postMessage(message);

type Child = Node | string | false | undefined;

/** A string child becomes a text node. Nothing on the page is ever parsed as HTML. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

const drawnFrom = new WeakMap<Element, unknown>();

/** Makes a parent's children show `items`, and draws again only those whose `identity` has changed. */
export function showList<T>(
  parent: Element,
  items: readonly T[],
  draw: (item: T) => Element,
  identity = (item: T): unknown => item,
): void {
  const old = [...parent.children];
  items.forEach((item, index) => {
    const present = old[index];
    if (present && drawnFrom.get(present) === identity(item)) return;
    const fresh = draw(item);
    drawnFrom.set(fresh, identity(item));
    if (present) present.replaceWith(fresh);
    else parent.append(fresh);
  });
  for (const extra of old.slice(items.length)) extra.remove();
}
