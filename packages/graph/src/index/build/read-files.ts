import { setImmediate as nextTurn } from "node:timers/promises";
import { decodeText } from "@codelens/git/files";
import { isMinified } from "../../facts/file-kinds.js";
import { languageOf, readerOf } from "../../languages/languages.js";
import { pool } from "../../parse/pool.js";
import type { ParsedFile } from "../../parse/worker.js";
import { addBlob, type Blob, findBlob, hasBlobs } from "../store/blobs.js";
import type { Database } from "../store/sqlite.js";
import type { FileRow } from "../store/views.js";
import { blobId, readBytes, type SkipReason } from "../worktree/read-file.js";
import type { Place, Scan } from "../worktree/scan.js";
import type { Build } from "./update.js";

/** Bounds on the text that waits for a parser, and on what waits to be written. */
const MAX_WAITING_BYTES = 2_500_000;
const BATCH_BYTES = 1_000_000;
/** What a file costs however small it is, in bytes of text. */
const FILE_OVERHEAD = 500;

interface Content {
  hash: string;
  reader: string;
  rows: FileRow[];
  parsed?: ParsedFile;
}

/** Gives each path its row, with no links yet. Only content that the index has never seen is parsed. */
export async function readFiles(
  build: Build,
  scan: Scan,
  paths: string[],
  listed: Map<string, FileRow>,
): Promise<Map<string, FileRow | undefined>> {
  const { database, place } = build;
  const rows = new Map<string, FileRow | undefined>();
  const unsaved = new Map<string, Content>();
  const saved = new Map<string, Blob>();
  const wasEmpty = !hasBlobs(database);
  const parsing: { done: Promise<void>; bytes: number }[] = [];
  const yieldIfDue = createYielder(build.signal);
  let [waitingBytes, batchBytes, done] = [0, 0, 0];

  function save(): void {
    batchBytes = 0;
    database.write(() => {
      for (const [key, content] of unsaved) {
        if (!content.parsed) continue;
        const blob = store(build, content, content.parsed);
        for (const row of content.rows) row.blob = blob;
        unsaved.delete(key);
        saved.set(key, blob);
      }
    });
  }

  async function awaitOldest(): Promise<void> {
    const oldest = parsing.shift();
    await oldest?.done;
    waitingBytes -= oldest?.bytes ?? 0;
    batchBytes += oldest?.bytes ?? 0;
    if (batchBytes > BATCH_BYTES) save();
    build.onProgress({ stage: "parse", done: ++done, total: paths.length });
  }

  function read(path: string): FileRow | undefined {
    const found = scan.files.get(path);
    if (!found) return undefined;
    const row: FileRow = { stamp: found.stamp, links: null, skipped: null };
    const file = readContent(database, place, path, listed.get(path));
    if (typeof file === "string") return { ...row, skipped: file };
    const [{ text, hash }, reader] = [file, readerOf(path)];
    const duplicate = unsaved.get(hash + reader);
    if (duplicate) duplicate.rows.push(row);
    else row.blob = wasEmpty ? saved.get(hash + reader) : findBlob(database, hash, reader);
    if (duplicate || row.blob) return row;

    const content: Content = { hash, reader, rows: [row] };
    unsaved.set(hash + reader, content);
    const parsed = pool.parse({ path, text, withChunks: true }, build.signal).then((result) => {
      content.parsed = result;
    });
    // It is awaited in turn, which may be after it has failed.
    parsed.catch(() => {});
    parsing.push({ done: parsed, bytes: text.length + FILE_OVERHEAD });
    waitingBytes += text.length + FILE_OVERHEAD;
    return row;
  }

  // Code goes first, so that the parser has work while the other files are searched for secrets.
  for (const path of paths.toSorted((a, b) => Number(!languageOf(a)) - Number(!languageOf(b)))) {
    const started = parsing.length;
    rows.set(path, read(path));
    if (parsing.length === started) done++;
    while (waitingBytes > MAX_WAITING_BYTES) await awaitOldest();
    await yieldIfDue();
  }
  while (parsing.length > 0) {
    await awaitOldest();
    await yieldIfDue();
  }
  if (unsaved.size > 0) save();
  return rows;
}

function store(
  { database, onWarning }: Build,
  { hash, reader }: Content,
  parsed: ParsedFile,
): Blob {
  if (!parsed.warning) return addBlob(database, hash, reader, parsed);
  onWarning(parsed.warning);
  // Kept apart, so that the file is parsed once its grammar is back.
  return findBlob(database, hash, "unparsed") ?? addBlob(database, hash, "unparsed", parsed);
}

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

const SLICE_MS = 15;

/** Awaited in a long loop, it lets a server answer meanwhile, and notices a cancellation. */
export function createYielder(signal: AbortSignal): () => Promise<void> | undefined {
  let sliceStart = performance.now();
  return () => {
    signal.throwIfAborted();
    if (performance.now() - sliceStart < SLICE_MS) return undefined;
    return nextTurn().then(() => {
      sliceStart = performance.now();
    });
  };
}
