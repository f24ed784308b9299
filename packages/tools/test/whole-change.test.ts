import { createRepo, madeUpSecrets, openRepo, scratchFolder } from "@codelens/testing";
import { acceptFindings, fixFiles, planRepositoryReview, reviewRepository } from "@codelens/tools";
import { describe, expect, it } from "vitest";

const { github } = madeUpSecrets();
const places = ({ findings }) => findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
const sentText = async (folder, options) =>
  JSON.stringify((await planRepositoryReview(folder, options)).requests);

const littleEndian = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");

describe.each([
  ["little-endian UTF-16", littleEndian],
  ["big-endian UTF-16", (text) => littleEndian(text).swap16()],
  ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
])("%s", (_, encode) => {
  it("has its secrets found, and kept from the model", async () => {
    const { root } = createRepo({}).write({ "a.ps1": encode(`Deploy\n$token = "${github}"\n`) });
    expect(places(await reviewRepository(root))).toEqual(["secret a.ps1:2"]);
    const sent = await sentText(root);
    expect(sent).toContain("Deploy");
    expect(sent).not.toContain(github);
  });

  it("has its broken references found", async () => {
    const repo = createRepo({
      "lib.ts": encode("export function tax() {}\n"),
      "use.ts": encode('import { tax } from "./lib.js";\ntax();\n'),
    }).write({ "lib.ts": encode("export function duty() {}\n") });
    expect(places(await reviewRepository(repo.root))).toContain("broken-reference use.ts:1");
  });

  it("serves for settings, rule files and baselines, the repository's or named", async () => {
    const repo = createRepo({
      ".codelens.yml": encode("ignore: [docs]\n"),
      "AGENTS.md": encode("Use UTC, café.\n"),
    }).write({ "docs/a.md": "unsent\n", "a.js": `const token = "${github}";\n` });
    await acceptFindings(repo.root, (await reviewRepository(repo.root)).findings);
    const baseline = encode(repo.read(".codelens-baseline.json"));
    repo.write({ ".codelens-baseline.json": baseline });
    const named = {
      settingsFile: repo.path(".codelens.yml"),
      baselineFile: repo.path(".codelens-baseline.json"),
    };
    for (const options of [{}, named]) {
      const report = await reviewRepository(repo.root, options);
      expect([places(report), report.suppressed.length]).toEqual([[], 1]);
      const sent = await sentText(repo.root, options);
      expect(sent).toContain("Use UTC, café.");
      expect(sent).not.toContain("unsent");
    }
  });

  it("serves for an analyzer's report, and stays the encoding of a file that is fixed", async () => {
    const repo = createRepo({}).write({ "a.ps1": encode("one\ntwö\nthree\n") });
    const range = { start: { line: 2, column: 1 }, end: { line: 2, column: 3 } };
    const diagnostic = {
      message: "Misspelt",
      location: { path: "a.ps1", range },
      suggestions: [{ range, text: "zw" }],
    };
    const saved = openRepo(scratchFolder()).write({
      "lint.json": encode(JSON.stringify({ source: { name: "lint" }, diagnostics: [diagnostic] })),
    });
    const report = await reviewRepository(repo.root, {
      analyzerReports: [saved.path("lint.json")],
    });
    expect(await fixFiles(repo.root, report, report.findings)).toEqual([
      { path: "a.ps1", findings: report.findings },
    ]);
    expect(repo.read("a.ps1", null)).toEqual(encode("one\nzwö\nthree\n"));
  });
});

it("says when only a file's encoding changed", async () => {
  const { root } = createRepo({ "a.sql": "a\r\n" }).write({ "a.sql": littleEndian("a\n") });
  expect((await reviewRepository(root)).files).toMatchObject([
    { reason: "only its encoding changed" },
  ]);
});

it.each([[{}], [{ staged: true }]])(
  "finds a break outside a sparse checkout, under the settings and rules there: %o",
  async (selector) => {
    const repo = createRepo({
      ".codelens.yml": "ignore: ['*.md']\n",
      "AGENTS.md": "Use UTC.\n",
      "in/lib.js": "export function tax() {}\n",
      "out/use.js": 'import { tax } from "../in/lib.js";\ntax();\n',
    });
    repo.git("sparse-checkout", "set", "--no-cone", "/in/");
    repo.write({ "in/lib.js": "export function duty() {}\n", "in/a.md": "unsent\n" });
    repo.git("add", "in");
    const report = await reviewRepository(repo.root, selector);
    expect(places(report)).toContain("broken-reference out/use.js:1");
    const sent = await sentText(repo.root, selector);
    expect(sent).toContain("Use UTC.");
    expect(sent).not.toContain("unsent");
  },
);

it("adds to a baseline that a sparse checkout leaves out", async () => {
  const repo = createRepo({}).write({ "in/a.js": `const token = "${github}";\n` });
  const accept = async () =>
    acceptFindings(repo.root, (await reviewRepository(repo.root)).findings);
  await accept();
  repo.commit();
  repo.git("sparse-checkout", "set", "--no-cone", "/in/");
  repo.write({ "in/b.js": `const token = "${madeUpSecrets(1).github}";\n` });
  await accept();
  expect(JSON.parse(repo.read(".codelens-baseline.json")).findings).toHaveLength(2);
});
