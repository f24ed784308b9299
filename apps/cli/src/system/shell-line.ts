/** Words as a line for `sh`, or for PowerShell on Windows. */
export function shellLine(words: string[]): string {
  const isWindows = process.platform === "win32";
  const quote = (word: string) =>
    /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", isWindows ? "''" : "'\\''")}'`;
  const line = words.map(quote).join(" ");
  return isWindows && line.startsWith("'") ? `& ${line}` : line;
}
