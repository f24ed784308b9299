import { cpSync } from "node:fs";
import { defineConfig } from "tsup";
import { bundleOptions } from "./scripts/bundle-options.js";

/** The installable commands. SQLite is a native module, and so the one dependency left outside. */
export default defineConfig({
  ...bundleOptions,
  entry: {
    codelens: "apps/cli/dist/index.js",
    "codelens-mcp": "apps/mcp/dist/index.js",
    "parse-worker": "packages/graph/dist/parse-worker.js",
  },
  onSuccess: async () =>
    cpSync("packages/graph/dist/grammars", "dist/grammars", { recursive: true }),
});
