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

/** The same for all the spellings that Windows or macOS takes for one path. */
export const folded = (path: string): string => path.normalize().toLowerCase();

/** A glob that matches just this path, whatever brackets it holds. */
export const globFor = (path: string): string => path.replace(/[*?()[\]{}]|^!/g, "\\$&");
