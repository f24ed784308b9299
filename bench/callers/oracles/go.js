// Callers according to go/types, tests included. Files that this platform's build constraints
// exclude are not in `files`.
import { checkoutRoot, helper, run, trackedFiles } from "./checkout.js";
import { readFacts } from "./facts.js";
import { printTruth } from "./truth.js";

const root = checkoutRoot();
const tracked = trackedFiles(root, /\.go$/);
const options = { cwd: root, advice: "Install Go 1.23 or later, and name a module that builds." };
const version = run("go", ["env", "GOVERSION"], options);
const output = run("go", ["run", helper("go_calls.go")], options);
printTruth({ oracle: `go/types ${version}`, ...readFacts(output, root, tracked) });
