/** A map that goes through its keys in order, so that no finding depends on the order in which files were read. */
export class SortedMap<V> extends Map<string, V> {
  private greatest = "";
  private isSorted = true;

  override set(key: string, value: V): this {
    if (key >= this.greatest) this.greatest = key;
    else if (!this.has(key)) this.isSorted = false;
    return super.set(key, value);
  }

  override keys(): MapIterator<string> {
    this.sort();
    return super.keys();
  }

  override [Symbol.iterator](): MapIterator<[string, V]> {
    this.sort();
    return super.entries();
  }

  private sort(): void {
    if (this.isSorted) return;
    const entries = [...super.entries()].sort(([a], [b]) => (a < b ? -1 : 1));
    this.clear();
    for (const [key, value] of entries) super.set(key, value);
    this.isSorted = true;
  }
}
