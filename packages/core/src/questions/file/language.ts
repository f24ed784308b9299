import { posix } from "node:path";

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

export function languageOf(path: string): string {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return (
    Object.entries(EXTENSIONS).find(([, all]) => all.split(" ").includes(extension))?.[0] ??
    "Unknown"
  );
}
