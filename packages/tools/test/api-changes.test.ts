import { createRepo } from "@codelens/testing";
import { reviewRepository } from "@codelens/tools";
import { describe, expect, it } from "vitest";

const manifest = (version) => JSON.stringify({ name: "shop", version, main: "src/index.ts" });
const PACKAGE = {
  "package.json": manifest("1.2.3"),
  "src/index.ts": 'export * from "./tax.js";\n',
  "src/tax.ts": "export const RATE = 5;\nexport function taxOf(a: number) {}\n",
};
const WITHOUT_TAX = { "src/tax.ts": "export const RATE = 5;\n" };
const reviewed = async (after) =>
  (await reviewRepository(createRepo(PACKAGE).write(after).root)).findings;

describe("a public API change in a review", () => {
  it("names the release that it calls for", async () => {
    expect(await reviewed(WITHOUT_TAX)).toMatchObject([
      {
        rule: "api-change",
        source: "graph",
        severity: "medium",
        file: "src/tax.ts",
        title: "Public API of `shop`: `taxOf` is no longer exported",
        explanation: expect.stringContaining("It needs a major release: 2.0.0"),
      },
    ]);
  });

  it("is low once the version allows it, and keeps its fingerprint", async () => {
    const [plain] = await reviewed(WITHOUT_TAX);
    const bumped = { "src/tax.ts": "export const RATE = 6;\n", "package.json": manifest("2.0.0") };
    expect(await reviewed(bumped)).toMatchObject([
      { severity: "low", fingerprint: plain.fingerprint },
    ]);
  });

  it("has another fingerprint when more is lost", async () => {
    const [[one], [both]] = [
      await reviewed({ "src/tax.ts": "export function taxOf(a: number) {}\n" }),
      await reviewed({ "src/tax.ts": "export {};\n" }),
    ];
    expect(both.fingerprint).not.toBe(one.fingerprint);
  });

  it("is placed where a reader can open it when its file is deleted", async () => {
    const findings = await reviewed({ "src/tax.ts": null, "src/index.ts": "export {};\n" });
    expect(findings).toMatchObject([{ rule: "api-change", file: "src/index.ts", line: 1 }]);
  });

  it("cannot be seen in a patch, and the report says so", async () => {
    const repo = createRepo(PACKAGE).write(WITHOUT_TAX);
    const report = await reviewRepository(repo.root, { patch: repo.git("diff") });
    expect(report.findings).toEqual([]);
    expect(report.unchecked[0].reason).toContain("Only the diff was at hand");
  });
});
