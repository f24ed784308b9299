import { defineConfig } from "tsup";
import { copyGrammars, hashSources } from "./scripts/assets.js";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    resolver: "src/resolver.ts",
    indexed: "src/index/index.ts",
    "parse-worker": "src/parse/worker.ts",
  },
  format: "esm",
  target: "node20",
  dts: { entry: ["src/index.ts", "src/resolver.ts", "src/index/index.ts"] },
  clean: true,
  loader: { ".scm": "text" },
  define: { SOURCE_HASH: JSON.stringify(hashSources()) },
  onSuccess: async () => copyGrammars("dist/grammars"),
});
