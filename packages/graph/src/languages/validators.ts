import type { ValidatorEntry } from "../syntax/validator.js";

/** Apart from the languages' list, so that the parser's threads do not load them. */
export const VALIDATORS: readonly ValidatorEntry[] = [
  { name: "JavaScript", paths: /\.[cm]?jsx?$/, load: () => import("./typescript/validator.js") },
  { name: "TypeScript", paths: /\.[cm]?tsx?$/, load: () => import("./typescript/validator.js") },
  { name: "Vue", paths: /\.vue$/, load: () => import("./components/validator.js") },
  { name: "Svelte", paths: /\.svelte$/, load: () => import("./components/validator.js") },
  { name: "Python", paths: /\.pyi?$/, isExact: true, load: () => import("./python/validator.js") },
  { name: "Go", paths: /\.go$/, isExact: true, load: () => import("./go/validator.js") },
  { name: "Rust", paths: /\.rs$/, load: () => import("./rust/validator.js") },
  { name: "Java", paths: /\.java$/, load: () => import("./java/validator.js") },
  { name: "Kotlin", paths: /\.kt$/, load: () => import("./kotlin/validator.js") },
  // No grammar reads build scripts.
  { name: "Kotlin", paths: /\.kts$/, isExact: true, load: () => import("./kotlin/validator.js") },
  { name: "C#", paths: /\.cs$/, load: () => import("./csharp/validator.js") },
  { name: "Ruby", paths: /\.(rb|rake)$/, load: () => import("./ruby/validator.js") },
  { name: "PHP", paths: /\.php$/, load: () => import("./php/validator.js") },
  { name: "C or C++", paths: /\.([ch](pp|xx)?|cc|hh)$/, load: () => import("./c/validator.js") },
  { name: "JSON", paths: /\.jsonc?$/, isExact: true, load: () => import("../syntax/json.js") },
  {
    name: "TOML",
    paths: /\.toml$|(^|\/)Pipfile$/,
    isExact: true,
    load: () => import("../syntax/toml.js"),
  },
  {
    name: "YAML",
    paths: /\.ya?ml$/,
    isExact: true,
    maxChars: 1_000_000,
    load: () => import("../syntax/yaml.js"),
  },
];
