/** The folder that `git clone` would make for an address or a path. */
export function nameOf(repository: string): string {
  const parts = repository.replace(/[\\/]?\.git[\\/]*$/, "").split(/[\\/:]/);
  return parts.findLast(Boolean) ?? "repository";
}
