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

const drawnFrom = new WeakMap<Element, string>();

/** Makes a parent's children show `items`, and draws again only those whose `look` has changed. */
export function showList<T>(
  parent: Element,
  items: readonly T[],
  draw: (item: T) => Element,
  look: (item: T) => unknown = (item) => item,
): void {
  const old = [...parent.children];
  items.forEach((item, index) => {
    const signature = JSON.stringify(look(item));
    const present = old[index];
    if (present && drawnFrom.get(present) === signature) return;
    const fresh = draw(item);
    drawnFrom.set(fresh, signature);
    if (present) present.replaceWith(fresh);
    else parent.append(fresh);
  });
  for (const extra of old.slice(items.length)) extra.remove();
}
