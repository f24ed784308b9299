export type { Definition, Facts, Outline } from "./facts/facts.js";
export { languageOf } from "./languages/languages.js";
export { createParser } from "./parse/parser.js";
export { CONFIDENCE, createResolver, type Link } from "./resolve/links.js";
export type { Tree } from "./resolve/project.js";
