import type { Dialect, Language } from "../resolve/language.js";
import { c } from "./c/index.js";
import { COMPONENT_LANGUAGES } from "./components/index.js";
import { cpp } from "./cpp/index.js";
import { csharp } from "./csharp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { kotlin } from "./kotlin/index.js";
import { php } from "./php/index.js";
import { python } from "./python/index.js";
import { ruby } from "./ruby/index.js";
import { rust } from "./rust/index.js";
import { typescript } from "./typescript/index.js";

export const LANGUAGES: readonly Language[] = [
  typescript,
  javascript,
  ...COMPONENT_LANGUAGES,
  python,
  go,
  rust,
  java,
  kotlin,
  csharp,
  ruby,
  php,
  c,
  cpp,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) =>
    language.dialects.flatMap((dialect) =>
      dialect.extensions.map((extension) => [extension, { language, dialect }] as const),
    ),
  ),
);

/** It holds a slash if only a folder has a dot, and then no language has it. */
function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? "" : path.slice(dot + 1).toLowerCase();
}

export function languageOf(path: string): { language: Language; dialect: Dialect } | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

export const isMarkdown = (path: string) => /\.(md|mdx|markdown)$/i.test(path);

/** The manifests of build tools, including those of languages that have no grammar here. */
export const BUILD_FILE =
  /^(package\.json|Cargo\.toml|pom\.xml|build\.(gradle(\.kts)?|sbt)|setup\.py|pyproject\.toml|CMakeLists\.txt|meson\.build|pubspec\.yaml)$/;

/** The names of files that stand for their folder. */
export const ENTRY_FILE = /^(index|mod|__init__|main|lib)\b/;

/** Files with the same content and the same reader have the same facts. */
export function readerOf(path: string): string {
  const found = languageOf(path);
  if (!found) return isMarkdown(path) ? "markdown" : "text";
  return found.dialect.translate ? found.language.name : found.dialect.grammar;
}

/** The extensions of the files that can use a name from one of `paths`. */
export function extensionsSharingNames(paths: readonly string[]): string[] {
  const families = new Set(paths.map((path) => languageOf(path)?.language.rules));
  const all = LANGUAGES.filter(({ rules }) => families.has(rules)).flatMap(
    ({ dialects, usedFrom = [] }) => [
      ...dialects.flatMap(({ extensions }) => extensions),
      ...usedFrom,
    ],
  );
  return [...new Set(all)];
}
