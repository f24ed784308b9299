import { impactToMermaid, overviewToMermaid } from "@codelens/graph/indexed";
import { createRepo } from "@codelens/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fixtureOf } from "./fixtures.js";
import { callersOf, found, indexOf, SHOP, shop } from "./indexed.js";

const brief = (hits) =>
  hits.map(({ symbol, path, edgeType, hops }) => `${symbol ?? path} ${edgeType} ${hops}`);

describe("search", () => {
  it("puts a definition before its uses, and finds it by any spelling", async () => {
    const { index } = shop();
    const { results } = await index.search({ query: "cartTotal" });
    expect(results[0]).toMatchObject({
      path: "src/cart.ts",
      lines: "1-9",
      why: expect.stringContaining("symbol,exact"),
    });
    expect(results[0].preview).toMatch(/^export function cartTotal/);
    for (const query of ["cart total", "CART_TOTAL", "carttotal", "where are carts totalled?"])
      expect((await found(index, query))[0], query).toBe("src/cart.ts");
  });

  it("matches paths, other scripts and accents, and filters by type", async () => {
    const { index } = shop({
      "docs/shipping-rates.md": "Nothing here.",
      "notes.md": "购物车的总价\nCafé crème\n",
    });
    expect(await index.search({ query: "shipping" })).toMatchObject({
      results: [{ path: "docs/shipping-rates.md", why: "path" }],
    });
    for (const query of ["总价", "cafe", "CRÈME"])
      expect(await found(index, query)).toEqual(["notes.md"]);
    const paths = async (contentType) =>
      (await index.search({ query: "cart", contentType })).results.map(({ path }) => path);
    expect(await paths("prose")).toEqual(["README.md"]);
    expect(await paths("code")).not.toContain("README.md");
  });

  it("takes any text", async () => {
    const { index } = shop();
    const odd = [
      "",
      " ",
      '"',
      "a.b",
      "foo-bar",
      "NEAR(a b)",
      "AND",
      "*",
      "names:x",
      "^a",
      "\0",
      "\ud800",
      "_",
      "'; DROP TABLE files",
      "x".repeat(100_000),
      "a ".repeat(50_000),
    ];
    for (const query of [
      ...odd,
      ...fc.sample(fc.string({ unit: "binary" }), { seed: 1, numRuns: 100 }),
    ]) {
      expect((await index.search({ query })).freshness).toBe("fresh");
      expect((await index.impact({ symbol: `${query}?` })).target).toBeUndefined();
    }
  });

  it("pages without gaps or repeats, and refuses another query's cursor", async () => {
    const { index } = shop();
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = await index.search({ query: "cart", limit: 2, cursor });
      paged.push(...page.results.map(({ path }) => path));
      cursor = page.nextCursor;
      if (cursor)
        await expect(index.search({ query: "tax", cursor })).rejects.toThrow(/not from this query/);
    } while (cursor);
    expect(paged).toEqual(await found(index, "cart"));
    expect(paged).toHaveLength(5);
  });

  it("explores by file, with neighbours that are not among the results", async () => {
    const { files, related, truncated } = await shop().index.explore({
      query: "taxOf",
      maxFiles: 1,
    });
    expect(files).toMatchObject([
      { path: "src/tax.ts", results: [{ signature: "function taxOf(amount: number)" }] },
    ]);
    expect(related).toMatchObject([
      { path: "src/cart.ts", edgeType: "imported_by", sourcePath: "src/tax.ts" },
    ]);
    expect(truncated).toMatchObject({ files: 1, results: 1 });
  });
});

