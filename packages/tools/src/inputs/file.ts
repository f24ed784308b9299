import { readFile, stat } from "node:fs/promises";
import { type FileSubject, fileSubject, type QuestionOptions } from "@codelens/core/questions";
import { decodeText } from "@codelens/git/files";
import * as z from "zod";
import { forQuestion } from "../calls/models.js";
import type { LoadedFile } from "../calls/session.js";
import type { Call } from "../calls/tool.js";
import { ToolError, tooLarge } from "../calls/tool-error.js";
import { language } from "./diff.js";
import { resolveInRoots, whyRefused } from "./roots.js";

const TIMEOUT_MS = 120_000;
/** A larger file is refused by its size in bytes, without being read. */
const MAX_READ_BYTES = 16 * 1024 * 1024;

export const filePath = z.string().min(1).max(500);

export const fileInput = {
  filePath: filePath.optional().describe("Default: the last load_file."),
  language,
};

export const fileFacts = { filePath: z.string(), language: z.string() };

export async function loadFile(typed: string, call: Call): Promise<LoadedFile> {
  const place = await resolveInRoots(await call.roots(), typed);
  const refuse = (reason: string) =>
    new ToolError("validation", `Cannot load ${typed}: ${reason}.`);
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

/** Runs an analysis on the file that a call names, or else the connection's current one. */
export async function analyseFile<T>(
  input: { filePath?: string; language?: string },
  call: Call,
  analysis: (subject: FileSubject, options: QuestionOptions) => Promise<T>,
): Promise<T & { filePath: string; language: string }> {
  const loaded = input.filePath ? await loadFile(input.filePath, call) : await currentFile(call);
  const subject = { ...loaded.subject, language: input.language ?? loaded.subject.language };
  call.progress(1, "Read the file");
  const result = await analysis(subject, forQuestion(call, { timeoutMs: TIMEOUT_MS }));
  return { ...result, filePath: loaded.filePath, language: subject.language };
}

async function currentFile({ session, warnings }: Call): Promise<LoadedFile> {
  const held = await session.file.read();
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
