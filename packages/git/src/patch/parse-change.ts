import { stripVTControlCharacters } from "node:util";
import type { Change, ChangedFile } from "../change/change.js";
import { decodeText, showsUtf16Bytes } from "../change/content.js";
import { InputError } from "../change/input-error.js";
import { diffTooLarge, MAX_DIFF_BYTES } from "../change/limits.js";
import { describeScope, isUnder, unknownPath } from "../paths/scope.js";
import { toRelativePath } from "./file-names.js";
import { withCounts } from "./hunks.js";
import { readFiles, splitLines } from "./read-files.js";
import { recount } from "./recount.js";

export interface ParseOptions {
  /** Files or folders to keep, as the patch names them. */
  paths?: readonly string[];
  /** Takes each hunk's size from its lines and not its header, for a patch written by hand. */
  recount?: boolean;
}

/** Parses a patch: git's, a mailed series, or `diff -u`. Blank text is an empty change. */
export function parseChange(patch: string, options: ParseOptions = {}): Change {
  if (Buffer.byteLength(patch) > MAX_DIFF_BYTES) throw diffTooLarge("bytes");
  if (endsLinesWithCr(patch)) throw notAPatch(patch);
  const lines = undoTransport(splitLines(patch.replace(/^\uFEFF/, "")));
  const files = readFiles(options.recount ? recount(lines) : lines);
  if (files.length === 0 && patch.trim() !== "") throw notAPatch(patch);
  for (const file of files) {
    file.path = toRelativePath(file.path);
    if (!file.path)
      throw new InputError("bad-patch", "A file in the patch has no name. Make it with git diff.");
    if (file.oldPath) file.oldPath = toRelativePath(file.oldPath);
    if (showsUtf16Bytes(file)) Object.assign(file, { kind: "binary" }, withCounts([]));
  }
  const prefixes = (options.paths ?? []).map((typed) => prefixIn(files, typed));
  const isKept = (file: ChangedFile) => prefixes.some((prefix) => isUnder(file, prefix));
  const change: Change = {
    kind: "patch",
    description: "a patch",
    files: prefixes.length > 0 ? files.filter(isKept) : files,
    warnings: [],
    read: async () => new Map(),
  };
  change.description += describeScope(change, prefixes);
  return change;
}

/** Takes off what a terminal or Windows put on every line. Headers tell that from content. */
function undoTransport(lines: string[]): string[] {
  const isHeader = (line: string) => /^(diff --git |@@ -\d)/.test(stripVTControlCharacters(line));
  const header = lines.find(isHeader) ?? "";
  const plain = header.startsWith("\x1b") ? lines.map(stripVTControlCharacters) : lines;
  return header.endsWith("\r") ? plain.map((line) => line.replace(/\r$/, "")) : plain;
}

function prefixIn(files: ChangedFile[], typed: string): string {
  const prefix = toRelativePath(typed).replace(/\/$/, "");
  if (!files.some((file) => isUnder(file, prefix))) throw unknownPath(typed);
  return prefix;
}

const endsLinesWithCr = (text: string) => text.includes("\r@@ -") && !text.includes("\n@@ -");

function notAPatch(text: string): InputError {
  const refuse = (advice: string) =>
    new InputError("bad-patch", `The text is not a patch. ${advice}`);
  if (text.includes("\0")) {
    return refuse(
      "It is binary, or UTF-16 with no BOM. Save it as UTF-8, as git diff --output=FILE does.",
    );
  }
  if (endsLinesWithCr(text)) return refuse("Its lines end in CR alone. Save it with LF or CRLF.");
  return refuse(
    "It has no diff --git line and no ---, +++ and @@ lines. Make one with git diff or diff -u.",
  );
}

/** Reads a patch from a stream, and stops as soon as it passes the size limit. */
export async function readPatch(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_DIFF_BYTES) throw diffTooLarge("bytes");
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