describe("impact", () => {
  it("follows symbols, and keeps file-level links apart", async () => {
    const result = await shop().index.impact({ symbol: "cartTotal" });
    expect(brief(result.callers)).toEqual(["checkOut calls 1", "test/cart.test.ts calls 1"]);
    expect(brief(result.callees)).toEqual(["taxOf calls 1"]);
    expect(brief(result.fileFallback.callers)).toEqual(["src/banner.ts imported_by 1"]);
    expect(brief(result.documents)).toEqual(["README.md documents 1"]);
    expect(result.summary).toEqual({ callers: 2, callees: 1, affectedFiles: 1, affectedTests: 1 });
    expect(result.callers[0]).toEqual({
      handle: "rel:src/checkout.ts",
      path: "src/checkout.ts",
      edgeType: "calls",
      hops: 1,
      confidence: 1,
      symbol: "checkOut",
      symbolId: "src/checkout.ts#checkOut",
      provenance: "graph",
      confidenceLabel: "high",
      chain: [
        {
          fromPath: "src/checkout.ts",
          toPath: "src/cart.ts",
          edgeType: "calls",
          confidence: 1,
          reversed: true,
          method: "ast",
          via: "import",
          resolution: { from: "symbol", to: "symbol" },
          source: { path: "src/checkout.ts", startLine: 4, endLine: 4 },
          fromSymbol: "checkOut",
          toSymbol: "cartTotal",
          fromSymbolId: "src/checkout.ts#checkOut",
          toSymbolId: "src/cart.ts#cartTotal",
        },
      ],
    });
  });

  it("goes as deep as asked, for a symbol or a file", async () => {
    const { index } = shop();
    expect(brief((await index.impact({ symbol: "taxOf", includeTests: false })).callers)).toEqual([
      "cartTotal calls 1",
      "checkOut calls 2",
    ]);
    const file = await index.impact({ path: ".\\SRC\\Tax.ts" });
    expect(file).toMatchObject({
      resolution: "file",
      affectedTests: [{ path: "test/cart.test.ts", hops: 2 }],
    });
    expect(file.affectedFiles.map(({ path }) => path)).toEqual([
      "src/cart.ts",
      "src/banner.ts",
      "src/checkout.ts",
    ]);
  });

  it("offers candidates for an ambiguous name, and none for an unknown one", async () => {
    const { index } = shop({ "other.py": "def taxOf(): ...\n" });
    const { candidates, target } = await index.impact({ symbol: "taxOf" });
    expect([target, candidates.map(({ id }) => id)]).toEqual([
      undefined,
      ["other.py#taxOf", "src/tax.ts#taxOf"],
    ]);
    expect(await callersOf(index, candidates[1].id)).toEqual(["src/cart.ts#cartTotal"]);
    expect(await index.impact({ symbol: "nothing" })).toMatchObject({
      candidates: [],
      callers: [],
    });
    await expect(index.impact({})).rejects.toThrow("Give a symbol, a path or both.");
  });

  it("takes a bare word for a symbol before a file", async () => {
    const { index } = shop({
      LICENSE: "MIT",
      "a.py": "class License: ...\ndef read(): License()\n",
    });
    expect(await callersOf(index, "License")).toEqual(["a.py#read"]);
    expect((await index.path({ from: "read", to: "License" })).found).toBe(true);
  });

  it("never shows a guess as a fact", async () => {
    const index = indexOf(createRepo({ ...fixtureOf("ruby"), "test/shop_test.rb": "" }).root);
    const { callers } = await index.impact({ symbol: "Shop::Ledger#record_payment", depth: 1 });
    expect(callers.map(({ symbol, confidenceLabel }) => [symbol, confidenceLabel])).toEqual([
      ["Shop.Cart.total", "high"],
      ["test_cart", "low"],
    ]);
    expect((await index.impact({ path: "lib/shop.rb" })).affectedTests).toContainEqual(
      expect.objectContaining({
        path: "test/shop_test.rb",
        provenance: "path-heuristic",
        confidenceLabel: "medium",
      }),
    );
  });

  it("knows constructors, overrides and prototypes", async () => {
    const index = indexOf(createRepo({ ...fixtureOf("typescript"), ...fixtureOf("c") }).root);
    expect(await callersOf(index, "Checkout.constructor")).toEqual(["src/loops.ts#saveAll"]);
    const { callers } = await index.impact({ symbol: "Checkout.save", depth: 1 });
    expect(callers).toMatchObject([
      { symbol: "saveAll", confidence: 0.9 },
      { symbol: "pay", confidence: 0.6, chain: [{ via: "override" }, { edgeType: "calls" }] },
    ]);
    expect(await callersOf(index, "include/cart.h#cart_new")).toEqual(["main.c#main"]);
    const python = indexOf(createRepo(fixtureOf("python")).root);
    expect(await callersOf(python, "Cart.__init__")).toEqual([
      "src/shop/cart.py#Cart.empty",
      "tests/test_loops.py#test_loops",
    ]);
  });

  it("looks for the body of a declaration in another file only in C and C++", async () => {
    const { index } = shop({
      "store.ts": "export interface Store {\n  fetch(): void;\n}\n",
      "other.cjs": "class Store {\n  fetch() {}\n}\n",
    });
    const { target } = await index.impact({ symbol: "store.ts#Store.fetch" });
    expect(target).toMatchObject({ path: "store.ts" });
  });

  it("caps every list for a hub, and says so", async () => {
    const users = Array.from({ length: 90 }, (_, n) => [
      `src/user${n}${n % 2 ? ".test" : ""}.ts`,
      `import { taxOf } from "./tax";\nexport const use${n} = () => taxOf(${n});\n`,
    ]);
    const { index } = shop(Object.fromEntries(users));
    expect(await index.impact({ symbol: "taxOf", depth: 1 })).toMatchObject({
      truncated: true,
      summary: { callers: 20, affectedFiles: 10, affectedTests: 10 },
      omitted: { callers: 71, affectedFiles: 36, affectedTests: 35 },
    });
    expect(await index.related({ path: "src/tax.ts", depth: 1 })).toMatchObject({
      truncated: true,
      omitted: 61,
    });
    expect(await index.search({ query: "taxOf", related: true })).toMatchObject({
      relatedTruncated: true,
      nextCursor: expect.any(String),
    });
    expect(await index.map({})).toMatchObject({ fileCount: 50, truncated: true });
    expect(await index.overview({ maxNodes: 10 })).toMatchObject({
      inputTruncated: true,
      truncated: true,
      counts: { nodes: 10 },
    });
    expect(
      await index.path({ from: "src/tax.ts", to: "src/banner.ts", direction: "in", maxNodes: 1 }),
    ).toMatchObject({ status: "not-found-within-limits", truncated: true });
  });
});

