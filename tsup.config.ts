import { defineConfig } from "tsup";
import { bundleOptions } from "./scripts/bundle-options.js";

/** The installable commands. */
export default defineConfig({
  ...bundleOptions,
  entry: { codelens: "apps/cli/dist/index.js", "codelens-mcp": "apps/mcp/dist/index.js" },
});
