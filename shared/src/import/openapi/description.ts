// An OpenAPI description: its references, its schemas and its prose.

import { once } from "../../collections";
import { htmlConverter } from "../../lazy";
import { isPointer, pointee, Schema } from "../../model/schema";
import { type Value, valueIn } from "../../model/value";
import { field, type Member, membersOf, type Node, textOf } from "../../syntax/node";
import { clip, tick } from "../../text/words";
import { KnownCredentials } from "../known-credentials";
import { refuse } from "../request";

/** Model providers refuse a longer description. */
const LONGEST_PROSE = 1000;
/** Any other word in angle brackets, such as `<token>`, is part of the text. */
const TAGS =
  "a|b|blockquote|br|code|del|details|div|em|h[1-6]|hr|i|img|li|ol|p|pre|small|span|strong|su[bp]|summary|table|tbody|t[dhrt]|thead|u|ul";
const HTML = new RegExp(`</?(?:${TAGS})(?:\\s[^<>]*)?/?>|&#?\\w+;`, "i");
const NO_TAG = new RegExp(`<(?!/?(?:${TAGS})(?:\\s[^<>]*)?/?>)`, "gi");

const htmlToText = once(() =>
  htmlConverter().compile({
    wordwrap: false,
    preserveNewlines: true,
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      { selector: "img", format: "skip" },
      ...["h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr", "tr"].map((selector) => ({
        selector,
        format: "block",
      })),
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    ],
  }),
);

/** References can make a small description into tools of any size, so the work is limited by the description's length. */
const STEPS = { free: 2_000_000, perCharacter: 3 };
const CHARACTERS_PER_STEP = 16;
const MOST_HOPS = 100;

function refuseReference(reference: string): never {
  if (reference.startsWith("#")) refuse(`the description has nothing at ${tick(reference)}`);
  const file = reference.replace(/(?<=\/\/)[^/]*@|[?#].*/gs, "");
  return refuse(`it refers to ${tick(file)}, and no other file is read. Bundle the description into one`);
}

export class Description {
  readonly credentials = new KnownCredentials();
  private stepsLeft: number;

  constructor(
    readonly root: Node,
    length: number,
  ) {
    this.stepsLeft = STEPS.free + STEPS.perCharacter * length;
    this.credentials.addFromJson(root);
  }

  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0)
      refuse("the description's references make too much to import at once. Pick fewer operations");
  }

  /** A node's value, for a file that is written. Its size counts as work. */
  copy(node: Node): Value {
    this.spend((node.end - node.start) / CHARACTERS_PER_STEP);
    return valueIn(node);
  }

  /** The paragraphs of Markdown or HTML, each as one line for a model, which cannot follow a link. */
  paragraphs(markup = ""): string[] {
    const safe = this.credentials.replaceIn(markup.slice(0, LONGEST_PROSE * 4), "…");
    this.spend(safe.length / CHARACTERS_PER_STEP);
    return (HTML.test(safe) ? htmlToText()(safe.replace(NO_TAG, "&lt;")) : safe)
      .replace(/\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
      .split(/\n\r?\n/)
      .map((paragraph) => paragraph.replace(/\s+/g, " ").trim())
      .filter(Boolean);
  }

  /** Markdown or HTML as one line, of a length that model providers take. */
  plainText(markup: string | undefined): string {
    return fitted(this.paragraphs(markup).join(" "));
  }

  /** The object itself, or the one that it refers to. What stands beside a `$ref` wins. */
  resolve(written: Node | undefined): Node | undefined {
    let node = written;
    for (let hops = 0; ; hops++) {
      this.spend(membersOf(node).length + 1);
      const reference = textOf(node, "$ref");
      if (reference === undefined) return node;
      if (hops === MOST_HOPS) refuse(`${tick(reference)} leads only back to itself`);
      const target = (isPointer(reference) && pointee(this.root, reference)) || refuseReference(reference);
      const beside = membersOf(node).filter(({ key }) => key.value !== "$ref");
      const isKept = ({ key }: Member) => key.value === "$ref" || !field(node, key.value);
      node = beside.length > 0 ? { ...target, children: [...beside, ...membersOf(target).filter(isKept)] } : target;
    }
  }

  schema(node: Node | undefined): Schema {
    return this.checked(new Schema(this.root, node ?? []));
  }

  /** Refuses a schema that cannot be read whole, and counts the work of reading it. */
  checked(schema: Schema): Schema {
    if (schema.lostReference !== undefined) refuseReference(schema.lostReference);
    if (schema.isTooLarge) refuse("one of its schemas combines too many others");
    const members = schema.layers.flatMap((layer) => membersOf(layer));
    this.spend(members.reduce((sum, { children }) => sum + children.length + 1, schema.layers.length));
    return schema;
  }
}

/** Text cut to the length that model providers take. */
export const fitted = (text: string): string => clip(text, LONGEST_PROSE);
