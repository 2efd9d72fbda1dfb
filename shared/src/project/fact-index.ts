// The index of a project's facts, and which topics change when a file's facts do.

import { entry, groupBy } from "../collections";
import { type Fact, type Group, topicOf } from "./facts";
import { SortedMap } from "./sorted-map";

export class FactIndex {
  /** By group, key and path. */
  private readonly groups = new Map<Group, Map<string, Map<string, Fact[]>>>();

  constructor(facts: readonly Fact[] = []) {
    for (const fact of facts) this.add(fact);
  }

  add(fact: Fact): void {
    const keys = entry(this.groups, fact.group, () => new SortedMap());
    const files = entry(keys, fact.key, () => new SortedMap());
    entry(files, fact.path, () => []).push(fact);
  }

  /** Removes every fact that has the same file, group and key as this one. */
  delete({ group, key, path }: Fact): void {
    const keys = this.groups.get(group);
    const files = keys?.get(key);
    if (files?.delete(path) && files.size === 0) keys?.delete(key);
    if (keys?.size === 0) this.groups.delete(group);
  }

  get(group: Group, key: string): ReadonlyMap<string, readonly Fact[]> | undefined {
    return this.groups.get(group)?.get(key);
  }

  keys(group: Group): Iterable<string> {
    return this.groups.get(group)?.keys() ?? [];
  }
}

const byTopic = (facts: readonly Fact[]) => groupBy(facts, ({ group, key }) => topicOf(group, key));

/** Compares plain data, sets and maps. What many facts share, such as their agent, is compared once. */
function comparer(): (a: unknown, b: unknown) => boolean {
  const verdicts = new Map<object, Map<object, boolean>>();
  const partsOf = (value: object) =>
    value instanceof Set || value instanceof Map ? [...value] : Object.entries(value);
  const areAlike = (a: unknown[], b: unknown[]) => a.length === b.length && a.every((each, at) => same(each, b[at]));

  function same(a: unknown, b: unknown): boolean {
    if (a === b) return true;
    if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
    if (Array.isArray(a) && Array.isArray(b)) return areAlike(a, b);
    const withA = entry(verdicts, a, () => new Map());
    return entry(withA, b, () => areAlike(partsOf(a), partsOf(b)));
  }
  return same;
}

/** Puts a file's new facts in the place of its old ones, and returns the topics that this changes. */
export function replaceFacts(index: FactIndex, before: readonly Fact[], after: readonly Fact[]): string[] {
  const [old, fresh] = [byTopic(before), byTopic(after)];
  const same = comparer();
  const topics: string[] = [];
  for (const [topic, [first]] of old.size > 0 ? new Map([...old, ...fresh]) : fresh) {
    if (!first || same(old.get(topic), fresh.get(topic))) continue;
    const { group, key, path } = first;
    const wasKnown = index.get(group, key) !== undefined;
    if (old.has(topic)) index.delete(first);
    for (const fact of fresh.get(topic) ?? []) index.add(fact);
    topics.push(topic, topicOf(group, key, path));
    if (wasKnown !== (index.get(group, key) !== undefined)) topics.push(topicOf(group));
  }
  return topics;
}
