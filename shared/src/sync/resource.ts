// Tools, tasks and agents are synced by the same code. A `Resource` holds all that differs between them.
import type { Document, Tool } from "../model/document";
import { jsonText } from "../model/print";
import type { Fields, Value } from "../model/value";
import type { Noun } from "../protocol/sync";
import type { Edit } from "../syntax/edits";
import type { Node } from "../syntax/node";
import { irregularitiesOf, isBroken } from "../syntax/parse";
import { type Difference, differences } from "./compare";
import { type RewriteOptions, rewrite } from "./rewrite";

/** A tool, task or agent, as a file or the platform has it. */
export interface Copy {
  readonly id?: string;
  readonly name?: string;
  /** What the copy means: its fields, without the defaults that the platform fills in. */
  readonly content: Fields;
}

/** A reference to another tool, task or agent. In a file its text is an id or a name, and on the platform an id. */
export interface Link {
  readonly noun: Noun;
  readonly text: string;
}

/** A published version. */
export interface Version {
  /** In the form of a draft, so that the two can be compared. */
  readonly content: Fields;
  /** The versions of tools and tasks that it runs, where publishing it again would pick the newest. */
  readonly pins: readonly (Link & { readonly version: number })[];
}

/** The default of each variable, by the variable's name. */
export type Defaults = ReadonlyMap<string, string | undefined>;

export interface Resource {
  /** A new file is named `NAME.tool.json` after it, and goes into the folder `tools`. */
  readonly noun: Noun;
  /** The field that says what kind of item a list holds. */
  readonly tag: string;
  /** The nodes of a file that are whole copies of this kind. */
  nodesIn(document: Document): Node[];
  copyOf(value: Value): Copy;
  /** A copy as a file writes it. If the file exists, `node` gives its form. */
  inFile(copy: Copy, node?: Node): Fields;
  /** Whether a top-level field is unknown to tooldef, so that the platform may keep it or drop it. */
  isExtra(key: string): boolean;
  /** A draft without the settings that `file` leaves to the platform. */
  narrowed(draft: Fields, file: Fields): Fields;
  /** What a draft becomes when `file` is saved over it. */
  afterSave(draft: Fields, file: Fields): Fields;
  /** The body of the request that saves `file`. With no draft, the request creates one. */
  bodyOf(file: Fields, draft: Fields | undefined): Value;
  /** Why saving this file would do harm, as a clause. Undefined if it would not. */
  refusal(file: Fields, draft: Fields | undefined): string | undefined;
  /** Replaces the text of each reference. Where `change` gives undefined, an agent's entry is removed. */
  mapLinks(content: Fields, change: (link: Link) => string | undefined): Fields;
  defaultsOf(content: Fields): Defaults;
  /** Replaces the defaults of the variables that both `content` and `defaults` have. */
  withDefaults(content: Fields, defaults: Defaults): Fields;
  /** Reads a published version. `tool` gives the draft as the checker has it, if the draft is a tool. */
  versionOf(reply: Value, draft: Fields, tool: () => Tool | undefined): Version;
}

export function linksIn(resource: Resource, content: Fields): Link[] {
  const links: Link[] = [];
  resource.mapLinks(content, (link) => {
    links.push(link);
    return link.text;
  });
  return links;
}

/** A `$file` is always read with LF, so other line ends are no difference in a field that can come from one. */
export function withLineFeeds(fields: Fields, key: string): Fields {
  const text = fields.get(key);
  return typeof text === "string" ? new Map(fields).set(key, text.replace(/\r\n?/g, "\n")) : fields;
}

/** Whether a file has exactly one meaning, whatever level the settings give its findings. */
export const isPlainJson = ({ syntax }: Document): boolean =>
  !isBroken(syntax) && irregularitiesOf(syntax, "unquoted-token", "duplicate-key").length === 0;

/** `fields` without the extra fields that `other` lacks. An extra field is compared only if both sides have it. */
const sharedWith = (other: Fields, fields: Fields, { isExtra }: Resource): Fields =>
  new Map([...fields].filter(([key]) => other.has(key) || !isExtra(key)));

export const changesBetween = (resource: Resource, before: Fields, after: Fields): Difference[] =>
  differences(sharedWith(after, before, resource), sharedWith(before, after, resource), resource.tag);

/** What saving a file would change in a draft. */
export const changesBySaving = (resource: Resource, draft: Fields, file: Fields): Difference[] =>
  changesBetween(resource, resource.narrowed(draft, file), file);

/** Whether a draft and a file are equal, in that saving the file would change nothing. */
export const isInStep = (resource: Resource, draft: Fields, file: Fields): boolean =>
  changesBySaving(resource, draft, file).length === 0;

export const newFileText = (resource: Resource, copy: Copy): string => `${jsonText(resource.inFile(copy), "  ")}\n`;

/** The edit that turns `node`, which holds `current`, into `wanted`. */
export function editOf(
  resource: Resource,
  { text, node, ...options }: { text: string; node: Node } & Omit<RewriteOptions, "tag">,
  current: Copy,
  wanted: Copy,
): Edit {
  const before = resource.inFile(
    { id: current.id, content: sharedWith(wanted.content, current.content, resource) },
    node,
  );
  return rewrite(text, node, before, resource.inFile(wanted, node), { ...options, tag: resource.tag });
}
