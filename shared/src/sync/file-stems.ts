// Names for new files, from names that a server chose.

/** The longest stem, in bytes of UTF-8. A file's whole name may have 255. */
const LONGEST = 200;

/** A name that stays in its folder, is not hidden, and that every system takes. */
export function safeStem(name: string): string {
  const plain = name
    .trim()
    .replace(/[<>:"/\\|?*\p{Cc}\p{Cs}\p{Cn}\p{Bidi_Control}\u2028\u2029]|^[.-]+|\.{2,}|\.$/gu, "_")
    .replace(/^(?:con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i, "$&_");
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(LONGEST));
  return plain.slice(0, read) || "unnamed";
}

/** Gives the same text for any two names that some file system treats as the same name. */
const onAnyDisk = (name: string) => name.normalize("NFKC").toLowerCase().toUpperCase();

/** Hands out the stems of new files in one folder. */
export class FileStems {
  private readonly taken: Set<string>;

  constructor(taken: readonly string[]) {
    this.taken = new Set(taken.map(onAnyDisk));
  }

  claim(name: string): string {
    const wanted = safeStem(name);
    let stem = wanted;
    for (let count = 2; this.taken.has(onAnyDisk(stem)); count++) stem = `${wanted}-${count}`;
    this.taken.add(onAnyDisk(stem));
    return stem;
  }
}
