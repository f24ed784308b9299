import { isAscii, isUtf8 } from "node:buffer";
import type { Fix } from "@codelens/findings";
import { decodeText, utf16Order } from "@codelens/git/files";
import { visibleText } from "../../input/lines.js";

const BOM = Buffer.from("\uFEFF").toString("latin1");

/**
 * Applies all of `fixes` to a file's bytes, or none. The encoding, line endings, a BOM and every other
 * line stay byte for byte.
 */
export function applyFixes(
  bytes: Uint8Array,
  fixes: readonly Fix[],
): { bytes: Uint8Array } | { refused: string } {
  const order = utf16Order(bytes);
  if (order) {
    const encode = (text: string) => {
      const units = Buffer.from(`\uFEFF${text}`, "utf16le");
      return order === "utf-16be" ? units.swap16() : units;
    };
    const text = decodeText(bytes);
    if (!encode(text).equals(bytes)) return { refused: "it is not valid UTF-16" };
    const outcome = applyFixes(Buffer.from(text), fixes);
    return "bytes" in outcome ? { bytes: encode(Buffer.from(outcome.bytes).toString()) } : outcome;
  }

  const changed = { refused: "it changed since the review" };
  const buffer = Buffer.from(bytes);
  // Which other encoding it has is unknown, and only ASCII is safe in all of them.
  if (!isUtf8(buffer) && fixes.some(({ replacement }) => !isAscii(Buffer.from(replacement))))
    return { refused: "it is not UTF-8, and the fix holds characters outside ASCII" };

  // latin1 maps bytes to characters one to one, so text in another encoding survives.
  const raw = buffer.toString("latin1");
  const bom = raw.startsWith(BOM) ? BOM : "";
  const lines = raw.slice(bom.length).split(/(?<=\n)/);
  let nextFixedLine = Infinity;
  for (const fix of fixes.toSorted((a, b) => b.line - a.line)) {
    if (fix.endLine >= nextFixedLine) return { refused: "two of its fixes change the same lines" };
    nextFixedLine = fix.line;
    const old = lines.slice(fix.line - 1, fix.endLine);
    const text = old.map((line) =>
      visibleText(Buffer.from(line.replace(/\n$/, ""), "latin1").toString()),
    );
    const isThere = old.length === fix.endLine - fix.line + 1;
    if (!isThere || text.join("\n") !== fix.original.replace(/\r(?=\n|$)/g, "")) return changed;

    const lastEnding = endingOf(old.at(-1));
    const ending = lastEnding || endingOf(lines[fix.line - 2]) || endingOf(old[0]) || "\n";
    const replacement = fix.replacement && fix.replacement.replace(/\r?\n/g, ending) + lastEnding;
    lines.splice(fix.line - 1, old.length, Buffer.from(replacement).toString("latin1"));
  }
  return { bytes: Buffer.from(bom + lines.join(""), "latin1") };
}

function endingOf(line: string | undefined): string {
  if (line?.endsWith("\r\n")) return "\r\n";
  return line?.endsWith("\n") ? "\n" : "";
}
