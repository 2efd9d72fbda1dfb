import { entry } from "../collections";
import type { Format, Formats } from "../lowering/format";
import { type LowerOptions, lowerText } from "../lowering/lower";
import type { Document } from "../model/document";
import { SETTINGS_FILE, scenarioPathsOf, stemOf } from "../model/file-names";
import type { Change } from "../model/finding";
import { fullText } from "../syntax/file-strings";
import { MAX_SIZE } from "../syntax/parse";
import { isSameSource, type ReadSource, readerOf, type Source } from "../syntax/sources";
import { isInside, pathIn } from "../text/paths";
import { FactIndex, replaceFacts } from "./fact-index";
import { type Fact, factsOf, topicOf } from "./facts";
import type { Surroundings } from "./file-in-project";
import { RecentTrees } from "./recent-trees";
import { ScenarioPairs } from "./scenario-pairs";
import { additionToSettings, Settings } from "./settings";
import { SourceUsers } from "./source-users";
import { type Summary, summarise } from "./summary";
import { TopicCache } from "./topic-cache";
import { WordIndex } from "./word-index";

export const SETTINGS_TOPIC = "settings";
/** The topic that changes when any file comes or goes. */
export const PATHS_TOPIC = "paths";
/** The topic that changes with any file. */
export const ANY_FILE_TOPIC = "any file";

/**
 * The topic that changes with a file's text, or when the file comes or goes. A tool and its scenarios have the same
 * topic.
 */
export const fileTopic = (path: string): string => topicOf("file", stemOf(path));

/** Called with a file that has come, changed or gone, and with the topics that this changed. */
type Listener = (path: string, topics: readonly string[]) => void;

const NO_SOURCES: readonly Source[] = [];

export const OUTSIDE = {
  problem: `it lies outside the project. Move it in, or put a ${SETTINGS_FILE} in a folder above both files`,
};

interface Member {
  readonly facts: readonly Fact[];
  readonly text: string;
  /** The text with each `$file` replaced, and the files that were read for that. */
  readonly fullText: string;
  readonly sources: readonly Source[];
  /** Caches, which are filled when they are asked for. */
  document?: Document;
  summary?: Summary;
}

export interface ProjectFormats extends Formats {
  /** The format of the scenarios for a file of tools. That of an agent's calls depends on its project too. */
  ofScenariosFor(subject: Document, surroundings: Surroundings): Format;
}

export interface ProjectOptions {
  /** The disk ignores case in names, so globs must too. */
  readonly ignoresCase?: boolean;
  /** The name of `tooldef.json`, in the case that it has on disk. */
  readonly settingsName?: string;
  /** A tree that had to be made anew is kept for good, so that a file's document is always the same object. */
  readonly keepsTrees?: boolean;
  /** Reads a file inside the project's folder that a `$file` or an import names. */
  readonly readSource?: ReadSource;
  /** The names in a folder, for completing a path. A folder's name ends in `/`. */
  readonly listFolder?: (path: string) => readonly string[];
}

/** The files under one `tooldef.json`, and an index of what they tell each other. It does no I/O. */
export class Project {
  readonly index = new FactIndex();
  readonly settingsPath: string;
  settings: Settings;
  private readonly members = new Map<string, Member>();
  readonly words = new WordIndex(this.members);
  /** What many files ask for and takes long to work out. The key of each answer is a topic too. */
  readonly commonAnswers = new TopicCache<string, unknown>();
  private readonly pairs = new ScenarioPairs();
  private readonly sourceUsers = new SourceUsers();
  private readonly reasons = new Map<string, string>();
  private readonly listeners: Listener[] = [];
  private readonly recentTrees = new RecentTrees();

  constructor(
    readonly folder: string,
    readonly formats: ProjectFormats,
    private readonly options: ProjectOptions = {},
  ) {
    this.settingsPath = pathIn(folder, options.settingsName ?? SETTINGS_FILE);
    this.settings = new Settings(folder, undefined, options.ignoresCase);
  }

  /**
   * The project as it is now, for work that takes time. Later changes do not reach the snapshot, and it parses each
   * file for itself, since an edit changes an open file's tree in place.
   */
  snapshot(): Project {
    const copy = new Project(this.folder, this.formats, { ...this.options, keepsTrees: true });
    for (const [path, member] of this.members) {
      const { facts } = member;
      copy.members.set(path, { ...member, document: undefined });
      copy.sourceUsers.add(path, member.sources);
      copy.pairs.add(path);
      for (const fact of facts) copy.index.add(fact);
    }
    const settings = copy.document(this.settingsPath);
    if (settings) copy.set(settings);
    for (const [path, reason] of this.reasons) copy.reasons.set(path, reason);
    return copy;
  }

  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Parses and lowers a file for this project, with the text of its sources in place. It does not add the file. */
  lower(path: string, text: string, { previous, read = this.readSource }: LowerOptions = {}): Document {
    return lowerText(this.formats, path, text, {
      previous,
      read: (source) => (isInside(this.folder, source) ? read(source) : OUTSIDE),
    });
  }

  readonly readSource: ReadSource = (path) =>
    isInside(this.folder, path) ? (this.options.readSource ?? readerOf())(path) : OUTSIDE;

  listFolder(path: string): readonly string[] {
    return (isInside(this.folder, path) && this.options.listFolder?.(path)) || [];
  }

  /** Whether any of these sources would read differently now. */
  isOutdated(sources: readonly Source[] = []): boolean {
    return sources.some((source) => !isSameSource(source, this.readSource(source.asked)));
  }

  /** Lowers a member again, if the text of any of its sources has changed. */
  followSources(path: string): void {
    const before = this.sourcesOf(path);
    const document = this.lower(path, this.text(path) ?? "");
    const { sources = NO_SOURCES } = document.syntax;
    if (before.some((source, index) => !isSameSource(source, sources[index] ?? {}))) this.set(document);
  }

