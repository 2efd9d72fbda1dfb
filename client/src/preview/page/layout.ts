// The two panes, each of which scrolls by itself, so that the outcome stays in sight while a value is typed.
import type { Layout } from "../messages";
import { element, keep, kept } from "./dom";
import { iconButton } from "./icons";

const TABS = ["Values", "Flow"] as const;
const [LEAST_SHARE, MOST_SHARE, STEP] = [15, 90, 5];

export let layout: Layout = kept().layout ?? { tab: "Values", share: 56, indented: false, enlarged: false };
let onArranged = () => {};

export function arrange(change: Partial<Layout>): void {
  layout = { ...layout, ...change };
  keep({ layout });
  document.body.style.setProperty("--share", `${layout.share}%`);
  document.body.classList.toggle("indented", layout.indented);
  document.body.classList.toggle("enlarged", layout.enlarged && layout.tab === "Flow");
  enlarge.hidden = layout.tab !== "Flow";
  enlarge.ariaPressed = String(layout.enlarged);
  sash.ariaValueNow = String(Math.round(layout.share));
  indent.ariaPressed = String(layout.indented);
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.name === layout.tab);
    tab.tabIndex = tab.name === layout.tab ? 0 : -1;
  }
  onArranged();
}

export function whenArranged(work: () => void): void {
  onArranged = work;
  arrange({});
}

const resize = (share: number) => arrange({ share: Math.min(MOST_SHARE, Math.max(LEAST_SHARE, share)) });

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

export const indent = iconButton("indent", "Indent JSON", () => arrange({ indented: !layout.indented }));

export const enlarge = iconButton("enlarge", "Enlarge the flow", () => arrange({ enlarged: !layout.enlarged }));

const tabs = TABS.map((tab) => element("button", { role: "tab", name: tab, onclick: () => arrange({ tab }) }, tab));

export const tabList = element(
  "div",
  {
    role: "tablist",
    onkeydown({ key }) {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const other = tabs.find(({ name }) => name !== layout.tab);
      other?.click();
      other?.focus();
    },
  },
  ...tabs,
);
