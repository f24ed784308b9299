import { defineConfig } from "tsup";
import { bundleOptions } from "../../scripts/bundle-options.js";

export default defineConfig(bundleOptions("../..", { index: "src/index.ts" }));
