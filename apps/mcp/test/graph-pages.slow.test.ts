import { createRepo } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { expect, it } from "vitest";

const USERS = 260;
const FOLDER = `src/${"a-long-name/".repeat(8)}`;
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const HUB = `export function hub(n) {}\n${many(900, (n) => `export function filler${n}(first, second) {}\n`).join("")}`;
const users = (argument) =>
  Object.fromEntries(
    many(USERS, (n) => [
      `${FOLDER}user${n}.ts`,
      `import { hub } from "./hub";\nexport const use${n} = () => hub(${argument});\n`,
    ]),
  );
const NOTES = '"😀\n'.repeat(20_000);

const hubRepo = () => createRepo({ [`${FOLDER}hub.ts`]: HUB, ...users(1) }).write(users(2));

async function start(repo = hubRepo(), env = {}) {
  const { call, tools } = await startMcp({ args: ["--auto-index", "never"], cwd: repo.root, env });
  await call("cl_refresh");
  /** Every reply that `more` leads to. */
  async function follow(name, first) {
    const pages = [];
    for (let args = first; args; ) {
      const { text, json, isError } = await call(name, args);
      expect(isError, text).toBeFalsy();
      expect(text.length, name).toBeLessThanOrEqual(30_000);
      pages.push(json);
      const { more } = json;
      args = more && (more.arguments ?? { ...args, ...more.sameArgumentsWith });
    }
    return pages;
  }
  return { repo, call, tools, follow };
}

const all = (pages, list) => pages.flatMap((page) => page[list]);
const paths = (items) => new Set(items.map(({ path }) => path)).size;

it("keeps every graph tool's replies within 30,000 characters, and `more` gets all the rest", async () => {
  const { tools, follow } = await start();
  const hub = `${FOLDER}hub.ts`;
  const items = many(USERS, (n) => ({ path: `${FOLDER}user${n}.ts` }));
  const calls = {
    cl_save: { name: "all", items, notes: NOTES },
    cl_load: { name: "all" },
    cl_search: { query: "hub", limit: 100 },
    cl_explore: { query: "first second", limit: 100 },
    cl_related: { path: hub },
    cl_impact: { symbol: "hub" },
    cl_path: { from: "use1", to: "hub" },
    cl_expand: { targets: many(10, () => ({ path: hub, endLine: 150 })) },
    cl_drop: { branch: "main" },
  };
  const replies = {};
  const names = tools.map(({ name }) => name).filter((name) => name.startsWith("cl_"));
  for (const name of new Set(["cl_save", ...names]))
    replies[name] = await follow(name, calls[name] ?? {});
  expect(Object.keys(replies)).toHaveLength(19);

  expect(all(all(replies.cl_map, "files"), "symbols")).toHaveLength(901 + USERS);
  expect(replies.cl_map[0]).toMatchObject({ truncated: true, more: { tool: "cl_map" } });
  const [first] = replies.cl_impact;
  expect(first.callers.length + first.more.left.callers).toBe(USERS);
  expect(all(all(replies.cl_impact, "callers"), "uses")).toHaveLength(2 * USERS);
  expect(all(replies.cl_related, "results")).toHaveLength(USERS);
  expect(all(replies.cl_diff, "targets")).toHaveLength(USERS);
  expect(all(replies.cl_diff, "files")).toHaveLength(USERS);
  expect(all(replies.cl_overview, "hubs")).toHaveLength(USERS + 1);
  expect(paths(all(replies.cl_search, "results"))).toBe(USERS + 1);
  expect(all(replies.cl_load, "items")).toEqual(items);
  expect(replies.cl_load.map(({ context }) => context.notes).join("")).toBe(NOTES);
  const read = all(replies.cl_expand, "results").map(({ content }) => content);
  expect(read.join("").replaceAll("\n", "")).toHaveLength(
    10 * HUB.split("\n", 150).join("").length,
  );
});

it("gives provenance on request, and refuses a cursor once the files have changed", async () => {
  const { repo, call } = await start();
  const impact = async (more) => (await call("cl_impact", { symbol: "use1", ...more })).json;
  expect(await impact({})).not.toHaveProperty("callees");
  const [callee] = (await impact({ depth: 1 })).callees;
  expect([callee.symbol, callee.chain]).toEqual(["hub", undefined]);
  expect((await impact({ detail: true })).callees).toMatchObject([{ chain: [{ via: "import" }] }]);

  const { more } = (await call("cl_map", {})).json;
  repo.write({ "first.ts": "export const first = 1;\n" });
  await call("cl_refresh");
  expect((await call("cl_map", more.arguments)).text).toMatch(/^Error: .*with no cursor/);
  expect((await call("cl_map", { cursor: "next" })).text).toMatch(/^Error: .*not from cl_map/);
});

it("cuts at the size that CODELENS_MAX_REPLY_CHARS sets, and not at all with 0", async () => {
  const repo = createRepo({ "hub.ts": HUB });
  const map = async (size) =>
    (await start(repo, { CODELENS_MAX_REPLY_CHARS: size })).call("cl_map", {});
  const [whole, cut] = [await map("0"), await map("5000")];
  expect([whole.json.files[0].symbols.length, whole.json.more]).toEqual([901, undefined]);
  expect(cut.text.length).toBeLessThanOrEqual(5000);
  expect(cut.json.more.tool).toBe("cl_map");
});

