import * as z from "zod";
import { shortHash } from "../../../input/hash.js";
import { lineAt, lineNumbers } from "../../../input/lines.js";
import type { ReviewInput } from "../../../input/read-input.js";
import { renderExcerpt } from "./snippets.js";

export const MAX_LOOK_UP_BYTES = 4000;
const MAX_LINES = 80;
const MAX_HITS = 500;
const MAX_FILES = 12;
const MAX_HITS_OF_FILE = 3;

export const lookUpSchema = z.object({
  kind: z.enum(["read", "references", "search"]),
  target: z.string().max(300),
  line: z.int().optional(),
  endLine: z.int().optional(),
});

export type LookUp = z.infer<typeof lookUpSchema>;

interface LookUpResult {
  text: string;
  /** The files whose code it shows. */
  files: string[];
}

/** Answers from the reviewed version alone, and shows only what a changed file could show. */
export async function lookUp(input: ReviewInput, request: LookUp): Promise<LookUpResult> {
  const { text, files } =
    request.kind === "read" ? await read(input, request) : await search(input, request);
  const heading = `LOOKUP ${input.redact(JSON.stringify(request))}\n`;
  const whole = Buffer.from(heading + text);
  if (whole.length <= MAX_LOOK_UP_BYTES) return { text: heading + text, files };
  const cut = whole.subarray(0, whole.lastIndexOf("\n", MAX_LOOK_UP_BYTES - 20) + 1);
  return { text: `${cut}... (cut short)\n`, files };
}

/** Stays the same when the lines only move. */
export const versionOfResult = ({ text }: LookUpResult) => shortHash(text.replace(/^\d+/gm, ""));

const refuse = (reason: string): LookUpResult => ({ text: `Not shown: ${reason}.\n`, files: [] });

async function read({ files }: ReviewInput, { target, line = 1, endLine = Infinity }: LookUp) {
  const path = target.trim().replace(/^\.\//, "");
  await files.open([path]);
  const source = files.sendable(path);
  if (!source) return refuse(files.get(path).refusal ?? "it cannot be read");
  const from = Math.max(1, line);
  if (lineAt(source.code, from) === undefined) return refuse(`the file has no line ${from}`);
  const to = Math.max(from, Math.min(endLine, from + MAX_LINES - 1));
  return { text: renderExcerpt(source, "as asked", lineNumbers(from, to)), files: [path] };
}

async function search({ change, files }: ReviewInput, { kind, target }: LookUp) {
  const isName = kind === "references";
  const text = isName ? (target.match(/[\p{L}\p{N}_$]+/gu)?.at(-1) ?? "") : target.trim();
  if (text.length < 2 || /[\0\r\n]/.test(text)) return refuse("give one line of text, or a name");
  const hits = await change.tree
    ?.find([text], { wholeWords: isName, limit: MAX_HITS })
    .catch(() => undefined);
  if (!hits) return refuse("the repository could not be searched");
  const paths = [...new Set(hits.map(({ path }) => path))];
  await files.open(paths.slice(0, 4 * MAX_FILES));
  // Hits are matched again after redaction, so that a search cannot probe for a secret's value.
  const found = paths.flatMap((path) => {
    const source = files.sendable(path);
    const lines = hits
      .filter((hit) => hit.path === path && lineAt(source?.code ?? [], hit.line)?.includes(text))
      .map(({ line }) => line);
    return source && lines.length > 0 ? { source, lines: [...new Set(lines)] } : [];
  });
  const shown = found.slice(0, MAX_FILES);
  const around = (line: number) => (isName ? [line - 1, line, line + 1] : [line]);
  const excerpts = shown.map(({ source, lines }) =>
    renderExcerpt(
      source,
      `${lines.length} matching`,
      lines.slice(0, MAX_HITS_OF_FILE).flatMap(around),
    ),
  );
  const hasMore = found.length > shown.length || paths.length > 4 * MAX_FILES;
  const end = hasMore || hits.length === MAX_HITS ? "There are more matches.\n" : "";
  return {
    text: excerpts.join("") + end || "No match in the files that may be shown.\n",
    files: shown.map(({ source }) => source.file.path),
  };
}
