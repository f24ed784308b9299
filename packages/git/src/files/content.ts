import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { FileContent } from "../change.js";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "../limits.js";

/** Git calls a file binary when this many leading bytes hold a NUL. */
const SNIFFED_BYTES = 8000;

/** The WHATWG "decode" algorithm: UTF-8, or the UTF-16 that a BOM announces. The BOM is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** A repository's file as a diff shows it: git, and the hashes in reports, count a UTF-8 BOM as text. */
export function fileText(bytes: Uint8Array): string {
  return (getBOMEncoding(bytes) === "utf-8" ? "\uFEFF" : "") + decodeText(bytes);
}

export function isBinary(bytes: Uint8Array): boolean {
  return decodeText(bytes.subarray(0, SNIFFED_BYTES)).includes("\0");
}

/** Makes what a reader returns of a file's bytes. */
export type Decoder<Content> = (bytes: Buffer) => Content | { unreadable: string };

export const toBytes: Decoder<{ bytes: Uint8Array }> = (bytes) =>
  bytes.length > MAX_FILE_BYTES ? { unreadable: FILE_TOO_LARGE } : { bytes };

export function toContent(bytes: Buffer): FileContent {
  if (bytes.length > MAX_FILE_BYTES) return { unreadable: FILE_TOO_LARGE };
  if (isBinary(bytes))
    return { unreadable: "it is binary, or text that is neither UTF-8 nor UTF-16 with a BOM" };
  return { text: fileText(bytes) };
}
