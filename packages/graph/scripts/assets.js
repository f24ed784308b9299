import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

// Build scripts run in the package's folder.
const root = ".";

/** The grammars' packages are large and have install scripts, so only their WASM is shipped. */
export function copyGrammars(target) {
  mkdirSync(target, { recursive: true });
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const grammars = Object.keys(devDependencies).filter((name) => name.includes("tree-sitter-"));
  for (const name of [...grammars, "web-tree-sitter"]) {
    const folder = join(root, "node_modules", name);
    for (const file of readdirSync(folder)) {
      if (/(?<!_only)\.wasm$/.test(file)) copyFileSync(join(folder, file), join(target, file));
    }
    copyFileSync(join(folder, "LICENSE"), join(target, `${basename(name)}.LICENSE`));
  }
}

/** Names the index, so that one built by other code is never read. */
export function hashSources() {
  const hash = createHash("sha256").update(readFileSync(join(root, "package.json")));
  const files = readdirSync(join(root, "src"), { recursive: true }).sort();
  for (const file of files.filter((name) =>
    /^(?!index.queries|.*fixture).*\.(ts|scm)$/.test(name),
  )) {
    hash.update(readFileSync(join(root, "src", file)));
  }
  return hash.digest("hex").slice(0, 12);
}
