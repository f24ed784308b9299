// Callers according to libclang, for the files that a compile_commands.json reaches. Calls in
// inactive #if branches, in macro bodies and on a template's dependent types are unresolved.
// Constructors, operators and functions whose name a macro makes are not listed.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkoutRoot, fail, helper, run, trackedFiles } from "./checkout.js";
import { readFacts } from "./facts.js";
import { printTruth } from "./truth.js";

const root = checkoutRoot(" [BUILD_FOLDER]");
const build = resolve(process.argv[3] ?? join(root, "build"));
if (!existsSync(join(build, "compile_commands.json"))) {
  fail(
    `${build} has no compile_commands.json. CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON.`,
  );
}
const tracked = trackedFiles(root, /\.(c|cc|cpp|cxx|h|hh|hpp)$/);
const advice =
  "Install libclang and its bindings for the python3 on PATH: apt install python3-clang";
const [version, ...facts] = run("python3", [helper("clang_calls.py"), root, build], {
  advice,
}).split("\n");
printTruth({ oracle: version, ...readFacts(facts.join("\n"), root, tracked) });