it("relates files by type and direction", async () => {
  const { index } = shop();
  const around = async (input) =>
    brief((await index.related({ path: "src/cart.ts", depth: 1, ...input })).results);
  expect(await around({})).toEqual([
    "src/banner.ts imported_by 1",
    "src/checkout.ts imported_by 1",
    "src/tax.ts imports 1",
    "README.md documents 1",
    "test/cart.test.ts tests 1",
  ]);
  expect(await around({ direction: "out" })).toEqual(["src/tax.ts imports 1"]);
  expect(await around({ types: ["imported_by"] })).toHaveLength(3);
  expect(await around({ types: ["exports"] })).toEqual([
    "cartTotal exports 1",
    "isEmpty exports 1",
  ]);
  await expect(around({ path: "cart.ts" })).rejects.toThrow("Did you mean src/cart.ts?");
});

it("maps exports, or all symbols", async () => {
  const { index } = shop({ "lib/a.py": "def shown(a, b=1) -> int: ...\ndef _hidden(): ...\n" });
  expect((await index.map({ path: "lib/" })).files).toEqual([
    {
      path: "lib/a.py",
      symbols: [
        {
          name: "shown",
          kind: "function",
          signature: "def shown(a, b=1) -> int",
          startLine: 1,
          endLine: 1,
          exported: true,
        },
      ],
    },
  ]);
  expect((await index.map({ path: "lib/a.py", all: true })).files[0].symbols).toHaveLength(2);
  await expect(index.map({ path: "li" })).rejects.toThrow(/no indexed file or folder/);
});

it("finds the shortest chain between symbols or files, or says why not", async () => {
  const { index } = shop();
  const chain = async (input) =>
    (await index.path(input)).chain.map(
      (edge) => `${edge.fromSymbol ?? edge.fromPath}>${edge.toSymbol ?? edge.toPath}`,
    );
  expect(await chain({ from: "checkOut", to: "src/tax.ts#taxOf" })).toEqual([
    "checkOut>cartTotal",
    "cartTotal>taxOf",
  ]);
  expect(await chain({ from: "src/tax.ts", to: "src/banner.ts", direction: "in" })).toEqual([
    "src/cart.ts>src/tax.ts",
    "src/banner.ts>src/cart.ts",
  ]);
  expect(await index.path({ from: "banner", to: "taxOf" })).toMatchObject({
    found: false,
    status: "not-found-within-limits",
    truncated: false,
  });
  expect(await index.path({ from: "checkOut", to: "taxOf", depth: 1 })).toMatchObject({
    found: false,
    truncated: true,
  });
  expect((await index.path({ from: "checkOut", to: "src/tax.ts" })).status).toBe(
    "incompatible-targets",
  );
  expect((await index.path({ from: "checkOut", to: "nothing" })).status).toBe("unresolved");
});

