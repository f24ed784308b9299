import { libraryOptions } from "../../scripts/library-options.js";

export default libraryOptions({
  entry: {
    index: "src/index.ts",
    paths: "src/paths/index.ts",
    files: "src/files/index.ts",
    patch: "src/patch/index.ts",
    repository: "src/repository/index.ts",
  },
});
