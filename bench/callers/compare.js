// Compares our callers with an oracle's. Usage: node bench/callers/compare.js CHECKOUT TRUTH.json [--list]
import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CONFIDENCE,
  createResolver,
  languageOf,
  parseFacts,
} from "../../packages/graph/dist/resolver.js";

/** The links of every tracked file, with no index. */
async function linkCheckout(root) {
  const paths = execFileSync("git", ["ls-files", "-z"], { cwd: root, maxBuffer: 2 ** 28 })
    .toString()
    .split("\0")
    .filter((path) => path && lstatSync(join(root, path)).isFile());
  const text = (path) => new TextDecoder().decode(readFileSync(join(root, path)));
  const facts = new Map(
    await Promise.all(paths.map(async (path) => [path, await parseFacts(path, text(path))])),
  );
  const defining = new Map();
  for (const [path, { outline }] of facts) {
    for (const { name } of outline.definitions)
      defining.set(name, (defining.get(name) ?? new Set()).add(path));
  }
  const resolver = createResolver({
    languageOf,
    paths,
    text,
    outline: (path) => facts.get(path).outline,
    defining: (name) => defining.get(name) ?? [],
  });
  return { facts, linksOf: (path) => resolver.link(path, facts.get(path)?.uses ?? []).links };
}

/** Precision and recall over (function, file, line). Guesses are left out, as the tools label them so. */
export async function compareCallers(root, truth) {
  const { facts, linksOf } = await linkCheckout(root);
  const symbolOf = ({ path, name, line }) => {
    const around = facts
      .get(path)
      ?.outline.definitions.filter((each) => each.startLine <= line && line <= each.endLine);
    const found =
      around?.findLast((each) => each.name === name) ??
      around?.findLast((each) => each.startLine === line);
    return `${path}#${found?.qualified ?? `(not found) ${name}`}`;
  };
  const ours = new Map();
  for (const path of truth.files) {
    for (const link of linksOf(path)) {
      if (link.type !== "calls" || CONFIDENCE[link.via] < 0.5) continue;
      const key = `${link.path}#${link.symbol}`;
      ours.set(key, [...(ours.get(key) ?? []), ...link.lines.map((line) => `${path}:${line}`)]);
    }
  }
  const unresolved = new Set(truth.unresolved?.map(({ path, line }) => `${path}:${line}`));
  return ["function", "method"].map((kind) => {
    const expected = new Map();
    for (const each of truth.functions.filter((found) => found.kind === kind)) {
      const key = symbolOf(each);
      expected.set(key, [
        ...(expected.get(key) ?? []),
        ...each.calls.map(({ path, line }) => `${path}:${line}`),
      ]);
    }
    const result = { kind, right: 0, wrong: [], missed: [], unjudged: [] };
    for (const [key, sites] of expected) {
      const [wanted, found] = [new Set(sites), new Set(ours.get(key))];
      for (const site of wanted) if (!found.has(site)) result.missed.push(`${site} ${key}`);
      for (const site of found) {
        if (wanted.has(site)) result.right++;
        else (unresolved.has(site) ? result.unjudged : result.wrong).push(`${site} ${key}`);
      }
    }
    const share = (others) => (100 * result.right) / (result.right + others);
    return {
      ...result,
      // Strictly: a call that the oracle could not bind at all counts against us too.
      precision: share(result.wrong.length + result.unjudged.length),
      recall: share(result.missed.length),
    };
  });
}

if (process.argv[1] === import.meta.filename) {
  const [root, truthFile, list] = process.argv.slice(2);
  const truth = JSON.parse(readFileSync(truthFile, "utf8"));
  for (const result of await compareCallers(root, truth)) {
    const { kind, right, precision, recall, wrong, missed, unjudged } = result;
    if (right + wrong.length + missed.length + unjudged.length === 0) continue;
    console.log(
      `${kind}s against ${truth.oracle}: precision ${precision.toFixed(1)}%, recall ${recall.toFixed(1)}% (${right} right, ${wrong.length} wrong, ${unjudged.length} that the oracle could not bind, ${missed.length} missed)`,
    );
    for (const name of list ? ["wrong", "unjudged", "missed"] : []) {
      for (const site of result[name]) console.log(`${kind} ${name} ${site}`);
    }
  }
}
