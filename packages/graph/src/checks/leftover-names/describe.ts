import type { Edit, Fix, GraphFinding } from "@codelens/findings";
import { groupBy, uniqueBy } from "@codelens/findings/lists";
import type { LeftBehind } from "./left-behind.js";
import type { NotRenamed } from "./not-renamed.js";
import type { Name } from "./text/name.js";
import type { Mention } from "./text/source.js";
import { spelledLike } from "./text/spellings.js";

type Finding = Omit<GraphFinding, "rule">;

const MAX_PLACES = 200;
const MAX_FIX_LINES = 60;

export const RENAMED_USE = "It has the new name here";

/** A finding for each line. The first of each file has the fix for that file. */
export function describeLeftBehind({ name, users }: LeftBehind, edit: Edit | undefined): Finding[] {
  const { text, noun, path, line, successor } = name;
  const isPath = noun === "file" || noun === "folder";
  const [verb, noted] = isPath
    ? ["moves", "What the change removes"]
    : ["renames", "Where it was defined"];
  const words = {
    severity: "medium",
    subject: text,
    title: `The ${noun} \`${text}\` is gone, but is still used`,
    explanation: successor
      ? `The change ${verb} it to \`${successor.text}\`.`
      : isPath
        ? "The change removes it, and no other path fits."
        : `The change removes it ${noun === "column" ? "in" : "from"} ${path}, and nothing else defines it.`,
    recommendation: successor
      ? `Use \`${successor.text}\`.`
      : "Remove or replace its uses, or restore it.",
    evidence: [
      {
        file: path,
        line,
        ...(noun !== "column" && { side: "old" }),
        note: noun === "column" ? "The migration" : `${noted}, in the old version`,
      },
    ],
    edit,
  } satisfies Partial<Finding>;
  return [...groupBy(users, ({ source }) => source.path)]
    .flatMap(([file, all]) => {
      const mentions = all.toSorted((a, b) => a.line - b.line || a.column - b.column);
      const fix = renamingFix(mentions, name);
      return uniqueBy(mentions, (each) => each.line).map((each, at) => ({
        ...words,
        file,
        line: each.line,
        ...(fix && at === 0 && { fix }),
      }));
    })
    .slice(0, MAX_PLACES);
}

/** Writes the new name at each of one file's mentions, if they are near each other. */
function renamingFix(mentions: Mention[], { label, successor }: Name): Fix | undefined {
  const [first, last] = [mentions[0], mentions.at(-1)];
  const renamed = successor?.label;
  if (!first || !last || !renamed || last.line - first.line >= MAX_FIX_LINES) return undefined;
  const original = first.source.linesBetween(first.line, last.line).split(/\r?\n/);
  const lines = [...original];
  // Two of a name's words may overlap. The later one is rewritten first.
  let done = { line: 0, column: 0 };
  for (const { line, column, word } of mentions.toReversed()) {
    if (line === done.line && column + word.length > done.column) continue;
    done = { line, column };
    const respelled = spelledLike(renamed, word, label);
    if (!respelled) return undefined;
    const old = lines[line - first.line] ?? "";
    lines[line - first.line] = old.slice(0, column) + respelled + old.slice(column + word.length);
  }
  return {
    line: first.line,
    endLine: last.line,
    original: original.join("\n"),
    replacement: lines.join("\n"),
  };
}

export function describeNotRenamed({
  name: { text, noun, label, path, line },
  renames,
}: NotRenamed): Finding {
  const to = renames[0]?.to;
  return {
    severity: "medium",
    subject: text,
    file: path,
    line,
    title: `The ${noun} \`${text}\` was renamed where it is used, but not here`,
    explanation: `The change writes \`${to}\` for every use of \`${label}\`, and nothing defines \`${to}\`.`,
    recommendation: `Rename it to \`${to}\` here too, or restore the old name.`,
    evidence: renames.slice(0, MAX_PLACES).map(({ file, newLine }) => ({
      file: file.path,
      line: newLine,
      note: RENAMED_USE,
    })),
    edit: {
      key: `uses ${path} ${text}`,
      title: `The uses of \`${label}\` are renamed to \`${to}\``,
      places: renames
        .slice(0, 1)
        .map(({ file, newLine }) => ({ side: "new", file: file.path, line: newLine })),
    },
  };
}
