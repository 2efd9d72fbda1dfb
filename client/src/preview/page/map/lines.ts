// The map's lines. They are measured from the parts that they join, so they follow any width and any font.
import { groupBy } from "#protocol";
import { svgElement } from "../icons";

export interface Line {
  /** A line to a key runs to the right. One that leads to an agent runs down the left edge. */
  readonly kind: "writes" | "reads" | "leads";
  readonly from: HTMLElement;
  readonly to: HTMLElement;
  /** The parts at its two ends. */
  readonly ids: readonly [string, string];
}

/** With more lines than this, only those of the part under the pointer stand out. */
const MOST_LINES = 60;
const KEY_GAP = 8;
/** Lines meet a part this far below its top, which is the middle of its first line of text. */
const ANCHOR = 13;
/** How far the lines that lead to agents stand from the cards, and from each other. */
const [FIRST_LANE, LANE_GAP, LANES] = [9, 5, 3];

type Box = Pick<DOMRect, "left" | "right" | "top">;

const arrow = (x: number, y: number, direction: 1 | -1) =>
  `M${x - 5 * direction} ${y - 3.5}L${x} ${y}L${x - 5 * direction} ${y + 3.5}`;

/** The line itself, and the head of its arrow. An arrow points the way that the value goes. */
function pathsOf(kind: Line["kind"], from: Box, to: Box, lane: number): [string, string] {
  if (kind === "leads") {
    const [start, end, x] = [from.top + ANCHOR, to.top + ANCHOR + 3, from.left - FIRST_LANE - LANE_GAP * lane];
    const bend = end > start ? 6 : -6;
    const line = `M${from.left} ${start}H${x + 6}Q${x} ${start} ${x} ${start + bend}V${end - bend}Q${x} ${end} ${x + 6} ${end}H${to.left - 1}`;
    return [line, arrow(to.left - 1, end, 1)];
  }
  const offset = ANCHOR + (kind === "writes" ? -4 : 4);
  const [x1, y1, x2, y2] = [from.right + 2, from.top + offset, to.left - 1, to.top + offset];
  const middle = (x1 + x2) / 2;
  const line = `M${x1} ${y1}h5C${middle} ${y1} ${middle} ${y2} ${x2 - 5} ${y2}h5`;
  return [line, kind === "writes" ? arrow(x2, y2, 1) : arrow(x1, y1, -1)];
}

export class Lines {
  readonly element = svgElement("svg", { class: "lines", "aria-hidden": "true" });
  private readonly observer = new ResizeObserver(() => this.draw());
  private board: HTMLElement | undefined;
  private lines: readonly Line[] = [];
  private keys: readonly HTMLElement[] = [];

  show(board: HTMLElement, lines: readonly Line[], keys: readonly HTMLElement[]): void {
    [this.board, this.lines, this.keys] = [board, lines, keys];
    board.classList.toggle("crowded", lines.length > MOST_LINES);
    this.observer.disconnect();
    // Placing the keys may change the board's height, but never that of the cards.
    this.observer.observe(board.querySelector(".groups") as Element);
  }

  /** While the pointer or the focus is on `part`, the lines of `id` and the parts at their ends stand out. */
  highlightFrom(part: HTMLElement, id: string): void {
    part.dataset.id = id;
    for (const name of ["pointerenter", "focus"]) part.addEventListener(name, () => this.highlight(id));
    for (const name of ["pointerleave", "blur"]) part.addEventListener(name, () => this.highlight(undefined));
  }

  private highlight(id: string | undefined): void {
    const isOwn = ({ ids }: Line) => id !== undefined && ids.includes(id);
    const joined = new Set([id, ...this.lines.filter(isOwn).flatMap(({ ids }) => ids)]);
    this.board?.classList.toggle("highlighting", id !== undefined);
    for (const part of this.board?.querySelectorAll<HTMLElement>(".part") ?? [])
      part.classList.toggle("lit", joined.has(part.dataset.id));
    for (const [index, line] of this.lines.entries())
      this.element.children[index]?.classList.toggle("lit", isOwn(line));
  }

  /** Puts each key level with the parts that use it, as far as the keys above it leave room. */
  private placeKeys(boxOf: (part: Element) => Box): void {
    const linesTo = groupBy(this.lines, ({ to }) => to);
    const wanted = this.keys.map((key) => {
      const tops = (linesTo.get(key) ?? []).map(({ from }) => boxOf(from).top);
      return { key, top: tops.reduce((sum, top) => sum + top, 0) / tops.length, height: key.offsetHeight };
    });
    let bottom = 0;
    for (const [order, { key, top, height }] of wanted.sort((a, b) => a.top - b.top).entries()) {
      const gap = Math.max(order > 0 ? KEY_GAP : 0, Math.round(top - bottom));
      key.style.order = String(order);
      key.style.marginTop = `${gap}px`;
      bottom += gap + height;
    }
  }

  private draw(): void {
    const origin = this.board?.getBoundingClientRect();
    if (!origin?.width) return;
    const boxOf = (part: Element): Box => {
      const { left, right, top } = part.getBoundingClientRect();
      return { left: left - origin.left, right: right - origin.left, top: top - origin.top };
    };
    this.placeKeys(boxOf);
    // Lines to the same agent share a lane.
    const targets = [...new Set(this.lines.filter(({ kind }) => kind === "leads").map(({ to }) => to))];
    const drawn = this.lines.map(({ kind, from, to }) => {
      const group = svgElement("g", { class: kind });
      group.append(
        ...pathsOf(kind, boxOf(from), boxOf(to), targets.indexOf(to) % LANES).map((d) => svgElement("path", { d })),
      );
      return group;
    });
    this.element.replaceChildren(...drawn);
  }
}
