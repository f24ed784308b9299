import type { RelatedCode } from "@codelens/findings";
import { append } from "@codelens/findings/lists";
import { hashOf } from "../../../input/hash.js";
import { lineAt, lineNumbers } from "../../../input/lines.js";
import type { ReviewInput } from "../../../input/read-input.js";
import type { SourceFile } from "../../../input/source-file.js";
import { renderListing } from "./listing.js";

const MAX_SNIPPET_BYTES = 2500;
const MAX_FILES = 600;

const RELATIONS = {
  caller: (name: string) => `uses the changed ${name}`,
  test: (name: string) => `a test that uses the changed ${name}`,
  leftover: (name: string) => `still names ${name}, which the change removes or renames`,
  callee: (name: string) => `defines ${name}, which the change calls`,
  type: (name: string) => `defines ${name}, which the change uses`,
};

/** A few lines from outside a file's diff, ready to send. */
export interface Snippet {
  file: string;
  line: number;
  text: string;
  /** Stays the same when the lines only move. */
  version: string;
}

/** The related code that may be sent, by the changed file that it bears on. */
export async function gatherSnippets(
  { files, redact }: ReviewInput,
  related: readonly RelatedCode[],
): Promise<Map<string, Snippet[]>> {
  await files.open([...new Set(related.map(({ file }) => file))].slice(0, MAX_FILES));
  const snippets = new Map<string, Snippet[]>();
  for (const { of, relation, name, isGuess, file, line, ranges } of related) {
    const source = files.sendable(file);
    if (!source) continue;
    const about = RELATIONS[relation](JSON.stringify(redact(name)));
    const lines = ranges.flatMap(([from, to]) => lineNumbers(from, to));
    const text = renderExcerpt(source, isGuess ? `${about}, or a namesake` : about, lines);
    if (Buffer.byteLength(text) > MAX_SNIPPET_BYTES) continue;
    const version = hashOf(text.replace(/^\d+/gm, ""));
    append(snippets, of, { file, line, text, version });
  }
  return snippets;
}

/** Some lines of the new version, under a `CONTEXT` heading. */
export function renderExcerpt(source: SourceFile, about: string, lines: number[]): string {
  const known = [...new Set(lines)].filter((line) => lineAt(source.code, line) !== undefined);
  return `CONTEXT ${JSON.stringify(source.file.path)} (${about})\n${renderListing(source, [], known)}`;
}
