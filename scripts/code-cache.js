import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { CACHE_FOLDER, compile } from "./load-chunk.cjs";

const LOADER = "load-chunk.cjs";
const SHEBANG = /^#!.*\n/;
/** These would double the cache's size, and load only for work that is slow anyway. */
const NOT_CACHED = /node_modules[\\/](@google|undici|node-fetch|isomorphic-git|graphology)[\\/]/;

/**
 * A Rolldown plugin that compiles the bundle ahead of time. Each entry becomes a stub that starts
 * it through `load-chunk.cjs`. The output is CommonJS, since V8's cache is not open to ES modules.
 */
export const codeCache = {
  name: "code-cache",

  outputOptions: (options) => ({
    ...options,
    format: "cjs",
    dynamicImportInCjs: false,
    entryFileNames: "[name]-[hash].js",
  }),

  generateBundle(_, bundle) {
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
    emit("package.json", '{ "type": "commonjs" }\n');
    emit(LOADER, readFileSync(join(import.meta.dirname, LOADER)));
    for (const chunk of Object.values(bundle).filter(({ isEntry }) => isEntry)) {
      const shebang = SHEBANG.exec(chunk.code)?.[0] ?? "";
      chunk.code = chunk.code.slice(shebang.length);
      const stub = `module.exports = require("./${LOADER}").start("./${chunk.fileName}");\n`;
      emit(`${chunk.name}.js`, shebang + stub);
    }
  },

  writeBundle({ dir }, bundle) {
    mkdirSync(join(dir, CACHE_FOLDER), { recursive: true });
    for (const { type, fileName, source, moduleIds } of Object.values(bundle)) {
      // A command that npm has linked to this folder must still run after the next build.
      if (SHEBANG.test(source)) chmodSync(join(dir, fileName), 0o755);
      if (type !== "chunk" || moduleIds.some((id) => NOT_CACHED.test(id))) continue;
      // V8 leaves a function uncompiled until its first call, and rejects a cache made under other flags.
      setFlagsFromString("--no-lazy");
      const script = compile(join(dir, fileName));
      setFlagsFromString("--lazy");
      writeFileSync(join(dir, CACHE_FOLDER, `${fileName}.bin`), script.createCachedData());
    }
  },
};
