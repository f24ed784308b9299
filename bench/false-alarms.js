// Lists the broken references in a repository's last commits, for a person to read. Usage: node bench/false-alarms.js CHECKOUT COUNT
import { captureChange } from "../packages/git/dist/index.js";
import { findBrokenReferences } from "../packages/graph/dist/index.js";
import { openRepo } from "../testing/src/index.js";

const [root, count = "300"] = process.argv.slice(2);
const commits = openRepo(root)
  .git("rev-list", "--no-merges", `--max-count=${count}`, "HEAD")
  .trim()
  .split("\n");
let reported = 0;
for (const commit of commits) {
  const { references } = await findBrokenReferences(await captureChange(root, { commit }));
  reported += Number(references.length > 0);
  for (const { file, line, title, explanation } of references.slice(0, 3))
    console.log(`${commit.slice(0, 10)} ${file}:${line} ${title}. ${explanation}`);
}
console.log(`${reported} of ${commits.length} commits of ${root} have a broken reference`);
