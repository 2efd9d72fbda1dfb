// The core knows a file by its absolute path, with forward slashes on every system.

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const pathIn = (folder: string, name: string): string =>
  folder.endsWith("/") ? folder + name : `${folder}/${name}`;

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(pathIn(folder, ""));

export const relativeTo = (folder: string, path: string): string =>
  isInside(folder, path) ? path.slice(pathIn(folder, "").length) : baseName(path);

/** The folders that lead to a path, outermost first, and then the path itself. The root is left out. */
export function trailOf(path: string): string[] {
  const trail: string[] = [];
  for (let at = path.indexOf("/", 1); at > 0; at = path.indexOf("/", at + 1)) trail.push(path.slice(0, at));
  trail.push(path);
  return trail;
}

/** A form of a path that is equal for all the spellings that Windows or macOS treats as the same file. */
export const folded = (path: string): string => path.normalize().toLowerCase();

/** A glob that matches just this path, whatever brackets it holds. */
export const globFor = (path: string): string => path.replace(/[*?()[\]{}]|^!/g, "\\$&");

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** The path that a relative one means in a file, with its `.` and `..` worked out. */
export function pathFrom(file: string, relative: string): string {
  const names = folderOf(file).split("/");
  for (const name of relative.split("/")) {
    if (name === ".." && names.length > 1) names.pop();
    else if (!["", ".", ".."].includes(name)) names.push(name);
  }
  return names.join("/");
}

/** How a file refers to a path, such as `./quote.ts` or `../lib/money.ts`. */
export function referenceFrom(file: string, path: string): string {
  const [from, to] = [folderOf(file).split("/"), path.split("/")];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return ("../".repeat(from.length - shared) || "./") + to.slice(shared).join("/");
}
