import { defineConfig } from "tsup";

export default defineConfig({
  entry: { index: "src/index.ts", analyses: "src/analyses/index.ts" },
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  loader: { ".md": "text" },
});
