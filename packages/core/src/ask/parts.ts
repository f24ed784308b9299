import type { DiffLine } from "@codelens/git";
import { renderHeading, renderListing, renderRow } from "../gather/listing.js";
import { surroundingLines } from "../gather/surrounding-code.js";
import { hashOf } from "../report/hash.js";
import { fileRisk } from "../risk/file-risk.js";
import type { SourceFile } from "../source/source-file.js";

const MAX_PART_BYTES = 48_000;
/** Listings may grow to this multiple of the changed hunks, which leaves room for the instructions. */
const GROWTH = 1.55;
/** What a small change gets for surrounding code, whatever its size. */
const MIN_CONTEXT_BYTES = 40_000;

/** One file's change, or a piece of a large one: the unit that is bundled and cached. */
export interface Part {
  path: string;
  /** Its place among the file's parts, from 0. */
  index: number;
  /** Identifies the file's change and content. How much surrounding code is shown does not count. */
  version: string;
  text: string;
  bytes: number;
  guidance: string[];
  risk: number;
}

export function toParts(sources: SourceFile[], guidanceFor: (path: string) => string[]): Part[] {
  const files = sources.map((source) => ({ source, pieces: cutIntoPieces(source) }));
  const all = files.flatMap(({ pieces }) => pieces);
  const diffBytes = all.reduce((sum, piece) => sum + piece.diffBytes, 0);
  const listedBytes = all.reduce((sum, piece) => sum + piece.listedBytes, 0);
  const contextBytes = Math.max(MIN_CONTEXT_BYTES, GROWTH * diffBytes - listedBytes);

  return files.flatMap(({ source, pieces }) => {
    const { file } = source;
    const version = hashOf(file.path, file.oldPath, file.status, file.hunks, source.contentHash);
    const shared = {
      path: file.path,
      version,
      guidance: guidanceFor(file.path),
      risk: fileRisk(file),
    };
    return pieces.map(({ lines }, index) => {
      // An equal share each: a one-line change needs its function as much as a long one does.
      const around = surroundingLines(source, lines, contextBytes / all.length);
      const text =
        renderHeading(source, index + 1, pieces.length) + renderListing(source, lines, around);
      return { ...shared, index, text, bytes: Buffer.byteLength(text) };
    });
  });
}

interface Piece {
  lines: DiffLine[];
  diffBytes: number;
  listedBytes: number;
}

/** Cuts between hunks where it can, then at an empty line, and never within a line. */
function cutIntoPieces(source: SourceFile): Piece[] {
  const pieces: Piece[] = [];
  for (const hunk of source.file.hunks) {
    hunk.lines.forEach((line, position) => {
      let piece = pieces.at(-1);
      const fullness = (piece?.listedBytes ?? 0) / MAX_PART_BYTES;
      const afterEmptyLine = hunk.lines[position - 1]?.text.trim() === "";
      const cut =
        fullness > 1 || (position === 0 && fullness > 0.6) || (afterEmptyLine && fullness > 0.9);
      if (!piece || (cut && (position === 0 || line.kind !== "context"))) {
        piece = { lines: [], diffBytes: 0, listedBytes: 0 };
        pieces.push(piece);
      }
      piece.lines.push(line);
      piece.diffBytes += Buffer.byteLength(line.text) + 2;
      piece.listedBytes += Buffer.byteLength(renderRow(source, line));
    });
  }
  return pieces;
}
