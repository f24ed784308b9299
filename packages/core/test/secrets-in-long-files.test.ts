// With no model, only the surroundings of added lines are scanned until more is needed.
import { review } from "@codelens/core";
import { lines, madeUpSecrets, secretCases } from "@codelens/testing";
import { expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const FILLER = lines(400);
const places = ({ findings }) => findings.map(({ file, line }) => `${file}:${line}`).sort();

it.each(["first", "second", "third"])(
  "reports each secret of the %s set when only its own line is added",
  async (set) => {
    const cases = secretCases(set).filter(({ kind }) => kind === "secret");
    const after = Object.fromEntries(cases.map(({ path, text }) => [path, text + FILLER]));
    const { findings } = await review(await changeOf(after));
    const firsts = [...new Map(findings.map((each) => [each.file, each])).values()];
    const before = { ...after };
    for (const { file, line } of firsts)
      before[file] = after[file]
        .split("\n")
        .toSpliced(line - 1, 1, "edited")
        .join("\n");
    expect(firsts.length).toBeGreaterThan(10);
    expect(places(await review(await changeOf(after, before)))).toEqual(
      places({ findings: firsts }),
    );
  },
);

it.each([
  ["a.csv", `user,password\n${"ann,\n".repeat(900)}`, (value) => `bob,${value}\n`],
  ["a.yaml", `kind: Secret\nstringData:\n${"  a: x\n".repeat(900)}`, (value) => `  db: ${value}\n`],
])("reports a value in %s that is named far above it", async (path, above, row) => {
  const value = madeUpSecrets().awsSecret.replace(/\W/g, "k");
  const change = await changeOf({ [path]: above + row(value) }, { [path]: above });
  expect(places(await review(change))).toEqual([`${path}:${above.split("\n").length}`]);
});

it.each([
  ["far from the change", (line) => line + FILLER],
  ["that the change removes", () => FILLER],
])("keeps a secret %s out of the description and the warnings", async (_, after) => {
  for (const value of ["Tiger2071x", "qZkRwJxVbNpLsFhT"]) {
    const line = `password = "${value}"\n`;
    const change = await changeOf({ "a.py": `${after(line)}b()\n` }, { "a.py": line + FILLER });
    const report = await review({
      ...change,
      description: `use ${value}`,
      warnings: [`${value}.`],
    });
    expect([report.change.description, report.warnings, report.findings]).toEqual([
      "use [REDACTED]",
      ["[REDACTED]."],
      [],
    ]);
  }
});

it("keeps a secret that only the graph's finding leads to out of an excerpt", async () => {
  const value = "Tiger2071x";
  const change = await changeOf(
    { "a.py": `<<<<<<< ours\nuse("${value}")\n=======\n>>>>>>> theirs\n` },
    { "b.py": `password = "${value}"\n` },
  );
  const words = { title: "t", explanation: "e", recommendation: "r", evidence: [] };
  const findings = [
    { rule: "broken-reference", severity: "high", file: "b.py", line: 1, ...words },
  ];
  const report = await review(change, { graph: Promise.resolve({ findings }) });
  expect(report.findings).toHaveLength(2);
  expect(JSON.stringify(report)).not.toContain(value);
});

it("rejects when the graph does", async () => {
  const change = await changeOf({ "a.py": "a()\n" });
  await expect(review(change, { graph: Promise.reject(new Error("no graph")) })).rejects.toThrow(
    "no graph",
  );
});
