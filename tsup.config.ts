import { defineConfig } from "tsup";
import { licenceNotices } from "./scripts/licence-notices.js";

// CommonJS dependencies expect these of their module.
const commonJsScope = `
import { createRequire as codelensCreateRequire } from "node:module";
const require = codelensCreateRequire(import.meta.url);
const __filename = import.meta.filename;`;

/** The installable commands: one folder with no dependencies, in chunks that load on first use. */
export default defineConfig({
  entry: { codelens: "apps/cli/dist/index.js", "codelens-mcp": "apps/mcp/dist/index.js" },
  format: "esm",
  target: "node20",
  noExternal: [/./],
  splitting: true,
  clean: true,
  minifyWhitespace: true,
  minifySyntax: true,
  esbuildPlugins: [licenceNotices("dist/THIRD-PARTY-NOTICES.txt")],
  banner: { js: commonJsScope },
});
