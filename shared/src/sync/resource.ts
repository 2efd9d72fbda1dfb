import type { Document } from "../model/document";
import { jsonText } from "../model/print";
import { type Fields, type Value, valueIn } from "../model/value";
import type { Node } from "../syntax/node";
import { isBroken, remarksOf } from "../syntax/parse";
import { type Difference, differences } from "./compare";
import { rewrite } from "./rewrite";

/** A tool or an agent, as one side has it. */
export interface Copy {
  readonly id?: string;
  readonly name?: string;
  /** What it means, without what the platform fills in or tidies. */
  readonly content: Fields;
}

/** A kind of thing that both files and a platform hold. */
export interface Resource {
  /** It is also the `NAME.tool.json` of a new file, and in the plural that file's folder. */
  readonly noun: "tool" | "agent";
  /** The field that says what an item of a list is. */
  readonly tag: string;
  /** The whole ones in a file. */
  nodesIn(document: Document): Node[];
  copyOf(value: Value): Copy;
  /** Whether a top-level field is one that the platform may keep to itself, or drop. */
  isExtra(key: string): boolean;
  /** A copy as a file has it, in the form of `node` if the file is there. */
  inFile(copy: Copy, node?: Node): Fields;
}

/** Whether a file says one thing for certain, whatever level the settings give its findings. */
export const isPlainJson = ({ syntax }: Document): boolean =>
  !isBroken(syntax) && remarksOf(syntax, "unquoted-token", "duplicate-key").length === 0;

/** An extra field counts only where both have it. */
const sharedWith = (other: Fields, fields: Fields, { isExtra }: Resource): Fields =>
  new Map([...fields].filter(([key]) => other.has(key) || !isExtra(key)));

export const changesBetween = (resource: Resource, before: Fields, after: Fields): Difference[] =>
  differences(sharedWith(after, before, resource), sharedWith(before, after, resource), resource.tag);

export const newFileText = (resource: Resource, copy: Copy): string => `${jsonText(resource.inFile(copy), "  ")}\n`;

/** The text of a file, in which `node` has become `wanted`. */
export function editedText(resource: Resource, text: string, node: Node, wanted: Copy): string {
  const { id, content } = resource.copyOf(valueIn(node));
  const before = resource.inFile({ id, content: sharedWith(wanted.content, content, resource) }, node);
  return rewrite(text, node, before, resource.inFile(wanted, node), resource.tag);
}
