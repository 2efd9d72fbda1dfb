// Adds a turn to a call: the person says something, or the model calls one of the tools that it has there.
import type { Offer, TranscriptTurn } from "#protocol";
import { element, fill, onChange } from "../dom";
import { type IconName, icon, iconButton } from "../icons";

const ICONS: Record<Offer["kind"], IconName> = { tool: "tool", handoff: "handoff", task: "task", finish: "pass" };

export class Composer {
  private readonly words = element("input", { placeholder: "The person says…", ariaLabel: "The person says" });
  private readonly heading = element("span", { className: "quiet" });
  private readonly offers = element("div", { className: "offers", role: "group", ariaLabel: "Tools to call" });
  readonly element: HTMLElement;

  /** `add` gets the turn as JSON. */
  constructor(
    private readonly add: (written: string) => void,
    cancel: () => void,
  ) {
    const say = () => {
      if (this.words.value.trim()) add(JSON.stringify({ user: this.words.value.trim() }));
      this.words.value = "";
    };
    this.words.onkeydown = ({ key, isComposing }) => (key === "Enter" && !isComposing ? say() : undefined);
    const close = iconButton("close", "Add no turn here", cancel);
    close.classList.add("cancel");
    this.element = element(
      "li",
      { className: "composer", onkeydown: ({ key }) => (key === "Escape" ? cancel() : undefined) },
      element("div", { className: "words" }, this.words, iconButton("enter", "Add what the person says", say), close),
      this.offers,
    );
  }

  readonly show = onChange(({ agent, offers }: NonNullable<TranscriptTurn["next"]>) => {
    this.heading.textContent = offers.length > 0 ? `or ${agent} calls` : `${agent} has no tool.`;
    const button = ({ name, kind, description = "", turn }: Offer) =>
      element(
        "button",
        { className: "offer", title: description, onclick: () => this.add(turn) },
        icon(ICONS[kind]),
        name,
      );
    fill(this.offers, this.heading, ...offers.map(button));
  });

  focus(): void {
    this.words.focus();
  }
}
