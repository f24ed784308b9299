// Callers according to javac. All tracked sources are compiled together, against the jars in
// CLASSPATH. Constructors are not listed.
import { join } from "node:path";
import { checkoutRoot, helper, run, trackedFiles } from "./checkout.js";
import { readFacts } from "./facts.js";
import { printTruth } from "./truth.js";

const root = checkoutRoot();
// A module descriptor would hide the class path and the other modules' sources.
const tracked = trackedFiles(root, /(?<!module-info)\.java$/);
const advice = "Install a JDK, version 17 or later.";
const version = run("javac", ["--version"], { advice });
const input = tracked.map((path) => join(root, path)).join("\n");
const output = run("java", [helper("JavaCalls.java")], { input, advice });
printTruth({ oracle: version, ...readFacts(output, root, tracked) });
