// The core knows a file by its absolute path, with forward slashes on every system.

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const pathIn = (folder: string, name: string): string =>
  folder.endsWith("/") ? folder + name : `${folder}/${name}`;

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(pathIn(folder, ""));

export const relativeTo = (folder: string, path: string): string =>
  isInside(folder, path) ? path.slice(pathIn(folder, "").length) : baseName(path);

/** A glob that matches just this path, whatever brackets it holds. */
export const globFor = (path: string): string => path.replace(/[*?()[\]{}]|^!/g, "\\$&");
