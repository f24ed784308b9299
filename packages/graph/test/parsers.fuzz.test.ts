import { fuzz, isInputError } from "@codelens/testing/fuzz";
import { expect, it } from "vitest";
import { slice } from "../src/compare/slice.js";
// The public way to these two is through a worker, which would hide an exception or a hang.
import { readMarkdown } from "../src/facts/markdown.js";
import { shop } from "./indexed.js";

it("slices any source, and leaves each line in its place", async () => {
  const body = "    total += 1\n".repeat(32);
  const samples = [
    `from a import b\n@wrap\nclass A:\n  """it's\n  """\n  def f(\n    x,\n  ):\n${body}`,
    'export * from "a";\nconst b = require("b");\nnamespace A;\nf(`x\n`, "`", \'\\\'\'); // y\n',
  ];
  await fuzz(samples, 500, (text) => {
    const lines = text.split("\n");
    const kept = slice(text, [2, 9]).split("\n");
    expect(kept.length).toBe(lines.length);
    expect(kept.every((line, at) => line === "" || line === lines[at])).toBe(true);
  });
});

it("reads the links of any Markdown", async () => {
  const sample =
    "[a](src/a%20b(1).ts#L1) `src/b.ts:3` [c]( <c d> )\n[d]: ./d\n> - ```js\n`x.ts`\n```";
  await fuzz([sample], 1000, (text) => {
    const { uses } = readMarkdown(text);
    if (text === sample) expect(uses).toHaveLength(4);
  });
});

it("answers or refuses any query", async () => {
  const { index } = shop();
  const samples = ['taxOf AND "cart total" NEAR(a b) body:x* -y 税', "src/tax.ts#taxOf"];
  await fuzz(
    samples,
    200,
    async (query) => {
      const { results } = await index.search({ query });
      if (samples.includes(query)) expect(results[0].path).toMatch(/tax|cart/);
      if (query !== samples[0]) await index.impact({ symbol: query.slice(0, 4096) });
    },
    isInputError,
  );
});

it("refuses any cursor that is not a place in this query's results", async () => {
  const { index } = shop();
  const { nextCursor } = await index.search({ query: "cart", limit: 1 });
  const [mark] = nextCursor.split(".");
  await fuzz([nextCursor, "cart.1"], 200, async (cursor) => {
    const outcome = await index.search({ query: "cart", cursor }).then(
      () => "answered",
      ({ name }) => name,
    );
    // An empty cursor is the first page.
    const isSound = cursor === "" || new RegExp(`^${mark}\\.\\d+$`).test(cursor.trim());
    expect(outcome).toBe(isSound ? "answered" : "InputError");
  });
});
