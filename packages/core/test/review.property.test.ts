import { mergeReports, parseReport, review, toJson } from "@codelens/core";
import { applyFixes } from "@codelens/core/findings";
import { filesIn, finding, lines, madeUpSecrets } from "@codelens/testing";
import { runs } from "@codelens/testing/fuzz";
import fc from "fast-check";
import { expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const confirm = ({ prompt }) =>
  Array.from(prompt.matchAll(/^CLAIM (\d+)/gm), ([, claim]) => ({
    claim: Number(claim),
    verdict: "confirmed",
    reason: "It is so.",
  }));

/** Makes the claims that `claimsOf` gives for each file that it is shown. */
const modelOf = (claimsOf) => ({
  name: "scripted",
  generate: async (request) => ({
    findings: filesIn(request).flatMap(claimsOf),
    verdicts: confirm(request),
  }),
});

it("applies a tried fix to the lines that it quotes, and to no other byte", async () => {
  const line = fc
    .tuple(
      fc.constantFrom("", "  ", "\t"),
      fc.constantFrom("a();", "b();", "é = '$&';", "f(x) ", ""),
    )
    .map((parts) => parts.join(""));
  const sample = fc.record({
    bom: fc.constantFrom("", "\uFEFF"),
    rows: fc.array(fc.tuple(line, fc.constantFrom("\n", "\r\n")), { minLength: 3, maxLength: 9 }),
    endsLine: fc.boolean(),
    from: fc.nat(2),
    count: fc.integer({ min: 1, max: 3 }),
    slip: fc.integer({ min: -1, max: 1 }),
    replacement: fc.array(line, { maxLength: 3 }).map((all) => all.join("\n")),
  });
  const samples = fc.sample(sample, runs(200)).map(({ bom, rows, endsLine, ...claim }) => {
    const body = rows.flat().slice(0, endsLine ? undefined : -1);
    const quoted = rows.slice(claim.from, claim.from + claim.count);
    return { ...claim, bom, body: body.join(""), quote: quoted.map(([text]) => text).join("\n") };
  });
  const files = Object.fromEntries(samples.map(({ bom, body }, n) => [`${n}.js`, bom + body]));
  const model = modelOf((file) => {
    const { from, slip, quote, replacement } = samples[Number.parseInt(file, 10)];
    return finding({ file, line: from + 1 + slip, quote, fix: { replacement } });
  });
  const settings = { depth: "quick", maxTokens: 10 ** 8 };
  const { findings } = await review(await changeOf(files), { model, settings });

  const fixed = findings.filter(({ fix }) => fix);
  expect(fixed.length).toBeGreaterThan(samples.length / 3);
  const words = (text) => text.replace(/\s/g, "");
  for (const { file, fix } of fixed) {
    const { bom, body, quote } = samples[Number.parseInt(file, 10)];
    const rows = body.split(/(?<=\n)/);
    const [above, below] = [
      bom + rows.slice(0, fix.line - 1).join(""),
      rows.slice(fix.endLine).join(""),
    ];
    const result = Buffer.from(applyFixes(Buffer.from(files[file]), [fix]).bytes).toString();
    const between = result.slice(above.length, result.length - below.length);
    expect(result).toBe(above + between + below);
    expect(between.replaceAll("\r", "").replace(/\n$/, "")).toBe(fix.replacement);
    expect(words(fix.original)).toBe(words(quote));
  }
});

it("merges any number of shards, in any order, into the whole review", async () => {
  const file = fc.record({
    name: fc.constantFrom("src/#.js", "src/auth/#.py", "test/#.test.js", "docs/#.md", "#.lock"),
    size: fc.constantFrom(1, 40, 3000),
    top: fc.constantFrom("", "", `${madeUpSecrets().github}\n`, "// codelens-ignore\n"),
    status: fc.constantFrom("added", "modified", "deleted"),
    severity: fc.constantFrom("low", "medium", "high"),
    isInvented: fc.boolean(),
  });
  const files = fc.array(file, { minLength: 1, maxLength: 14, size: "max" });
  const order = fc.uniqueArray(fc.nat(), { minLength: 2, maxLength: 5 });
  const property = fc.asyncProperty(files, order, async (all, ranks) => {
    const [before, after, claims] = [{}, {}, {}];
    for (const [n, { name, size, top, status, severity, isInvented }] of all.entries()) {
      const path = name.replace("#", n);
      if (status !== "added") before[path] = lines(3, `old${n}`);
      after[path] = status === "deleted" ? null : top + lines(size, `call${n}`);
      const quote = isInvented ? "invented" : `call${n} 1`;
      claims[path] = finding({ file: path, line: 1, quote, severity, title: `Fault ${n}` });
    }
    const change = await changeOf(after, before);
    const options = { model: modelOf((path) => claims[path]), settings: { minSeverity: "medium" } };
    const shards = [];
    for (const rank of ranks) {
      const shard = { index: ranks.filter((other) => other <= rank).length, count: ranks.length };
      shards.push(await parseReport(toJson(await review(change, { ...options, shard }))));
    }
    const whole = await review(change, options);
    expect(JSON.parse(toJson(mergeReports(shards)))).toEqual(JSON.parse(toJson(whole)));
  });
  await fc.assert(property, { ...runs(10), endOnFailure: true });
});
