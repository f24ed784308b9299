/** Also true of a URI with a scheme, and of a Windows path. */
export const isAbsolute = (path: string) => /^([a-z][a-z\d+.-]*:)?[\\/]/i.test(path);

/**
 * The path that a URI names. `fileURLToPath` would judge it by this system and not the analyzer's,
 * and refuse the bare paths and stray `%` that many analyzers write.
 */
export function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:(\/\/localhost(?=\/))?\/*/i, "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
