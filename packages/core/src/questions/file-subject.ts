import { posix } from "node:path";
import type { Change, ChangedFile } from "@codelens/git";
import system from "../../prompts/questions/file.md";
import { blockOfText } from "../input/lines.js";
import { Redactor, type SourceFile } from "../input/source-file.js";
import { renderRow } from "../reviewers/model/context/listing.js";
import type { Subject } from "./ask.js";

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

export interface FileSubject extends Subject {
  source: SourceFile;
  language: string;
  /** With its secrets removed. */
  lines: string[];
}

export function fileSubject(file: TextFile): FileSubject {
  const { sources, redact } = redactFiles([file]);
  const source = sources[0] as SourceFile;
  const [lines, language] = [source.code[0]?.lines ?? [], languageOf(file.path)];
  return { system, context: listWholeFile(source), redact, source, language, lines };
}

const EXTENSIONS = {
  TypeScript: "ts tsx mts cts",
  JavaScript: "js jsx mjs cjs",
  Python: "py pyi",
  Go: "go",
  Rust: "rs",
  Java: "java",
  Kotlin: "kt kts",
  Scala: "scala",
  Ruby: "rb",
  PHP: "php",
  C: "c h",
  "C++": "cc cpp cxx hh hpp",
  "C#": "cs",
  Swift: "swift",
  Dart: "dart",
  Elixir: "ex exs",
  Lua: "lua",
  R: "r",
  SQL: "sql",
  Shell: "sh bash zsh",
  PowerShell: "ps1",
  Vue: "vue",
  Svelte: "svelte",
  HTML: "html",
  CSS: "css scss less",
  JSON: "json",
  YAML: "yml yaml",
  Markdown: "md",
};

function languageOf(path: string): string {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return (
    Object.entries(EXTENSIONS).find(([, all]) => all.split(" ").includes(extension))?.[0] ??
    "Unknown"
  );
}
