import type { ChangedFile } from "../change/change.js";
import { pathOfGitHeader, pathOfNames, readNameLine, unquote } from "./file-names.js";
import { badPatch, readHunks, withCounts } from "./hunks.js";

export const GIT_HEADER = "diff --git ";

const FIELD =
  /^(old mode|new mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index|---|\+\+\+|Binary files|GIT binary) (.*)$/s;

export function kindOfMode(mode: string | undefined): "symlink" | "submodule" | undefined {
  if (mode === "120000") return "symlink";
  return mode === "160000" ? "submodule" : undefined;
}

/** Reads one file of a git patch, from its `diff --git` line. */
export function readGitEntry(lines: string[], start: number): { file: ChangedFile; end: number } {
  const fields = new Map<string, string>();
  let index = start + 1;
  for (; !fields.has("+++"); index++) {
    const [, name, value = ""] = FIELD.exec(lines[index] ?? "") ?? [];
    if (!name) break;
    fields.set(name, name.endsWith("mode") ? value.trimEnd() : value);
  }
  const { hunks, end } = readHunks(lines, index);
  if (fields.size === 0 || (fields.has("---") && hunks.length === 0)) {
    const next = lines[index]?.trim();
    if (next && !next.startsWith(GIT_HEADER)) {
      throw badPatch(
        index,
        "this is not the header line that git writes here. Copying from a web page or a terminal can alter a patch; save it with git diff --output=FILE.",
      );
    }
    throw badPatch(
      start,
      "this file's changes are missing. The patch was cut short; make it again.",
    );
  }

  const path = findPath(lines[start] ?? "", fields);
  if (!path) throw badPatch(start, "the file's name cannot be read. Make the patch with git diff.");
  const source = fields.get("rename from") ?? fields.get("copy from");
  const sharedMode = fields.get("index")?.split(" ")[1];
  const oldMode = fields.get("old mode") ?? fields.get("deleted file mode") ?? sharedMode;
  const newMode = fields.get("new mode") ?? fields.get("new file mode") ?? sharedMode;
  const binary = fields.has("Binary files") || fields.has("GIT binary");
  const file: ChangedFile = {
    path,
    ...(source && { oldPath: unquote(source) }),
    status: findStatus(fields),
    kind: kindOfMode(newMode ?? oldMode) ?? (binary ? "binary" : "text"),
    ...(oldMode && { oldMode }),
    ...(newMode && { newMode }),
    ...withCounts(hunks),
  };
  return { file, end };
}

function findPath(header: string, fields: Map<string, string>): string | undefined {
  const target = fields.get("rename to") ?? fields.get("copy to");
  if (target) return unquote(target);
  const names = header.slice(GIT_HEADER.length);
  const path = pathOfGitHeader(names) ?? pathOfGitHeader(names.trimEnd());
  if (path) return path;
  // `git diff --no-index` compares two different names without calling it a rename.
  const [oldName, newName] = ["---", "+++"].map((key) => fields.get(key));
  if (!oldName || !newName) return / b\/(.+)$/s.exec(names)?.[1];
  return pathOfNames(readNameLine(`--- ${oldName}`).name, readNameLine(`+++ ${newName}`).name);
}

function findStatus(fields: Map<string, string>): ChangedFile["status"] {
  if (fields.has("rename to")) return "renamed";
  if (fields.has("new file mode") || fields.has("copy to")) return "added";
  if (fields.get("---") === "/dev/null") return "added";
  return fields.has("deleted file mode") || fields.get("+++") === "/dev/null"
    ? "deleted"
    : "modified";
}
