import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { ChangedFile, FileContent } from "./change.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "./limits.js";

/** Git calls a file binary when this many leading bytes hold a NUL. */
const SNIFFED_BYTES = 8000;

/** The WHATWG "decode" algorithm: UTF-8, or the UTF-16 that a BOM announces. The BOM is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export const textOf = (content: FileContent | undefined) =>
  content && "text" in content ? content.text : undefined;

/** The byte order that a file's BOM announces, if it is UTF-16. */
export function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const encoding = getBOMEncoding(bytes);
  return encoding && encoding !== "utf-8" ? encoding : undefined;
}

/**
 * A repository's file as a diff shows it: git, and the hashes in reports, count a UTF-8 BOM as text.
 * `declared` is the encoding that `.gitattributes` gives it.
 */
export function fileText(bytes: Uint8Array, declared?: string): string {
  return (getBOMEncoding(bytes) === "utf-8" ? "\uFEFF" : "") + legacyHookDecode(bytes, declared);
}

export function isBinary(bytes: Uint8Array, declared?: string): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  return start.includes(0) && fileText(start, declared).includes("\0");
}

/** Whether git was made to diff UTF-16 byte by byte. No check would see a secret in such lines. */
export function showsUtf16Bytes({ hunks }: Pick<ChangedFile, "hunks">): boolean {
  return hunks.some(({ lines }) => lines.some(({ text }) => /\0[ -~]\0[ -~]\0/.test(text)));
}

export const NOT_TEXT = {
  unreadable: "it is binary, or text that is neither UTF-8 nor UTF-16 with a BOM",
};

/** Makes what a reader returns of a file's bytes. */
export type Decoder<Content> = (bytes: Buffer) => Content | { unreadable: string };

export const toBytes: Decoder<{ bytes: Uint8Array }> = (bytes) =>
  bytes.length > MAX_FILE_BYTES ? { unreadable: FILE_TOO_LARGE } : { bytes };

export function toContent(bytes: Buffer, declared?: string): FileContent {
  if (bytes.length > MAX_FILE_BYTES) return { unreadable: FILE_TOO_LARGE };
  return isBinary(bytes, declared) ? NOT_TEXT : { text: fileText(bytes, declared) };
}