it("tells of tests that reach a symbol through a caller, and caps tests apart from callers", async () => {
  const { call } = await start(
    createRepo({
      "tax.ts": `export function rate() {}\nexport function tax() {\n  rate(1);\n  rate(2);\n}\nexport function idle() {}\n`,
      "cart.ts": `import { tax } from "./tax";\nexport function total() {\n  tax(1);\n  tax(2);\n}\n`,
      "bill.test.ts": `import { tax } from "./tax";\nit("adds", () => tax());\n`,
    }),
  );
  const impact = async (args) => (await call("cl_impact", args)).json;
  expect((await impact({ symbol: "rate" })).testsNote).toMatch(/^1 file .*depth: 2/);
  const wide = await impact({ symbol: "rate", depth: 2 });
  expect(wide.affectedTests).toMatchObject([{ path: "bill.test.ts", through: "tax" }]);
  expect(wide).not.toHaveProperty("testsNote");
  expect((await impact({ symbol: "idle" })).testsNote).toBe("None found within 2 resolved calls.");
  expect(await impact({ symbol: "tax", limit: 1 })).toMatchObject({
    callers: [{ uses: ["3: tax(1);"] }],
    affectedTests: [{ path: "bill.test.ts" }],
    omitted: { callers: 2, affectedTests: 1 },
  });
});

it("gives nothing twice when `more` lifts a limit", async () => {
  const user = (n) =>
    `import { hub, last } from "./hub";\nexport function use${n}() {\n${many(3, (at) => `  hub(${at}, last);\n`).join("")}}\n`;
  const hub = (n) =>
    `export function hub() { return ${n}; }\n\nexport function last() { return ${n}; }\n`;
  const parcels = many(
    6,
    (n) => `export function parcel${n}() {\n${"  weigh(parcel);\n".repeat(60)}}\n`,
  );
  const repo = createRepo({
    "hub.ts": hub(1),
    "parcels.ts": parcels.join("\n"),
    "hub.test.ts": user("InTest"),
    ...Object.fromEntries(many(8, (n) => [`user${n}.ts`, user(n)])),
  }).write({ "hub.ts": hub(2) });
  const { follow } = await start(repo);
  const uses = (pages) =>
    [...all(pages, "callers"), ...all(pages, "affectedTests")].flatMap(
      ({ path, uses = ["whole"], causedBy = [0] }) =>
        uses
          .flatMap((use) => use.split(":")[0].split(","))
          .flatMap((line) => causedBy.map((cause) => `${path}:${line} for ${cause}`)),
    );
  const hits = (pages) => all(all(pages, "files"), "results").map(({ handle }) => handle);
  for (const [name, args, low, high, itemsOf] of [
    ["cl_impact", { symbol: "hub", depth: 2 }, { limit: 2 }, { limit: 200 }, uses],
    ["cl_diff", {}, {}, { limit: 100 }, uses],
    ["cl_diff", { limit: 100 }, { maxTargets: 1 }, {}, uses],
    ["cl_explore", { query: "weigh", limit: 100 }, {}, { maxResultsPerFile: 20 }, hits],
  ]) {
    const paged = await follow(name, { ...args, ...low });
    const whole = await follow(name, { ...args, ...high });
    expect([name, paged.length, whole.length]).toEqual([name, 2, 1]);
    expect(itemsOf(paged).sort(), name).toEqual(itemsOf(whole).sort());
  }
});

it("keeps a passage whole where it fits a page, and else cuts it at line ends", async () => {
  const lines = many(60, (n) => (n % 7 === 2 ? "" : `${n} ${'"a" '.repeat(140)}`));
  const wide = '"a" '.repeat(7000);
  const { follow } = await start(createRepo({ "a.txt": lines.join("\n"), "wide.txt": wide }));
  const expectTrueRanges = (parts) => {
    for (const { content, startLine, endLine, chars } of parts) {
      expect(content).toBe(lines.slice(startLine - 1, endLine).join("\n"));
      expect(chars).toBe(content.length);
    }
  };
  const short = { path: "a.txt", endLine: 20, budget: 20_000 };
  const targets = [short, short, short, { path: "a.txt", budget: 50_000 }];
  const parts = all(await follow("cl_expand", { targets }), "results");
  expectTrueRanges(parts);
  expect(parts.slice(0, 3).map(({ endLine }) => endLine)).toEqual([20, 20, 20]);
  const alone = await follow("cl_expand", { path: "a.txt", budget: 30_000 });
  expectTrueRanges(alone);
  for (const each of [parts.slice(3), alone]) {
    expect(each.length).toBeGreaterThan(1);
    expect(each.map(({ content }) => content).join("\n")).toBe(lines.join("\n"));
  }
  const halves = await follow("cl_expand", { path: "wide.txt", budget: 30_000 });
  expect(halves).toMatchObject([
    { endLine: 1, isLineCut: true },
    { startLine: 1, truncated: false },
  ]);
  expect(halves.map(({ content }) => content).join("")).toBe(wide);
});

it("lists every candidate of an ambiguous name, and the uses of the first 20 only", async () => {
  const file = "export function run() {}\nexport const go = () => run();\n";
  const { follow } = await start(
    createRepo(Object.fromEntries(many(30, (n) => [`job${n}.ts`, file]))),
  );
  for (const limit of [undefined, 200]) {
    const pages = await follow("cl_impact", { symbol: "run", limit });
    const candidates = all(pages, "candidates").map(({ path }) => path);
    expect(candidates).toHaveLength(30);
    expect(
      all(pages, "callers")
        .map(({ path }) => path)
        .sort(),
    ).toEqual(candidates.slice(0, 20).sort());
    expect(pages[0].confidenceNote).toContain("first 20");
  }
});
