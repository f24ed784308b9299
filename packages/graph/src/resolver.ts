import type { Facts } from "./facts/facts.js";
import { isMinified } from "./facts/file-kinds.js";
import { ParsePool } from "./parse/pool.js";

export type { Definition, Facts, Outline } from "./facts/facts.js";
export { languageOf } from "./languages/languages.js";
export { CONFIDENCE, createResolver, type Link } from "./resolve/links.js";
export type { Tree } from "./resolve/project.js";

export function createParser() {
  const pool = new ParsePool();
  return {
    /** The language goes by `path`. A file that cannot be parsed gives facts with an `issue`. */
    async parse(path: string, text: string): Promise<Facts> {
      const known = isMinified(path, text) ? "minified" : undefined;
      const { outline, uses, issue } = await pool.parse({ path, text, issue: known });
      return { outline: JSON.parse(outline), uses: JSON.parse(uses), ...(issue && { issue }) };
    },
    close: () => pool.close(),
  };
}
