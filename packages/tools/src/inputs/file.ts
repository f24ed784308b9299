import { readFile, stat } from "node:fs/promises";
import { fileSubject } from "@codelens/core/questions";
import { InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import * as z from "zod";
import type { LoadedFile } from "../calls/session.js";
import type { Call } from "../calls/tool.js";
import { ToolError, tooLarge } from "../calls/tool-error.js";
import { resolveInRoots, whyRefused } from "./roots.js";
import { readWatched } from "./watch.js";

/** A larger file is refused by its size in bytes, without being read. */
const MAX_READ_BYTES = 16 * 1024 * 1024;

export const filePath = z.string().min(1).max(500);

export const fileFacts = { filePath: z.string(), language: z.string() };

export async function loadFile(raw: string, call: Call): Promise<LoadedFile> {
  const place = await resolveInRoots(await call.roots(), raw);
  const refuse = (reason: string) => InputError.usage(`Cannot load ${raw}: ${reason}.`);
  const isDependency = [place.path, place.named].some((path) =>
    /(^|\/)node_modules(\/|$)/i.test(path),
  );
  const reason = isDependency ? "it is in node_modules" : await whyRefused(place, call.signal);
  if (reason) throw refuse(reason);
  const stats = await stat(place.real).catch(() => undefined);
  if (!stats?.isFile())
    throw refuse(stats ? "it is not a regular file" : "there is no such file. Check the path");

  const most = call.session.runtime.settings.MAX_FILE_CHARS;
  const text = stats.size > MAX_READ_BYTES ? undefined : decodeText(await readFile(place.real));
  if (text === undefined || text.length > most) {
    throw tooLarge("file", text?.length ?? stats.size, most, "Raise MAX_FILE_CHARS.");
  }
  if (text.includes("\0"))
    throw refuse("it is binary, or text that is neither UTF-8 nor UTF-16 with a BOM");
  const subject = fileSubject({ path: place.path, text });
  return { subject, filePath: place.real, sizeChars: text.length, cachedAt: Date.now() };
}

/** The connection's current file, with a warning if it may be stale. */
export async function currentFile(call: Call): Promise<LoadedFile> {
  const { session, warnings } = call;
  const held = await readWatched(call, session.file.read, (each) => [
    each?.value.filePath,
    each?.value.subject.lines,
  ]);
  if (!held) {
    throw new ToolError(
      "validation",
      "There is no current file, or it expired. Call load_file, or pass filePath.",
      { code: "E_NO_FILE" },
    );
  }
  if (held.ageMs >= session.runtime.settings.FILE_STALE_WARNING_MS) {
    warnings.push(
      `The file was loaded ${Math.round(held.ageMs / 1000)} s ago and may be stale. Call load_file again.`,
    );
  }
  return held.value;
}
