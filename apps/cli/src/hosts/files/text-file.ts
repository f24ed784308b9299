import { isUtf8 } from "node:buffer";
import { accessSync, constants, statSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { explainFileError } from "../../io/input.js";
import { followLinks, isLink } from "../../io/links.js";
import { FileRefusal } from "./syntax.js";

const BOM = "\uFEFF";

export interface TextFile {
  /** Behind any links, so that writing keeps them. */
  realPath: string;
  exists: boolean;
  isLink: boolean;
  isWritable: boolean;
  bom: string;
  text: string;
}

export async function readTextFile(path: string): Promise<TextFile> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new FileRefusal("it is not a file");
    const bytes = stats ? await readFile(path) : Buffer.alloc(0);
    if (!isUtf8(bytes) || bytes.includes(0)) throw new FileRefusal("it is not saved as UTF-8");
    const text = bytes.toString();
    const bom = text.startsWith(BOM) ? BOM : "";
    return {
      realPath: followLinks(path),
      exists: Boolean(stats),
      isLink: isLink(path),
      // Replacing a file would get past its being read-only.
      isWritable: !stats || (Boolean(stats.mode & 0o222) && canWrite(path)),
      bom,
      text: text.slice(bom.length),
    };
  } catch (error) {
    if (error instanceof FileRefusal) throw error;
    throw new FileRefusal(`it cannot be read (${explainFileError(error)})`);
  }
}

/** Replaces the file in one step, with its owner and mode. An empty text deletes it, but never a link. */
export async function saveTextFile(file: TextFile, text: string, newMode?: number): Promise<void> {
  try {
    if (text === "" && !file.isLink) return await rm(file.realPath, { force: true });
    await mkdir(dirname(file.realPath), { recursive: true });
    const { replaceFile } = await import("@codelens/tools/workspace");
    await replaceFile(file.realPath, file.bom + text, { mode: file.exists ? undefined : newMode });
  } catch (error) {
    throw new FileRefusal(`it cannot be written (${explainFileError(error)})`);
  }
}

function canWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
