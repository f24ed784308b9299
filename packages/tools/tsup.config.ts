import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    review: "src/review/index.ts",
    workspace: "src/workspace/index.ts",
    catalogue: "src/catalogue/index.ts",
    programs: "src/programs/index.ts",
    settings: "src/settings/index.ts",
  },
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
});
