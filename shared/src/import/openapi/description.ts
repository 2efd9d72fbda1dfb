// An OpenAPI description, seen through its references.

import { entry } from "../../collections";
import { jsonText } from "../../model/print";
import { keysOfPointer } from "../../model/schema";
import { dig, type Fields, fieldsOf, textAt, type Value } from "../../model/value";
import { clip, tick } from "../../text/words";
import { KnownCredentials } from "../known-credentials";
import { refuse } from "../request";

/** Model providers refuse a longer description. */
const LONGEST_PROSE = 1000;

/** Markdown as one line for a model, which cannot follow a link. */
export const prose = (markdown = ""): string =>
  clip(
    new KnownCredentials()
      .replaceIn(markdown.slice(0, LONGEST_PROSE * 4), "…")
      .replace(/\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
      .replace(/\s+/g, " ")
      .trim(),
    LONGEST_PROSE,
  );

/** References can make a small description into tools of any size, so the work on one is held to its length. */
const STEPS = { free: 2_000_000, perCharacter: 3 };
const CHARACTERS_PER_STEP = 16;
const MOST_HOPS = 100;

export class Description {
  private readonly targets = new Map<string, Value>();
  private stepsLeft: number;

  constructor(
    readonly root: Fields,
    length: number,
  ) {
    this.stepsLeft = STEPS.free + STEPS.perCharacter * length;
  }

  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0)
      refuse("the description's references make too much to import at once. Pick fewer operations");
  }

  /** Counts a value that goes into a file as it is. */
  copy<T extends Value | undefined>(value: T): T {
    if (value) this.spend((typeof value === "string" ? value : jsonText(value)).length / CHARACTERS_PER_STEP);
    return value;
  }

  /** What a `$ref` points at. */
  target(reference: string): Value {
    return entry(this.targets, reference, () => this.find(reference));
  }

  private find(reference: string): Value {
    if (!reference.startsWith("#"))
      refuse(
        `it refers to ${tick(reference.replace(/(?<=\/\/)[^/]*@|[?#].*/gs, ""))}, and no other file is read. Bundle the description into one`,
      );
    const keys = keysOfPointer(reference);
    return (
      (keys.length > 0 ? dig(this.root, keys) : undefined) ??
      refuse(`the description has nothing at ${tick(reference)}`)
    );
  }

  /** The object itself, or the one that it refers to. What stands beside a `$ref` wins. */
  resolve(value: Value | undefined): Fields {
    let fields = fieldsOf(value);
    for (let hops = 0; ; hops++) {
      this.spend(fields.size + 1);
      const reference = textAt(fields, "$ref");
      if (reference === undefined) return fields;
      if (hops === MOST_HOPS) refuse(`${tick(reference)} leads only back to itself`);
      fields = new Map([...fieldsOf(this.target(reference)), ...[...fields].filter(([key]) => key !== "$ref")]);
    }
  }
}
