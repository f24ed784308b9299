import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    paths: "src/paths/index.ts",
    files: "src/files/index.ts",
    patch: "src/patch/index.ts",
    repository: "src/repository/index.ts",
  },
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
});
