import type { Facts } from "./facts/facts.js";
import { isMinified } from "./facts/file-kinds.js";
import { pool } from "./parse/pool.js";

export type { Definition, Facts, Outline } from "./facts/facts.js";
export { languageOf } from "./languages/languages.js";
export { CONFIDENCE, createResolver, type Link } from "./resolve/links.js";
export type { Tree } from "./resolve/project.js";

/** The language goes by `path`. A file that cannot be parsed gives facts with an `issue`. */
export async function parseFacts(path: string, text: string): Promise<Facts> {
  const known = isMinified(path, text) ? "minified" : undefined;
  const { outline, uses, issue } = await pool.parse({ path, text, issue: known });
  return { outline: JSON.parse(outline), uses: JSON.parse(uses), ...(issue && { issue }) };
}
