import { writeFile } from "node:fs/promises";

const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

/** Replaces a file atomically, with its owner and mode, or leaves it as it was. */
export async function replaceFile(
  path: string,
  data: string | Uint8Array,
  options: { mode?: number; fsync?: boolean } = {},
): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  // The library writes once, and on a nearly full disk would put half a file in place silently.
  const tmpfileCreated = (temporary: string) => writeFile(temporary, data);
  await writeFileAtomic(path, "", { ...options, tmpfileCreated }).catch((cause) => {
    if (!NO_ROOM.includes(cause.code)) throw cause;
    throw new Error("the disk is full, or a quota is used up", { cause });
  });
}
