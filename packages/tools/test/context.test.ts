import { ModelError } from "@codelens/core";
import { portableCache } from "@codelens/core/cache";
import { createRepo, filesIn, finding, madeUpSecrets, replies } from "@codelens/testing";
import { planRepositoryReview, reviewRepository } from "@codelens/tools";
import { describe, expect, it } from "vitest";
import { EDITED_CART, editedShop, SHOP } from "./reviews.js";

const [SECRET] = Object.values(madeUpSecrets());
const offersLookUps = ({ body }) =>
  "lookups" in body.generationConfig.responseJsonSchema.properties;
const asking =
  (...lookups) =>
  ({ prompt }) =>
    replies.json({ findings: [], ...(!prompt.includes("\nLOOKUP") && { lookups }) });
const bytes = (requests) => requests.reduce((sum, { raw }) => sum + raw.length, 0);

describe("related code", () => {
  it("shows a caller, a callee, a type and a test, as the dry run said", async () => {
    const { server, review, plan } = await editedShop();
    const planned = await plan();
    await review();
    const [{ prompt, body }] = server.requests;
    for (const text of ["// caller line", "// callee body", "interface Price", "// test line"])
      expect(prompt).toContain(text);
    expect(prompt).toContain('CONTEXT "src/checkout.ts" (uses the changed "total")');
    expect(planned.requests).toMatchObject([
      { prompt, context: ["src/checkout.ts", "src/money.ts", "test/cart.test.ts"] },
    ]);
    expect(body.systemInstruction.parts[0].text).toBe(planned.system);
  });

  it("is off with context: false, and adds at most half", async () => {
    const caller = (n) => [
      `src/user${n}.ts`,
      `import { total } from "./cart";\nexport function use${n}() {\n${"  total([{ cents: 1234567890 }, { cents: 1234567890 }, { cents: 1234567890 }]);\n".repeat(9)}}\n`,
    ];
    const { server, review } = await editedShop(
      undefined,
      Object.fromEntries([1, 2, 3, 4, 5].map(caller)),
    );
    await review({ settings: { context: false } });
    const bare = server.requests.splice(0);
    expect(bare[0].raw).not.toMatch(/CONTEXT|lookups/);
    await review();
    expect(bytes(server.requests) / bytes(bare)).toBeGreaterThan(1.3);
    expect(bytes(server.requests) / bytes(bare)).toBeLessThanOrEqual(1.5);
  });

  it("passes the guards of a changed file", async () => {
    const user = (note) => `import { total } from "./cart";\ntotal([]); // ${note}\n`;
    const { server, review } = await editedShop(undefined, {
      "src/checkout.ts": user(SECRET),
      "src/a.ts": user("ignored note"),
      "src/b.ts": user("encrypted note"),
      ".gitattributes": "src/b.ts filter=git-crypt\n",
      ".codelens.yml": "ignore: [src/a.ts]\n",
    });
    await review();
    expect(server.sent()).toContain("total([]); // [REDACTED]");
    expect(server.sent()).not.toMatch(/ignored note|encrypted note/);
  });

  it("goes by the base's attributes in CI", async () => {
    const { repo, server, review } = await editedShop(undefined, {
      ".gitattributes": "src/money.ts filter=git-crypt\n",
    });
    repo.write({ ".gitattributes": "src/checkout.ts linguist-generated\n" });
    await review({ settingsFrom: "base" });
    expect(server.sent()).toContain("// caller line");
    expect(server.sent()).not.toContain("// callee body");
  });

  it("removes from the diff a password that only a caller names", async () => {
    const value = ["Tr7kq", "9Zx2m", "Wp4v!"].join("");
    const { repo, server, review } = await editedShop(undefined, {
      "src/checkout.ts": `${SHOP["src/checkout.ts"]}const password = "${value}";\n`,
    });
    repo.write({ "src/cart.ts": EDITED_CART.replace("round(sum)", `round(sum, "${value}")`) });
    await review();
    expect(server.requests[0].prompt).toContain('round(sum, "[REDACTED]")');
    expect(server.sent()).not.toContain(value);
  });

  it("marks a caller that is a guess, and leaves it out of the reach", async () => {
    const lib = (n) => `class Cart:\n    def apply_discount(self):\n        return ${n}\n`;
    const { root } = createRepo({
      "lib.py": lib(1),
      "use.py": "def run(cart):\n    cart.apply_discount()\n",
    }).write({ "lib.py": lib(2) });
    expect((await planRepositoryReview(root)).requests[0].prompt).toContain(
      'CONTEXT "use.py" (uses the changed "Cart.apply_discount", or a namesake)',
    );
    expect((await reviewRepository(root)).reach.files).toBe(0);
  });

  it("is read from the index for staged work", async () => {
    const { repo, server, review } = await editedShop();
    repo.git("add", "--all");
    repo.write({ "src/checkout.ts": SHOP["src/checkout.ts"].replace("caller line", "unstaged") });
    await review({ staged: true });
    expect(server.sent()).toContain("// caller line");
  });

  it("can hold a finding, which a file that was not shown cannot", async () => {
    const claim = (file, quote) => finding({ file, line: 4, quote, title: file });
    const { review } = await editedShop(
      () =>
        replies.findings(claim("src/checkout.ts", "return charge(due);"), claim("x.ts", "x();")),
      { "x.ts": "x();\n" },
    );
    expect(await review()).toMatchObject({
      findings: [{ file: "src/checkout.ts", line: 5, inDiff: false }],
      dropped: [{ title: "x.ts", reason: expect.stringContaining("not among the files") }],
    });
  });

  it("brings files that use each other into one request", async () => {
    const filler = (name) =>
      Array.from({ length: 900 }, (_, n) => `export const ${name}${n} = ${n} + 1000000;\n`).join(
        "",
      );
    const repo = createRepo({}).write({
      "a/define.ts": `export function shared() {}\n${filler("a")}`,
      "m/between.ts": filler("m"),
      "z/use.ts": `import { shared } from "../a/define";\nshared();\n${filler("z")}`,
    });
    const filesOf = async (settings) =>
      (await planRepositoryReview(repo.root, { settings })).requests.map(({ files }) => files);
    expect(await filesOf({})).toContainEqual(["a/define.ts", "z/use.ts"]);
    expect(await filesOf({ context: false })).toContainEqual(["a/define.ts", "m/between.ts"]);
  });
});

