// Draws the symbols of the `uses` benchmark. Usage: node bench/uses-draw.js SEED CHECKOUT...
// It reads no index, so what CodeLens can parse has no say in the draw.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { basename, resolve } from "node:path";

const PER_CLASS = 5;
/** By the lines that `git grep -w` prints. The upper bound keeps the labelling feasible. */
const CLASSES = { rare: [2, 15], common: [40, 200] };
const DEFINITION = /^\s*(?:def|func(?: \([^)]*\))?|(?:\w+ )*function) ([A-Za-z]\w*)\(/;
const NOT_PRODUCT = /(^|\/)(tests?|migrations|dev)\/|_test\.go$/;

const grep = (root, ...args) =>
  spawnSync("git", ["-C", root, "grep", "-nI", ...args], { encoding: "utf8", maxBuffer: 2 ** 28 })
    .stdout.split("\n")
    .filter(Boolean);

const [seed, ...checkouts] = process.argv.slice(2);
const shuffled = (items, keyOf) =>
  items
    .map((item) => ({ item, key: hash("sha1", `${seed} ${keyOf(item)}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);

function draw(root) {
  const definitions = grep(root, "-wE", "def|func|function", "--", "*.py", "*.go", "*.php").flatMap(
    (row) => {
      const [, path, line, code] = /^(.*?):(\d+):(.*)/s.exec(row);
      const name = DEFINITION.exec(code)?.[1];
      return name && !NOT_PRODUCT.test(path) ? { name, path, line: Number(line) } : [];
    },
  );
  const drawn = { rare: [], common: [] };
  for (const name of shuffled([...new Set(definitions.map((each) => each.name))], String)) {
    const hits = grep(root, "-wF", name).length;
    const [kind] =
      Object.entries(CLASSES).find(([, [least, most]]) => hits >= least && hits <= most) ?? [];
    if (!kind || drawn[kind].length === PER_CLASS) continue;
    const namesakes = definitions.filter((each) => each.name === name);
    const [definition] = shuffled(namesakes, ({ path, line }) => `${path}:${line}`);
    drawn[kind].push({ project: basename(root), kind, ...definition });
    if (Object.values(drawn).every(({ length }) => length === PER_CLASS)) break;
  }
  return Object.values(drawn).flat();
}

console.log(JSON.stringify(checkouts.flatMap((checkout) => draw(resolve(checkout)))));
