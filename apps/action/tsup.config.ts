import { defineConfig } from "tsup";
import { bundleOptions } from "../../scripts/bundle-options.js";

export default defineConfig({ ...bundleOptions, entry: ["src/index.ts"] });