describe("look-ups", () => {
  const MORE = {
    "docs/rates.txt": "one\ntwo rates\nthree\n",
    "src/bank.ts": "function charge() {}\n",
  };

  it("read lines, find references and search, and the last reply counts", async () => {
    const ask = asking(
      { kind: "read", target: "./docs/rates.txt", line: 2, endLine: 2 },
      { kind: "references", target: "bank.charge()" },
      { kind: "search", target: "o rat" },
    );
    const claim = (title) =>
      finding({ file: "src/bank.ts", line: 1, quote: "function charge() {}", title });
    const { server, review } = await editedShop(
      (request) => (offersLookUps(request) ? ask(request) : replies.findings(claim("Later"))),
      MORE,
    );
    expect((await review()).findings).toMatchObject([{ title: "Later", file: "src/bank.ts" }]);
    const [, read, references, search] = server.requests[1].prompt.split("\nLOOKUP ");
    expect(read).toContain("...\n2|two rates\n...");
    expect(references).toMatch(/1\|function charge[\s\S]*5\| {2}return charge/);
    expect(search).toContain("2|two rates");
  });

  it.each([
    [{ kind: "read", target: ".env" }, "environment or key file"],
    [{ kind: "read", target: "untracked.txt" }, "no such file"],
    [{ kind: "read", target: "../outside.txt" }, "no such file"],
    [{ kind: "read", target: ".git/config" }, "no such file"],
    [{ kind: "read", target: "src/key.ts" }, "[REDACTED]"],
    [{ kind: "search", target: "hunter" }, "No match"],
    [{ kind: "search", target: SECRET.slice(0, 9) }, "No match"],
  ])("keep the guards on %j", async (lookup, answer) => {
    const { repo, server, review } = await editedShop(asking(lookup), {
      ".env": "WORD=hunter\n",
      ".gitignore": "untracked.txt\n",
      "src/key.ts": `const key = "${SECRET}";\n`,
    });
    repo.write({ "untracked.txt": "hunter\n" });
    await review();
    const result = server.requests[1].prompt.split(/\nLOOKUP .*/)[1];
    expect(result).toContain(answer);
    expect(result).not.toMatch(/hunter|\[core\]/);
    expect(server.sent()).not.toContain(SECRET);
  });

  it.each([
    ["quick", 1, 0],
    ["standard", 2, 4],
    ["deep", 3, 12],
  ])("are bounded at %s depth", async (depth, calls, answered) => {
    const { server, review } = await editedShop((_, number) => {
      const lookups = Array.from({ length: 30 }, (_, n) => ({
        kind: "search",
        target: `${number}x${n}`,
      }));
      return replies.json({ findings: [], lookups });
    });
    await review({ settings: { depth } });
    const general = server.requests.filter(({ prompt }) => !prompt.includes("FOCUS"));
    expect(general).toHaveLength(calls);
    expect(general.at(-1).prompt.split("\nLOOKUP").length - 1).toBe(answered);
  });

  it("are not offered when the cap has no room for them", async () => {
    const { server, review, plan } = await editedShop();
    const settings = { maxTokens: (await plan()).estimatedTokens * 2 };
    expect((await review({ settings })).complete).toBe(true);
    expect(server.requests.map(offersLookUps)).toEqual([false]);
  });

  it.each([
    ["quick", 1],
    ["standard", 2],
    ["deep", 12],
  ])("are no review when a model does nothing but ask, at %s depth", async (depth, calls) => {
    const lookups = [{ kind: "search", target: "charge" }];
    const { review } = await editedShop(() => replies.json({ findings: [], lookups }));
    expect(await review({ settings: { depth } })).toMatchObject({
      complete: false,
      files: [{ review: "failed", reason: expect.stringContaining("gave no review") }],
      usage: { calls },
    });
  });

  it("leave the file unreviewed when the second request fails", async () => {
    const ask = asking({ kind: "search", target: "charge" });
    const { review } = await editedShop((request, n) =>
      n === 1 ? ask(request) : replies.overloaded(),
    );
    expect(await review()).toMatchObject({ complete: false, files: [{ review: "failed" }] });
  });
});

