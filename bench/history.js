// Reviews a repository's latest commits with no model, and compares each report with git's counts.
// Usage: node bench/history.js REPOSITORY [COMMITS] [COMMAND]
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  BUNDLE,
  cleanEnvironment,
  openRepo,
  runCleanUps,
  scratchFolder,
} from "../testing/src/index.js";

const [folder, amount = "200", command] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node bench/history.js REPOSITORY [COMMITS] [COMMAND]");
  process.exit(2);
}
const repo = openRepo(folder);
const env = { ...cleanEnvironment(), CODELENS_HOME: scratchFolder() };
const [program, ...start] = command ? [command] : [process.execPath, BUNDLE];
const totals = { commits: 0, files: 0, crashes: 0, disagreements: 0, findings: 0 };

for (const commit of repo.git("rev-list", `--max-count=${amount}`, "HEAD").trim().split("\n")) {
  totals.commits++;
  const args = [...start, "review", "--commit", commit, "--no-model", "--format", "json"];
  const run = await promisify(execFile)(program, args, {
    cwd: folder,
    env,
    maxBuffer: 2 ** 30,
  }).catch((error) => {
    totals.crashes++;
    console.log(`${commit} exited with ${error.code}: ${error.stderr}`);
  });
  if (!run) continue;
  const { files, findings } = JSON.parse(run.stdout);
  totals.files += files.length;
  const ours = files.map((file) =>
    [file.additions, file.deletions, file.oldPath, file.path].join(" "),
  );
  const theirs = countsFromGit(commit);
  if (ours.toSorted().join("\n") !== theirs.toSorted().join("\n")) {
    totals.disagreements++;
    const only = (a, b) => a.filter((row) => !b.includes(row));
    console.log(`${commit} differs`, { ours: only(ours, theirs), git: only(theirs, ours) });
  }
  totals.findings += findings.length;
  for (const { rule, file, line, title } of findings)
    console.log(`${commit} ${rule} ${file}:${line} ${title}`);
}

console.table(totals);
await runCleanUps();
process.exitCode = totals.crashes + totals.disagreements > 0 ? 1 : 0;

function countsFromGit(commit) {
  const output = repo.git(
    "show",
    "--format=",
    "--diff-merges=first-parent",
    "--numstat",
    "-z",
    commit,
  );
  const rows = output.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g);
  // Git counts a binary file's lines as "-".
  return Array.from(rows, ([, added, deleted, from, path]) =>
    [Number(added) || 0, Number(deleted) || 0, from, path].join(" "),
  );
}
