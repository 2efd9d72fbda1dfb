import { entry } from "../collections";

export interface Cached<V> {
  readonly value: V;
  /** The topics that were asked about to work the value out. */
  readonly topics: readonly string[];
}

/** Keeps each value until one of its topics changes. */
export class TopicCache<K, V> {
  private readonly entries = new Map<K, Cached<V>>();
  /** For each topic, the keys whose values depend on that topic. */
  private readonly dependents = new Map<string, Set<K>>();

  get(key: K, workOut: () => Cached<V>): V {
    return entry(this.entries, key, () => {
      const cached = workOut();
      for (const topic of cached.topics) entry(this.dependents, topic, () => new Set()).add(key);
      return cached;
    }).value;
  }

  /** The value, if it has been worked out and still stands. */
  peek(key: K): V | undefined {
    return this.entries.get(key)?.value;
  }

  forget(key: K): void {
    for (const topic of this.entries.get(key)?.topics ?? []) {
      const keys = this.dependents.get(topic);
      if (keys?.delete(key) && keys.size === 0) this.dependents.delete(topic);
    }
    this.entries.delete(key);
  }

  /** Forgets the values that depend on a topic, and returns their keys. */
  outdate(topic: string): K[] {
    const keys = [...(this.dependents.get(topic) ?? [])];
    for (const key of keys) this.forget(key);
    return keys;
  }
}