describe("the cache", () => {
  const edit = (path, from, to) => ({ [path]: SHOP[path].replace(from, to) });

  it.each([
    ["a caller that was shown", edit("src/checkout.ts", "charge(due)", "charge(due * 100)"), 2],
    ["a callee that was shown", edit("src/money.ts", "Math.round", "Math.floor"), 2],
    ["a new caller", { "src/b.ts": 'import { total } from "./cart";\ntotal([]);\n' }, 2],
    ["what a look-up found", { "rates.txt": "rate: 2\n" }, 2],
    ["what a look-up would now find", { "more.txt": "rate: 3\n" }, 2],
    ["lines that only moved", edit("src/checkout.ts", "\n\n", "\n\n\n\n"), 0],
    ["an unrelated file", { "other.ts": "other();\n" }, 0],
  ])("after a commit of %s", async (_, files, calls) => {
    const ask = asking({ kind: "search", target: "rate:" });
    const { repo, review, cache } = await editedShop(ask, { "rates.txt": "rate: 1\n" });
    await review({ cache });
    repo.write(files).git("add", ...Object.keys(files));
    repo.git("commit", "--message", "elsewhere");
    expect((await review({ cache })).usage.calls).toBe(calls);
  });

  it("keeps an answer that the cap cut short only until the cap is raised", async () => {
    const { review, plan, cache } = await editedShop();
    const maxTokens = (await plan({ settings: { context: false } })).estimatedTokens + 10;
    const calls = [];
    for (const settings of [{ maxTokens }, { maxTokens }, {}, {}, { maxTokens }])
      calls.push((await review({ cache, settings })).usage.calls);
    expect(calls).toEqual([1, 0, 1, 0, 0]);
  });

  it("travels with its verdicts and look-ups", async () => {
    const claim = finding({ file: "src/cart.ts", line: 6, quote: "return price.cents / 100;" });
    const ask = asking({ kind: "search", target: "charge" });
    const { review } = await editedShop((r) =>
      offersLookUps(r) ? ask(r) : replies.findings(claim),
    );
    const cache = portableCache("", "key");
    const first = await review({ cache });
    const second = await review({ cache: portableCache(cache.pack(10_000), "key") });
    expect([first.usage.calls, second.usage.calls]).toEqual([3, 0]);
    expect(second.findings).toEqual(first.findings);
  });
});

describe("a model with a small context", () => {
  const text = Array.from({ length: 700 }, (_, n) => `export const value${n} = ${n};\n`).join("");
  const small = (claimed, fits) => {
    const prompts = [];
    const generate = async ({ system, prompt }) => {
      if ((system + prompt).length > fits) throw new ModelError("too-long", "Too long.");
      prompts.push(prompt);
      return { findings: [] };
    };
    return { prompts, model: { name: "small", maxInputTokens: async () => claimed, generate } };
  };

  it("gets every line, in requests that fit", async () => {
    const repo = createRepo({ "AGENTS.md": "A rule.\n".repeat(900) }).write({ "a.ts": text });
    const { prompts, model } = small(5000, 15_000);
    const report = await reviewRepository(repo.root, { model });
    expect(report).toMatchObject({
      complete: true,
      warnings: [expect.stringMatching(/no room.*AGENTS/)],
    });
    expect(prompts.join("").match(/\+\|export const/g)).toHaveLength(700);
  });

  it("gets halves of a request that it refuses", async () => {
    const repo = createRepo({}).write({ "a.ts": text, "b.ts": text });
    const { prompts, model } = small(50_000, 40_000);
    expect((await reviewRepository(repo.root, { model })).complete).toBe(true);
    expect(prompts.map((prompt) => filesIn({ prompt }))).toEqual([["a.ts"], ["b.ts"]]);
  });

  it("is refused, with the fix, when the instructions would fill it", async () => {
    const { model } = small(2048, 0);
    await expect(
      reviewRepository(createRepo({}).write({ "a.ts": text }).root, { model }),
    ).rejects.toThrow(/2,048 tokens.*8,192/);
  });
});
