import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/index.ts", "src/run.ts"],
  format: "esm",
  target: "node20",
  loader: { ".md": "text" },
  clean: true,
});
