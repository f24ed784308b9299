import type { Change, ChangedFile } from "@codelens/git";
import { blockOfText } from "../../input/lines.js";
import { Redactor } from "../../input/redactor.js";
import type { SourceFile } from "../../input/source-file.js";
import { renderRow } from "../../reviewers/model/context/listing.js";

export interface TextFile {
  path: string;
  text: string;
}

/** Files as a change that adds them, which is the form that every stage of the review takes. */
export function asChange(files: readonly TextFile[]): Change {
  const texts = new Map(files.map(({ path, text }) => [path, { text }]));
  return {
    kind: "patch",
    description: "whole files",
    files: files.map(asAdded),
    warnings: [],
    read: async (side, paths) => {
      const wanted = new Set(side === "new" ? paths : []);
      return new Map([...texts].filter(([path]) => wanted.has(path)));
    },
  };
}

function asAdded({ path, text }: TextFile): ChangedFile {
  const lines = blockOfText(text).lines.map((line, index) => ({
    kind: "added" as const,
    text: line,
    oldLine: 1,
    newLine: index + 1,
  }));
  return {
    path,
    status: "added",
    kind: "text",
    hunks: lines.length > 0 ? [{ lines }] : [],
    additions: lines.length,
    deletions: 0,
    // The caller chose the file, whatever it looks like.
    attributes: { generated: false, vendored: false },
  };
}

export function redactFiles(files: readonly TextFile[]) {
  const redactor = new Redactor();
  const sources = files.map((file) => redactor.open(asAdded(file), file.text));
  return { sources, redact: redactor.redact };
}

export function listWholeFile(source: SourceFile): string {
  const rows = (source.code[0]?.lines ?? []).map((_, index) =>
    renderRow(source, { kind: "context", oldLine: 0, newLine: index + 1 }),
  );
  return `FILE ${JSON.stringify(source.file.path)}\n${rows.join("")}`;
}
