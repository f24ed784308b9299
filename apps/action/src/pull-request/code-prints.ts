import { createHash } from "node:crypto";
import type { Change } from "@codelens/git";

/** Identifies a run of lines wherever in its file it moves. */
export interface CodePrint {
  lines: number;
  hash: string;
}

export type CodeIndex = Awaited<ReturnType<typeof indexCode>>;

const hashOf = (lines: string[]) =>
  createHash("sha256").update(lines.join("\n")).digest("hex").slice(0, 12);

/** Reads files at the head, to tell whether the code that a comment was about is still there. */
export async function indexCode(change: Change, paths: string[]) {
  const contents = await change.read("new", [...new Set(paths)]);
  const files = new Map(
    [...contents].flatMap(([path, content]) =>
      "text" in content
        ? [[path, content.text.split("\n").map((line) => line.trim())] as const]
        : [],
    ),
  );
  return {
    printOf(path: string, line: number, endLine = line): CodePrint {
      return {
        lines: endLine - line + 1,
        hash: hashOf(files.get(path)?.slice(line - 1, endLine) ?? []),
      };
    },

    /** The lines at which that code now starts. `undefined` where the file cannot be read. */
    find(path: string, { lines, hash }: CodePrint): number[] | undefined {
      const text = files.get(path);
      if (!text) return contents.has(path) ? undefined : [];
      return text.flatMap((_, index) =>
        hashOf(text.slice(index, index + lines)) === hash ? [index + 1] : [],
      );
    },
  };
}
