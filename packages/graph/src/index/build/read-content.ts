import { decodeText } from "@codelens/git/files";
import { isMinified } from "../../facts/file-kinds.js";
import { readerOf } from "../../languages/languages.js";
import { findBlob } from "../store/blobs.js";
import type { Database } from "../store/sqlite.js";
import type { FileRow } from "../store/views.js";
import { blobId, readBytes, type SkipReason } from "../worktree/read-file.js";
import type { Place } from "../worktree/scan.js";

/**
 * A file as the index takes it in: without its secrets, and known by the hash of what is left.
 * `listed` is the row that a view has for this path.
 */
export function readContent(
  database: Database,
  { root, redact }: Place,
  path: string,
  listed?: FileRow,
): { text: string; hash: string } | SkipReason {
  const bytes = readBytes(root, path);
  if (typeof bytes === "string") return bytes;
  const [text, hash] = [decodeText(bytes), blobId(bytes)];
  if (isMinified(path, text)) return "minified";
  // These very bytes are what was left last time, so a new work tree costs no search for secrets.
  if (listed?.blob && findBlob(database, hash, readerOf(path))?.id === listed.blob.id)
    return { text, hash };
  const redacted = redact(text, path);
  return { text: redacted, hash: redacted === text ? hash : blobId(Buffer.from(redacted)) };
}
