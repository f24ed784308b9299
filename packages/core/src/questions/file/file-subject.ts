import { posix } from "node:path";
import system from "../../../prompts/questions/file.md";
import type { SourceFile } from "../../input/source-file.js";
import type { Subject } from "../ask/ask.js";
import { listWholeFile, redactFiles, type TextFile } from "../ask/whole-files.js";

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
