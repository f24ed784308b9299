import { decodeText } from "../files/content.js";
import { diffTooLarge, MAX_DIFF_BYTES } from "../limits.js";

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