it("gives an overview of groups, hubs, bridges and cycles", async () => {
  const ring = (name, extra) =>
    [0, 1, 2].map((n) => [
      `${name}/${n}.js`,
      `import "./${(n + 1) % 3}.js";\n${n === 0 ? extra : ""}`,
    ]);
  const index = indexOf(
    createRepo(Object.fromEntries([...ring("a", 'import "../b/0.js";'), ...ring("b", "")])).root,
  );
  const result = await index.overview();
  expect(result.counts).toEqual({ scannedFiles: 6, nodes: 6, edges: 7, communities: 2, cycles: 2 });
  expect(result.communities[0]).toMatchObject({
    size: 3,
    members: [{ path: "a/0.js" }, { path: "a/1.js" }, { path: "a/2.js" }],
    cohesion: 0.75,
  });
  expect(result.bridges).toMatchObject([{ fromPath: "a/0.js", toPath: "b/0.js" }]);
  expect(overviewToMermaid(result)).toContain("c1 -->|1| c2");

  const empty = indexOf(createRepo({ "a.md": "" }).root);
  expect((await empty.overview()).counts.nodes).toBe(0);
  expect((await empty.tour()).status).toBe("empty");
});

it("tours from a start through its dependencies, its test and its document", async () => {
  const { index } = shop();
  const { stops } = await index.tour({ start: "src/cart.ts" });
  expect(stops.map(({ path, reason }) => `${path} ${reason.kind}`)).toEqual([
    "src/cart.ts selected-start",
    "src/tax.ts dependency",
    "test/cart.test.ts test",
    "README.md documentation",
  ]);
  expect(await index.tour({ start: "src/cart.ts", limit: 1 })).toMatchObject({
    omittedStops: 3,
    truncated: true,
  });
  expect((await index.tour()).stops[0].reason.kind).toBe("community-root");
  expect((await index.tour({ start: "README.md" })).status).toBe("unresolved-start");
});

it("keeps names as text in Mermaid", async () => {
  const name = "a](x)#;`b`.ts";
  const { index } = shop({
    [name]: 'import { taxOf } from "./src/tax";\nexport function $end() { taxOf(1); }\n',
  });
  expect(impactToMermaid(await index.impact({ symbol: "taxOf", depth: 1 }))).toContain(
    '["#36;end<br/>a#93;#40;x#41;#35;#59;#96;b#96;.ts"]',
  );
});