  /** The files that a member has read through `$file` and imports, or has failed to. */
  sourcesOf(path: string): readonly Source[] {
    return this.members.get(path)?.sources ?? NO_SOURCES;
  }

  /** The members that take text from a file, or would if it were there. */
  usersOf(sourcePath: string): string[] {
    return this.sourceUsers.of(sourcePath);
  }

  sourcePaths(): string[] {
    return this.sourceUsers.sourcePaths();
  }

  /** Whether the project has this version of a file, with the same text in its sources. */
  holds({ path, syntax }: Document): boolean {
    const member = this.members.get(path);
    return member?.text === syntax.text && member.fullText === fullText(syntax);
  }

  /** Adds or replaces a file. */
  set(document: Document): void {
    const { path, syntax } = document;
    const reason = syntax.tooLarge ? `it is over ${MAX_SIZE}` : undefined;
    const { text, sources = NO_SOURCES } = syntax;
    this.replace(path, { facts: factsOf(document), text, fullText: fullText(syntax), sources, document }, reason);
  }

  /** Drops a file, and remembers that something is there that could not be read. */
  setUnreadable(path: string, reason: string): void {
    if (this.has(path) || this.reasons.get(path) !== reason) this.replace(path, undefined, reason);
  }

  delete(path: string): void {
    if (this.has(path) || this.reasons.has(path)) this.replace(path, undefined);
  }

  /** The files and folders that could not be read, each with the reason, such as "permission denied". */
  get unreadable(): ReadonlyMap<string, string> {
    return this.reasons;
  }

  /**
   * Drops a file's tree, which takes many times the memory of its text. The settings keep their tree, since many fixes
   * edit them.
   */
  dropTree(path: string): void {
    const member = this.members.get(path);
    if (!member || path === this.settingsPath) return;
    member.document = undefined;
    this.recentTrees.delete(member);
  }

  private replace(path: string, member: Member | undefined, reason?: string): void {
    const topics = [
      fileTopic(path),
      ANY_FILE_TOPIC,
      ...replaceFacts(this.index, this.members.get(path)?.facts ?? [], member?.facts ?? []),
    ];
    if (!member || !this.members.has(path)) topics.push(PATHS_TOPIC);
    this.words.noteChange(path);
    this.sourceUsers.delete(path, this.sourcesOf(path));
    if (member) {
      this.members.set(path, member);
      this.sourceUsers.add(path, member.sources);
      this.pairs.add(path);
    } else {
      this.members.delete(path);
      this.pairs.delete(path);
    }
    if (reason === undefined) this.reasons.delete(path);
    else this.reasons.set(path, reason);

    if (path === this.settingsPath) {
      this.settings = new Settings(this.folder, member?.document?.syntax.root, this.options.ignoresCase);
      topics.push(SETTINGS_TOPIC);
    }
    // The list grows as it is read, since one answer may depend on another.
    for (const topic of topics) for (const answer of this.commonAnswers.outdate(topic)) topics.push(answer);
    for (const listener of this.listeners) listener(path, topics);
  }

  has(path: string): boolean {
    return this.members.has(path);
  }

  paths(): string[] {
    return [...this.members.keys()];
  }

  summary(path: string): Summary | undefined {
    const member = this.members.get(path);
    // A search for references asks for every file's summary. The trees are not cached here, or they would fill the heap.
    if (member) member.summary ??= summarise(this.treeOf(path, member));
    return member?.summary;
  }

  private treeOf(path: string, member: Member): Document {
    return (
      member.document ??
      this.recentTrees.get(member) ??
      lowerText(this.formats, path, member.text, { read: readerOf(member.sources) })
    );
  }

  document(path: string): Document | undefined {
    const member = this.members.get(path);
    if (!member || member.document) return member?.document;
    const document = this.treeOf(path, member);
    if (this.options.keepsTrees) member.document = document;
    else this.recentTrees.keep(member, document);
    return document;
  }

  text(path: string): string | undefined {
    return this.members.get(path)?.text;
  }

  /** A file's text with each `$file` replaced by its text, for a search. */
  fullText(path: string): string | undefined {
    return this.members.get(path)?.fullText;
  }

  /** Adds to a list or a map in the settings, whose file is made if there is none. */
  addToSettings(field: string, entries: unknown[] | Map<string, unknown>): Change | undefined {
    const edits = additionToSettings(this.document(this.settingsPath)?.syntax, field, entries);
    return edits && { path: this.settingsPath, edits };
  }

  /** The paths of the agents that an entry of the settings' `attach` is for. */
  agentsNamedBy(attachEntry: number): readonly string[] {
    const byEntry = this.commonAnswers.get(topicOf("answer", "the agents of each `attach` entry"), () => {
      const value = new Map<number, string[]>();
      for (const path of this.index.keys("agent"))
        for (const each of this.settings.attachingTo(path)) entry(value, each, () => []).push(path);
      return { value, topics: [SETTINGS_TOPIC, topicOf("agent")] };
    }) as Map<number, string[]>;
    return byEntry.get(attachEntry) ?? [];
  }

  /** The file whose tool a scenario file runs. */
  toolPathOf(scenarioPath: string): string | undefined {
    return this.pairs.toolPathOf(scenarioPath);
  }

  scenarioPathOf(toolPath: string): string | undefined {
    return this.pairs.scenarioPathOf(toolPath);
  }

  /** Every path that may have scenarios for a tool file, whether or not it is in the project. */
  scenarioPathsOf(toolPath: string): string[] {
    return [...new Set([this.scenarioPathOf(toolPath) ?? [], scenarioPathsOf(toolPath)].flat())];
  }
}
