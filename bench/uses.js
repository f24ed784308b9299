// Sets cl_impact against `git grep -nw` on "who uses this". Usage: node bench/uses.js [--cases FILE] [--lines] CHECKOUT...
// uses-draw.js drew the symbols with the seed "reported". Their true uses are model-labelled: the lines of
// grep's that call, import, pass or name that very definition, or call it through a base or an interface.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { BUNDLE, runCleanUps, scratchFolder } from "../testing/src/index.js";
import { startMcp } from "../testing/src/mcp-client.js";
import { median, record, runNode } from "./measure.js";

const MOST_BYTES = { rare: 2, common: 0.5 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cases: { type: "string", default: join(import.meta.dirname, "cases", "uses.json") },
    lines: { type: "boolean" },
  },
});
const cases = JSON.parse(readFileSync(values.cases, "utf8"));

function grep(root, { name }) {
  const text = execFileSync("git", ["-C", root, "grep", "-nwIF", name], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { places: text.match(/^[^:\n]+:\d+(?=:)/gm), bytes: Buffer.byteLength(text) };
}

/** The default reply, with every page that it leads to. */
async function impact(call, { name, path, line }) {
  let args = { symbol: name, path };
  const [places, replies] = [[], []];
  while (args) {
    const { json, text, isError } = await call("cl_impact", args);
    if (isError) throw new Error(text);
    replies.push(text);
    // The file has several of that name. The reply that says so counts too.
    const meant = json.candidates?.findLast(
      ({ lines }) => Number.parseInt(lines, 10) <= line && line <= Number(lines.split("-")[1]),
    );
    for (const { path: user, uses } of meant ? [] : [...json.callers, ...json.affectedTests])
      places.push(
        ...uses.flatMap((use) => use.split(":")[0].split(",")).map((at) => `${user}:${at}`),
      );
    args = meant ? { symbol: meant.id } : json.more?.arguments;
  }
  return { places, bytes: Buffer.byteLength(replies.join("")) };
}

function score({ places, bytes }, { path, line, uses = {} }) {
  const truth = Object.entries(uses).flatMap(([user, lines]) => lines.map((at) => `${user}:${at}`));
  // The definition itself is neither a true use nor a false one.
  const wrong = places.filter((place) => !truth.includes(place) && place !== `${path}:${line}`);
  const missed = truth.filter((place) => !places.includes(place));
  return { found: truth.length - missed.length, wrong, missed, bytes };
}

const rows = [];
for (const root of positionals.map((checkout) => resolve(checkout))) {
  const home = scratchFolder();
  runNode([BUNDLE, "index"], root, home);
  const { call } = await startMcp({
    args: [],
    ownProcess: true,
    cwd: root,
    env: { CODELENS_HOME: home },
  });
  for (const each of cases.filter(({ project }) => project === basename(root))) {
    const [ours, theirs] = [await impact(call, each), grep(root, each)].map((it) =>
      score(it, each),
    );
    const ratio = ours.bytes / theirs.bytes;
    const misses = Object.entries({
      "true uses": ours.found < theirs.found,
      "false uses": ours.wrong.length > 0 && ours.wrong.length >= theirs.wrong.length,
      bytes: ratio > MOST_BYTES[each.kind],
    }).flatMap(([name, isMissed]) => (isMissed ? name : []));
    rows.push({ ...each, ours, theirs, misses });
    console.log(
      `${each.project} ${each.name} (${each.kind}): true ${ours.found} of ${theirs.found}, false ${ours.wrong.length} to ${theirs.wrong.length}, bytes ${ours.bytes} ÷ ${theirs.bytes} = ${ratio.toFixed(2)}${misses.length > 0 ? `; missed: ${misses.join(", ")}` : ""}`,
    );
    for (const list of values.lines ? ["missed", "wrong"] : [])
      if (ours[list].length > 0) console.log(`  ${list}: ${ours[list].join(" ")}`);
  }
}
await runCleanUps();

const totals = (among, read) =>
  ["ours", "theirs"].map((side) => among.reduce((sum, row) => sum + read(row[side]), 0));
const [found, all] = totals(rows, (side) => side.found);
record("true uses", found, all, "those of grep", "at least");
const [wrong, wrongOfGrep] = totals(rows, (side) => side.wrong.length);
record("false uses", wrong, wrongOfGrep - 1, `grep has ${wrongOfGrep}`);
for (const [kind, most] of Object.entries(MOST_BYTES)) {
  const [ours, theirs] = totals(
    rows.filter((row) => row.kind === kind),
    (side) => side.bytes,
  );
  record(`bytes ÷ grep's, ${kind} names`, ours / theirs, most, `${ours} and ${theirs}`);
  // One line of a minified file can outweigh all else in grep's total.
  const ratios = rows.flatMap((row) =>
    row.kind === kind ? row.ours.bytes / row.theirs.bytes : [],
  );
  const within = ratios.filter((ratio) => ratio <= most).length;
  record(
    "  of the median name",
    median(ratios),
    most,
    `${within} of ${ratios.length} are within it`,
  );
}
record(
  "symbols that meet all three",
  rows.filter(({ misses }) => misses.length === 0).length,
  undefined,
  `of ${rows.length}`,
);
