import { cpSync } from "node:fs";
import { join } from "node:path";
import { licenceNotices } from "./licence-notices.js";

const GRAPH = join(import.meta.dirname, "../packages/graph/dist");

/** zod's messages in some fifty languages would be a tenth of the time that a tool takes to start. */
const englishOnly = {
  name: "english-only",
  load: {
    filter: { id: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ },
    handler: () => 'export { default as en } from "./en.js";',
  },
};

const grammars = {
  name: "grammars",
  writeBundle: ({ dir }) =>
    cpSync(join(GRAPH, "grammars"), join(dir, "grammars"), { recursive: true }),
};

/** Each of these and all that it imports become one file, which loads faster than a dozen. The first claim wins. */
const WHOLE = {
  // The parser's thread needs only these, and none of the modules that run git.
  paths: /packages[\\/](findings[\\/]dist[\\/](index|lists)|git[\\/]dist[\\/]paths)\.js$/,
  git: /packages[\\/]git[\\/]dist[\\/](index|files|patch|repository)\.js$/,
  settings: /packages[\\/]tools[\\/]dist[\\/]settings\.js$/,
  core: /packages[\\/]core[\\/]dist[\\/](index|report|formats|secrets|settings|findings|cache)\.js$/,
  tools: /packages[\\/]tools[\\/]dist[\\/](index|review|workspace)\.js$/,
};

/** Rolldown's options for one folder that loads in chunks, with the parser's thread and grammars. */
export const bundleOptions = (entries, plugins = []) => ({
  input: { ...entries, "parse-worker": join(GRAPH, "parse-worker.js") },
  platform: "node",
  resolve: {
    // Its main file loads the others by computed names, which a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  },
  // CommonJS dependencies expect `__filename`.
  transform: { target: "node20.19", define: { __filename: "import.meta.filename" } },
  // The parser's runtime holds an `eval` for grammars with inline scripts, which ours are not.
  checks: { eval: false },
  plugins: [englishOnly, grammars, licenceNotices("THIRD-PARTY-NOTICES.txt"), ...plugins],
  output: {
    dir: "dist",
    cleanDir: true,
    minify: { mangle: false },
    comments: false,
    codeSplitting: { groups: Object.entries(WHOLE).map(([name, test]) => ({ name, test })) },
  },
});
