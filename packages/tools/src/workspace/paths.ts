import { isAbsolute, relative, sep } from "node:path";

export function pathBelow(root: string, location: string): string | undefined {
  const path = relative(root, location).split(sep).join("/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}
