// How the page is arranged. It outlasts a reload.
import type { Layout } from "../messages";
import { element, savedState, saveState } from "./dom";

const DEFAULT: Layout = {
  tab: "Values",
  callTab: "Transcript",
  share: 56,
  indented: false,
  enlarged: false,
  exact: false,
};

export let layout: Layout = { ...DEFAULT, ...savedState().layout };
const listeners: (() => void)[] = [];

export function arrange(change: Partial<Layout>): void {
  layout = { ...layout, ...change };
  saveState({ layout });
  for (const listener of listeners) listener();
}

/** Calls `work` now, and after each change of the layout. */
export function whenArranged(work: () => void): void {
  listeners.push(work);
  work();
}

/** Makes a button switch one part of the layout on and off. */
export function toggling(setting: "indented" | "enlarged" | "exact", button: HTMLButtonElement): HTMLButtonElement {
  button.onclick = () => arrange({ [setting]: !layout[setting] });
  whenArranged(() => {
    button.ariaPressed = String(layout[setting]);
  });
  return button;
}

/** Two tabs, between which the arrow keys move. */
export function tabList<Setting extends "tab" | "callTab">(
  setting: Setting,
  names: readonly Layout[Setting][],
): HTMLElement {
  const tabs = names.map((name) =>
    element("button", { role: "tab", name, onclick: () => arrange({ [setting]: name }) }, name),
  );
  whenArranged(() => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab.name === layout[setting]);
      tab.tabIndex = tab.name === layout[setting] ? 0 : -1;
    }
  });
  const onkeydown = ({ key }: KeyboardEvent) => {
    const other =
      key === "ArrowLeft" || key === "ArrowRight" ? tabs.find(({ name }) => name !== layout[setting]) : undefined;
    other?.click();
    other?.focus();
  };
  return element("div", { role: "tablist", onkeydown }, ...tabs);
}

const [LEAST_SHARE, MOST_SHARE, STEP] = [15, 90, 5];
const resize = (share: number) => arrange({ share: Math.min(MOST_SHARE, Math.max(LEAST_SHARE, share)) });

/** The line between a run's outcome and its values. Each scrolls by itself, so the outcome stays in sight while typing. */
export const sash: HTMLElement = element("div", {
  className: "sash",
  role: "separator",
  ariaLabel: "Height of the outcome",
  tabIndex: 0,
  onpointerdown: ({ pointerId }) => sash.setPointerCapture(pointerId),
  onpointermove({ pointerId, clientY }) {
    if (!sash.hasPointerCapture(pointerId)) return;
    const { top, height } = (sash.parentElement as HTMLElement).getBoundingClientRect();
    resize((100 * (clientY - top)) / height);
  },
  onkeydown({ key }) {
    if (key === "ArrowUp" || key === "ArrowDown") resize(layout.share + (key === "ArrowUp" ? -STEP : STEP));
  },
});

whenArranged(() => {
  document.body.style.setProperty("--share", `${layout.share}%`);
  document.body.classList.toggle("indented", layout.indented);
  sash.ariaValueNow = String(Math.round(layout.share));
});
