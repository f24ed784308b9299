import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/index.ts", "src/serve.ts", "src/pi-extension.ts"],
  format: "esm",
  target: "node20",
  clean: true,
});
