// Measures how long the report is when one new parameter breaks many callers of a real function.
// Usage: node bench/one-cause.js CHECKOUT_OF_HEALTHCHECKS
import { join, resolve } from "node:path";
import { BUNDLE, openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { record, runNode } from "./measure.js";

const FILE = "hc/front/views.py";
const HEADING = /(?<=def _get_rw_project_for_user\([^)]*)\)/;

const root = join(scratchFolder(), "copy");
openRepo(resolve(process.argv[2])).git("clone", "--quiet", "--shared", ".", root);
const repo = openRepo(root);
repo.write({ [FILE]: repo.read(FILE).replace(HEADING, ", source: str)") });

const home = scratchFolder();
const review = (format) =>
  runNode([BUNDLE, "review", "--unstaged", "--format", format], root, home).stdout;
const callers = JSON.parse(review("json")).findings.filter(({ cause }) => cause).length;
record("callers that the parameter breaks", callers, 26, "each is a finding", "at least");
for (const format of ["terminal", "markdown"])
  record(`characters of the ${format} report`, review(format).length, 3999, `${callers} callers`);
await runCleanUps();
