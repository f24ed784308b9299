// Measures `syntax-error` both ways: on a repository's files that the grammars reject, and on planted slips.
// Usage: node bench/syntax-errors.js EXTENSIONS CHECKOUT...
import { captureChange } from "../packages/git/dist/index.js";
import { openChangeGraph } from "../packages/graph/dist/index.js";
import { createRepo, runCleanUps } from "../testing/src/index.js";

const FILES_PER_SLIP = 10;
const MAX_CHARS = 20_000;

/** Each takes what its group matches out of one line. A few such edits leave valid code, as in a comment. */
const SLIPS = {
  brace: { line: /^\s*(\}|end)$/d, except: /ya?ml|toml/ },
  parenthesis: { line: /^\s*\w[^"'`#/]*\([^"'`#/]*(\));?$/d, except: /json|ya?ml|toml/ },
  quote: { line: /^\s*["\w][^'`#/]*[=(:] ?"\w[^"'`]*(")[),;]*$/d },
  comma: { line: /^\s+"\w+"(?::| =>) [^#/]*["\d](,)$/d, next: /^\s+"/ },
  semicolon: {
    line: /^\s+[\w$ ]+ = [^/]*\)(;)$/d,
    next: /^\s+[\w$]/,
    only: /^(java|cs|php|rs|c)$/,
  },
  colon: { line: /^\s*(?:def|if|for) .*\)(:)$|^\s*"?\w+"?(:) "?\w/d, only: /py|json|ya?ml/ },
  indent: { line: /^( )\s+(?:self\.\w+ =|\w+: \w)/d, only: /py|ya?ml/ },
};

function plant(text, { line, next = /^/ }) {
  const lines = text.split("\n");
  const fits = (each, at) => at >= lines.length / 3 && line.test(each) && next.test(lines[at + 1]);
  const at = lines.findIndex(fits);
  if (at < 0) return undefined;
  const [start, end] = line.exec(lines[at]).indices.slice(1).find(Boolean);
  const edited = lines.with(at, lines[at].slice(0, start) + lines[at].slice(end));
  return { text: edited.join("\n"), line: at + 1 };
}

async function review(before, after) {
  const repo = createRepo({ "README.md": "", ...before }).write(after);
  const graph = await openChangeGraph(await captureChange(repo.root, { base: "HEAD" }), {
    context: false,
    reach: false,
  });
  return { ...graph, findings: graph.findings.filter(({ rule }) => rule === "syntax-error") };
}

const [extensions, ...roots] = process.argv.slice(2);
const { parses } = await review({}, {});
const [rejected, before, after, planted] = [{}, {}, {}, new Map()];
let total = 0;
for (const [index, root] of roots.entries()) {
  const change = await captureChange(root, { commit: "HEAD" });
  const paths = (await change.tree.list()).filter((path) =>
    extensions.split(",").includes(path.replace(/.*\./, "")),
  );
  for (const [path, { text }] of await change.read("new", paths)) {
    if (text === undefined) continue;
    total++;
    if ((await parses(path, text)) === false) rejected[`${index}/${path}`] = text;
    const extension = path.replace(/.*\./, "");
    for (const [name, slip] of Object.entries(SLIPS)) {
      const kind = `${extension} ${name}`;
      const cases = planted.get(kind) ?? [];
      const applies = (slip.only?.test(extension) ?? true) && !slip.except?.test(extension);
      const isWanted = applies && cases.length < FILES_PER_SLIP && text.length < MAX_CHARS;
      const edit = isWanted && !/test|fixture|playground/i.test(path) && plant(text, slip);
      if (!edit) continue;
      const file = `${name}/${index}/${path}`;
      [before[file], after[file]] = [text, edit.text];
      planted.set(kind, [...cases, { file, line: edit.line }]);
    }
  }
}

const alarms = (await review({}, rejected)).findings;
for (const { file, line, explanation } of alarms)
  console.log(`alarm ${file}:${line} ${explanation}`);
const found = new Set((await review(before, after)).findings.map(({ file }) => file));
for (const [kind, cases] of [...planted].sort())
  for (const { file, line } of cases.filter(({ file }) => !found.has(file)))
    console.log(`missed ${kind} ${file}:${line} ${after[file].split("\n")[line - 1].trim()}`);
const all = [...planted.values()].flat();
console.log(
  `${alarms.length} alarms on the ${Object.keys(rejected).length} of ${total} files that a grammar rejects`,
);
console.log(`${found.size} of ${all.length} slips found`);
await runCleanUps();
