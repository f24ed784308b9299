import type { ChangedFile, Hunk } from "../change/change.js";
import { NO_FILE } from "./file-names.js";

const MARKS = { context: " ", added: "+", removed: "-" };

/** Writes text files' changes as a patch that `git apply` and `parseChange` read. */
export function toPatch(files: readonly ChangedFile[]): string {
  return files
    .map((file) => [...headerOf(file), ...file.hunks.flatMap(linesOf), ""].join("\n"))
    .join("");
}

function headerOf({ path, oldPath, status, oldMode, newMode, hunks }: ChangedFile): string[] {
  const [from, to] = [quote(`a/${oldPath ?? path}`), quote(`b/${path}`)];
  const verb = status === "renamed" ? "rename" : "copy";
  const isNew = status === "added" && !oldPath;
  // The tab tells where a name with spaces ends.
  const name = (text: string) => (text.includes(" ") ? `${text}\t` : text);
  return [
    `diff --git ${from} ${to}`,
    ...(isNew ? [`new file mode ${newMode ?? "100644"}`] : []),
    ...(status === "deleted" ? [`deleted file mode ${oldMode ?? "100644"}`] : []),
    ...(oldMode && newMode && oldMode !== newMode
      ? [`old mode ${oldMode}`, `new mode ${newMode}`]
      : []),
    ...(oldPath ? [`${verb} from ${quote(oldPath)}`, `${verb} to ${quote(path)}`] : []),
    ...(hunks.length > 0
      ? [`--- ${isNew ? NO_FILE : name(from)}`, `+++ ${status === "deleted" ? NO_FILE : name(to)}`]
      : []),
  ];
}

function linesOf({ lines }: Hunk): string[] {
  const range = (side: "oldLine" | "newLine", absent: string) => {
    const count = lines.filter(({ kind }) => kind !== absent).length;
    return `${(lines[0]?.[side] ?? 1) - (count === 0 ? 1 : 0)},${count}`;
  };
  return [
    `@@ -${range("oldLine", "added")} +${range("newLine", "removed")} @@`,
    ...lines.map(
      ({ kind, text, noNewline }) =>
        MARKS[kind] + text + (noNewline ? "\n\\ No newline at end of file" : ""),
    ),
  ];
}

function quote(path: string): string {
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
  const escaped = path.replace(/["\\\p{Cc}]/gu, (mark) =>
    Array.from(Buffer.from(mark), octal).join(""),
  );
  return escaped === path ? path : `"${escaped}"`;
}
