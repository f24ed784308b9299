// Measures every target, and exits with 1 if one is missed or could not be measured.
// Usage: npm run bench -- [PART…] [--clones FOLDER]
import { spawnSync } from "node:child_process";
import { cpus, homedir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cloneOf } from "./clones.js";
import { PARTS } from "./parts.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { clones: { type: "string", default: join(homedir(), ".cache", "codelens-bench") } },
});
const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (!names.every((name) => name in PARTS)) {
  console.error(`Name parts among: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
const clones = resolve(process.env.INIT_CWD ?? ".", values.clones);
/** PR-Agent logs dated warnings above its version, and a gitleaks built by `go install` has none. */
const versionOf = (program) =>
  spawnSync(program, ["--version"], { encoding: "utf8" })
    .stdout?.split("\n")
    .find((line) => /\d\.\d|^gitleaks/.test(line) && !line.includes("WARNING"));

function measure({ needs = [], runs }) {
  const missing = needs.filter((program) => !versionOf(program));
  if (missing.length > 0) throw new Error(`Put ${missing.join(" and ")} on PATH.`);
  for (const program of needs) console.log(`With ${versionOf(program)}`);
  const met = runs((name) => cloneOf(name, clones), clones).map(([script, ...args]) => {
    console.log(`$ ${[script, ...args].join(" ").replaceAll(clones, ".").slice(0, 100)}`);
    const command = [join(import.meta.dirname, script), ...args];
    return spawnSync(process.execPath, command, { stdio: "inherit" }).status === 0;
  });
  return met.every(Boolean);
}

const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`Node ${process.version}, ${versionOf("git")}, ${process.platform}, ${machine}`);
const unmet = names.filter((name) => {
  console.log(`\n## ${name}`);
  try {
    return !measure(PARTS[name]);
  } catch (error) {
    console.log(`NOT RUN ${error.message}`);
    return true;
  }
});
console.log(unmet.length > 0 ? `\nMissed or not run: ${unmet.join(", ")}` : "\nAll met.");
process.exitCode = Number(unmet.length > 0);