describe("diff", () => {
  it("names the changed symbols, what they reach, and its gaps", async () => {
    const { repo, index } = shop({ "logo.dat": Buffer.of(0, 1) });
    repo.write({
      "src/cart.ts": SHOP["src/cart.ts"].replace("taxOf(1)", "taxOf(2)"),
      "src/banner.ts": null,
      "new.py": "def fresh(): ...\n",
      "logo.dat": Buffer.of(0, 2),
    });
    const result = await index.diff();
    expect(result.files.map(({ path, status }) => `${path} ${status}`)).toEqual([
      "new.py untracked",
      "src/banner.ts deleted",
      "src/cart.ts modified",
      "logo.dat modified",
    ]);
    expect(result.files[2].ranges).toEqual([
      { oldStart: 4, oldCount: 1, newStart: 4, newCount: 1 },
    ]);
    expect(result.targets.map(({ symbol, reason }) => `${symbol} ${reason}`)).toEqual([
      "fresh changed-lines",
      "cartTotal changed-lines",
    ]);
    expect(result).toMatchObject({
      callers: [{ symbol: "checkOut", causedBy: [1] }],
      dependencies: [{ symbol: "taxOf" }],
      affectedTests: [{ path: "test/cart.test.ts" }],
    });
    expect(result.gaps).toEqual([
      { path: "src/banner.ts", reason: "historical-impact-unavailable" },
      { path: "logo.dat", reason: "binary" },
    ]);
  });

  const formerCallers = ({ formerCallers, removed }) =>
    formerCallers.map(({ path, line, symbol = "-", use, leadsTo = "", causedBy }) =>
      `${removed[causedBy[0]].symbol} ${path}:${line} ${symbol} ${use} ${leadsTo}`.trim(),
    );

  it("names the former callers of removed code, and what became of each use", async () => {
    const user = (name, from = "./tax") =>
      `import { taxOf } from "${from}";\nexport function ${name}() {\n  return taxOf(1);\n}\n`;
    const repo = createRepo({
      "tax.ts": "export function taxOf(a) {}\nexport function own() {\n  taxOf(1);\n}\n",
      "kept.ts": user("kept").replace("{ taxOf }", "{ taxOf as t }").replace("taxOf(1)", "t(1)"),
      "edited.ts": user("edited"),
      "moved.ts": user("moved"),
      "outside.ts": user("outside"),
      "mended.ts": user("mended"),
      "deleted.ts": user("deleted"),
      "secret.ts": user("secret"),
      "namesake.ts": "function taxOf() {}\ntaxOf();\n",
    });
    const index = indexOf(repo.root, undefined, { exclude: (path) => path === "secret.ts" });
    repo.write({
      "tax.ts": "export function own() {\n  taxOf(1);\n}\n",
      "duty.ts": "export function taxOf(a) {}\n",
      "edited.ts": `\n${user("edited").replace("(1)", "(2)")}`,
      "moved.ts": user("moved", "./duty"),
      "outside.ts": user("outside", "taxes"),
      "mended.ts": "export function mended() {\n  return 0; // was taxOf\n}\n",
      "deleted.ts": null,
    });
    const result = await index.diff();
    expect(result.removed).toMatchObject([
      { symbolId: "deleted.ts#deleted" },
      { symbolId: "tax.ts#taxOf", lines: "1-1" },
    ]);
    expect(formerCallers(result)).toEqual([
      "taxOf edited.ts:4 edited dangling",
      "taxOf tax.ts:2 own dangling",
      "taxOf kept.ts:3 kept dangling",
      "taxOf moved.ts:3 moved redirected duty.ts#taxOf",
      "taxOf outside.ts:3 outside redirected",
      "taxOf deleted.ts:3 deleted gone",
      "taxOf mended.ts:3 mended gone",
    ]);
    expect(await index.diff({ limit: 2 })).toMatchObject({
      omitted: { formerCallers: 5 },
      truncated: true,
    });
  });

  it("follows removed members and types in other languages, but not half-typed code", async () => {
    const repo = createRepo({
      "cart.py": "class Cart:\n    def clear(self): ...\n    def add(self): ...\n",
      "app.py": "from cart import Cart\n\ndef reset():\n    Cart().clear()\n",
      "p/Tax.java": "package p;\nclass Tax { static int of() { return 1; } }\n",
      "p/Bill.java": "package p;\nclass Bill { int sum() { return Tax.of(); } }\n",
      "a.ts": "export const z = 1;\nexport function a() {}\n",
    }).write({
      "cart.py": "class Cart:\n    def add(self): ...\n",
      "p/Tax.java": null,
      "a.ts": "export const z = `;\nexport function a() {}\n",
    });
    const result = await indexOf(repo.root).diff();
    expect(result.removed.map(({ symbol }) => symbol)).toEqual(["Cart.clear", "Tax"]);
    expect(formerCallers(result).sort()).toEqual([
      "Cart.clear app.py:4 reset dangling",
      "Tax p/Bill.java:2 Bill.sum dangling",
    ]);
  });

  it("works before the first commit", async () => {
    expect(
      await indexOf(createRepo().write({ "a.py": "def a(): ...\n" }).root).diff(),
    ).toMatchObject({ baseSha: null, targets: [{ symbol: "a" }] });
  });

  it("compares with the base itself, and marks conflicts", async () => {
    const { repo, index } = shop();
    repo.git("switch", "--quiet", "--create", "other");
    const baseSha = repo.commit({ "src/tax.ts": "export const a = 1;\n", "theirs.md": "x\n" });
    repo.git("switch", "--quiet", "main");
    expect(await index.diff({ base: "other" })).toMatchObject({
      baseSha,
      files: [{ path: "src/tax.ts" }, { path: "theirs.md", status: "deleted" }],
    });
    repo.commit({ "src/tax.ts": "export const a = 2;\n" });
    expect(() => repo.git("merge", "other")).toThrow();
    expect((await index.diff()).gaps).toContainEqual({
      path: "src/tax.ts",
      reason: "unmerged-file",
    });
    await expect(index.diff({ base: "--output=x" })).rejects.toThrow(/Unknown revision/);
  });
});

it("expands every kind of handle, in whole lines within the budget", async () => {
  const { index } = shop({ "crlf.txt": "\uFEFFone\r\ntwo\r\nthree\r\n" });
  const [{ handle }] = (await index.search({ query: "taxOf" })).results;
  expect((await index.expand({ handle })).content).toBe(SHOP["src/tax.ts"].trimEnd());
  expect(await index.expand({ handle: "src/cart.ts#isEmpty" })).toMatchObject({
    startLine: 7,
    endLine: 9,
  });
  await expect(index.expand({ handle: "src/cart.ts#gone" })).rejects.toThrow("no indexed symbol");
  expect(await index.expand({ handle: "rel:crlf.txt", budget: 9 })).toEqual({
    path: "crlf.txt",
    omittedLines: 1,
    startLine: 1,
    endLine: 2,
    content: "one\ntwo",
    truncated: true,
    chars: 7,
  });
  expect((await index.expand({ path: "crlf.txt", startLine: 3, endLine: 99 })).endLine).toBe(3);
  await expect(index.expand({ path: "crlf.txt", startLine: 9 })).rejects.toThrow("it has 3 lines");
});
