// Measures the check of new code on a sound tree.
// Usage: node bench/new-code.js CHECKOUT FOLDER [COUNT]
// With COUNT, it plants each kind of mistake in so many files. Without, it reviews every file as added.
import { resolve } from "node:path";
import { captureChange } from "../packages/git/dist/index.js";
import { findBrokenReferences } from "../packages/graph/dist/index.js";
import { openRepo, runCleanUps, scratchFolder } from "../testing/src/index.js";

const SOURCE = /\.(py|[cm]?[jt]sx?|go|java|php|rs|vue|svelte|cs|kt|rb)$/;
const IMPORT = /^\s*(import|from|use|using)\b|^\t(\w+ )?"[\w./-]+"$|\brequire\(/;
const COMMENT = /^\s*(\/[/*]|\*|#|>>>)/;
const DEFINITION =
  /\b(?:def|func(?: \(.*?\))?|function|fn|fun|(?:public|protected) [\w<>, ]+) (\w{6,})\(/g;

const [root, folder, count] = process.argv.slice(2);
const repo = openRepo(scratchFolder());
openRepo(resolve(root)).git("clone", "--quiet", "--shared", resolve(root), repo.root);
const paths = repo
  .git("ls-files", "--", folder)
  .split("\n")
  .filter((path) => SOURCE.test(path));
const sources = new Map(paths.map((path) => [path, repo.read(path).split("\n")]));
const defined = new Set(
  [...sources.values()].flatMap((lines) =>
    [...lines.join("\n").matchAll(DEFINITION)].map((match) => match[1]),
  ),
);
const stems = new Set(paths.flatMap((path) => path.replace(SOURCE, "").split("/")));

const review = async () =>
  (await findBrokenReferences(await captureChange(repo.root, { base: "HEAD" }))).references;

/** The text goes by no resolver, so a call may be that of a dependency's namesake, and count as missed. */
function editCall(line, pattern, edit) {
  if (IMPORT.test(line) || line.search(DEFINITION) >= 0) return undefined;
  const match = [...line.matchAll(pattern)].find(([, name]) => defined.has(name));
  return (
    match && line.slice(0, match.index) + edit(match) + line.slice(match.index + match[0].length)
  );
}

/** Each gives the line with its mistake, if it can have one. */
const MISTAKES = {
  "unknown function": (line) =>
    editCall(line, /(?<![\w.>:'"`])(\w+)\(/g, ([, name]) => `${name}Now(`),
  "unknown member": (line) => editCall(line, /(?<=\.|->|::)(\w+)\(/g, ([, name]) => `${name}Now(`),
  "too many arguments": (line) =>
    editCall(line, /\b(\w+)\((?=[\w$])/g, ([call]) => `${call}${"0, ".repeat(9)}`),
  "wrong import": (line) => {
    const word = IMPORT.test(line) && line.match(/\w+/g).findLast((each) => stems.has(each));
    const isOwn =
      word &&
      [...line.matchAll(/\w+/g)].filter(([each]) => stems.has(each)).length >
        Number(!/["'][.@]/.test(line));
    const at = isOwn && line.lastIndexOf(word) + word.length;
    return at ? `${line.slice(0, at)}Now${line.slice(at)}` : undefined;
  },
  "removed import": (line) =>
    IMPORT.test(line) &&
    /[\w"';]$/.test(line) &&
    !/__future__|\*|\t_ |^import ["']|\bexport\b/.test(line)
      ? ""
      : undefined,
};

async function measureRecall(kind, plant) {
  const plants = [...sources].flatMap(([path, lines]) => {
    const all = lines.flatMap((line, at) => {
      const text = COMMENT.test(line) ? undefined : plant(line);
      return text === undefined ? [] : { path, at, text };
    });
    return all[all.length >> 1] ?? [];
  });
  const step = Math.max(1, plants.length / Number(count));
  const chosen = plants.filter((_, at) => at % step < 1);
  for (const { path, at, text } of chosen)
    repo.write({ [path]: sources.get(path).with(at, text).join("\n") });
  const found = await review();
  const missed = chosen.filter(
    ({ path, at }) =>
      !found.some(
        ({ file, line }) => file === path && (kind.endsWith("import") || line === at + 1),
      ),
  );
  for (const { path, at, text } of missed)
    console.log(`missed ${path}:${at + 1} ${(text || sources.get(path)[at]).trim()}`);
  console.log(`${kind}: ${chosen.length - missed.length} of ${chosen.length}`);
  repo.git("checkout", "--quiet", "--", ".");
}

async function listFalseAlarms() {
  repo.git("rm", "--quiet", "--cached", "--", ...paths);
  repo.git("commit", "--quiet", "--message", "Take the sources out");
  const found = await review();
  for (const { file, line, title } of found) console.log(`${file}:${line} ${title}`);
  console.log(`with all ${paths.length} files as added: ${found.length} findings`);
}
if (count) for (const [kind, plant] of Object.entries(MISTAKES)) await measureRecall(kind, plant);
else await listFalseAlarms();
await runCleanUps();
