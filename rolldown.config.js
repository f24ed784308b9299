import { bundleOptions } from "./scripts/bundle-options.js";
import { codeCache } from "./scripts/code-cache.js";

/** The installable commands. SQLite is a native module, and so the one dependency left outside. */
export default bundleOptions(
  {
    codelens: "apps/cli/dist/index.js",
    "codelens-mcp": "apps/mcp/dist/index.js",
    "pi-extension": "apps/mcp/dist/pi-extension.js",
    // The two commands as functions, for running them inside another process.
    run: "apps/cli/dist/run.js",
    serve: "apps/mcp/dist/serve.js",
  },
  [codeCache],
);
