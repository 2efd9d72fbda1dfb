import type { Formats } from "../lowering/format";
import { lowerText } from "../lowering/lower";
import type { Document } from "../model/document";
import { SETTINGS_FILE, toolPathsOf } from "../model/file-names";
import type { Change } from "../model/finding";
import { insert } from "../syntax/edits";
import { addAt, inlineJson } from "../syntax/insert";
import { isObject } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { pathIn } from "../text/paths";
import { type Fact, FactIndex, factsOf, topicOf } from "./facts";
import { Settings } from "./settings";
import { type Summary, summarise } from "./summary";

/** Every check depends on this topic. */
export const SETTINGS_TOPIC = "settings";

interface Member {
  readonly facts: readonly Fact[];
  readonly text: string;
  /** Each of these is made anew when it is asked for. */
  document?: Document;
  summary?: Summary;
}

/** The files under one `tooldef.json`, and an index of what they tell each other. It does no I/O. */
export class Project {
  readonly index = new FactIndex();
  readonly settingsPath: string;
  settings: Settings;
  private readonly members = new Map<string, Member>();
  private revived: { member: Member; document: Document } | undefined;

  constructor(
    readonly folder: string,
    readonly formats: Formats,
  ) {
    this.settingsPath = pathIn(folder, SETTINGS_FILE);
    this.settings = new Settings(folder);
  }

  /** Adds or replaces a file, and returns the topics that changed. */
  set(document: Document): string[] {
    if (document.path === this.settingsPath) this.settings = new Settings(this.folder, document.syntax.root);
    return this.replace(document.path, { facts: factsOf(document), text: document.syntax.text, document });
  }

  delete(path: string): string[] {
    if (path === this.settingsPath) this.settings = new Settings(this.folder);
    return this.members.has(path) ? this.replace(path, undefined) : [];
  }

  /** Lets go of a file's tree, which takes many times the memory of its text. */
  dropTree(path: string): void {
    const member = this.members.get(path);
    if (member) member.document = undefined;
  }

  private replace(path: string, member: Member | undefined): string[] {
    const [before, after] = [this.members.get(path)?.facts ?? [], member?.facts ?? []];
    const changed = before.length > 0 ? differing(before, after) : after;
    const wasKnown = changed.map(({ group, key }) => this.index.get(group, key) !== undefined);
    for (const fact of before) this.index.delete(fact);
    for (const fact of after) this.index.add(fact);
    if (member) this.members.set(path, member);
    else this.members.delete(path);

    const topics = [path === this.settingsPath ? SETTINGS_TOPIC : topicOf("file", path)];
    changed.forEach(({ group, key }, at) => {
      topics.push(topicOf(group, key), topicOf(group, key, path));
      if (wasKnown[at] !== (this.index.get(group, key) !== undefined)) topics.push(topicOf(group));
    });
    return topics;
  }

  has(path: string): boolean {
    return this.members.has(path);
  }

  paths(): string[] {
    return [...this.members.keys()];
  }

  summary(path: string): Summary | undefined {
    const member = this.members.get(path);
    if (member) member.summary ??= summarise(member.document ?? lowerText(this.formats, path, member.text));
    return member?.summary;
  }

  document(path: string): Document | undefined {
    const member = this.members.get(path);
    if (!member || member.document) return member?.document;
    // A scenario file asks for its tool at every keystroke.
    if (this.revived?.member !== member)
      this.revived = { member, document: lowerText(this.formats, path, member.text) };
    return this.revived.document;
  }

  text(path: string): string | undefined {
    return this.members.get(path)?.text;
  }

  /** Adds to a list or a map in the settings, whose file is made if there is none. */
  addToSettings(field: string, entries: unknown[] | Map<string, unknown>): Change | undefined {
    const path = this.settingsPath;
    const syntax = this.document(path)?.syntax;
    if (!syntax) return { path, edits: [insert(0, `{\n  ${JSON.stringify(field)}: ${inlineJson(entries)}\n}\n`)] };
    return isBroken(syntax) || !isObject(syntax.root)
      ? undefined
      : { path, edits: addAt(syntax.text, syntax.root, [field], entries) };
  }

  /** The file whose tool a scenario file runs. */
  toolPathOf(scenarioPath: string): string | undefined {
    return toolPathsOf(scenarioPath).find((path) => this.has(path));
  }
}

/** The facts that are in only one of two lists. */
function differing(before: readonly Fact[], after: readonly Fact[]): Fact[] {
  const spell = (facts: readonly Fact[]) =>
    new Map(facts.map((fact) => [JSON.stringify([fact, ...(fact.agent?.declares ?? [])]), fact]));
  const [old, fresh] = [spell(before), spell(after)];
  return [...old, ...fresh].filter(([text]) => old.has(text) !== fresh.has(text)).map(([, fact]) => fact);
}
