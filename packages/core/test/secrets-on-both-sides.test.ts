import { planReview, review } from "@codelens/core";
import { diffSubject } from "@codelens/core/questions";
import { captureChange, parseChange } from "@codelens/git";
import { createRepo, lines, randomText } from "@codelens/testing";
import { describe, expect, it } from "vitest";

/** Too plain to be known by their look. */
const [OLD, NEW] = ["old", "new"].map((seed) => randomText(seed, 9, "bcdfghkmpt"));
const labels = lines(12).replace(/^.+$/gm, (_, at) => `    label${at}: x`);
const manifest = (field) => (value) =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  labels:\n${labels}${field}:\n  a: x\n  b: x\n  c: x\n  d: x\n  db: ${value}\n`;
const encoded = (value) => Buffer.from(`${value}!`).toString("base64");

/** What a review and the diff tools would send, and what a report would show. */
async function everythingShown(change) {
  const { context, shown } = await diffSubject(change);
  const { files } = await review(change, { includeDiff: true });
  expect(files[0].diff.hunks).not.toEqual([]);
  return JSON.stringify([await planReview(change), context, shown, files]);
}

describe.each([
  ["a Secret's data", "app.yaml", manifest("data"), encoded],
  ["a Secret's stringData", "app.yaml", manifest("stringData"), String],
  ["a file of secrets", "secrets.yaml", (value) => `${labels}broker: ${value}\n`, String],
  [
    "a Terraform default",
    "variables.tf",
    (value) => `variable "db_password" {\n${"  # note\n".repeat(6)}  default = "${value}"\n}\n`,
    String,
  ],
])("an edit to %s", (_, path, file, write) => {
  const [before, after] = [write(OLD), write(NEW)];

  it.each([
    ["in a repository", (repo) => captureChange(repo.root)],
    ["in a patch", (repo) => parseChange(repo.git("diff"))],
    ["in a patch with no context", (repo) => parseChange(repo.git("diff", "-U0"))],
  ])("shows neither value %s", async (_, capture) => {
    const repo = createRepo({ [path]: file(before) }).write({ [path]: file(after) });
    const shown = await everythingShown(await capture(repo));
    expect(shown).toContain("[REDACTED]");
    expect([before, after].filter((value) => shown.includes(value))).toEqual([]);
  });
});

it("judges a removed row by a heading far above it", async () => {
  const table = `user,password\n${"ann,\n".repeat(20)}`;
  const repo = createRepo({ "a.csv": `${table}bob,${OLD}\n` }).write({ "a.csv": table });
  const shown = await everythingShown(await captureChange(repo.root));
  expect(shown).toContain("bob,[REDACTED]");
  expect(shown).not.toContain(OLD);
});

it("hides an unchanged value whose telling name the change removes", async () => {
  const file = (name) => `- name: ${name}\n  value: ${OLD}\n`;
  const repo = createRepo({ "a.yml": file("DB_PASSWORD") }).write({ "a.yml": file("DB") });
  expect(await everythingShown(await captureChange(repo.root))).not.toContain(OLD);
});

it("leaves a ConfigMap's data readable beside a Secret", async () => {
  const file = (mode) => `${manifest("data")(OLD)}---\nkind: ConfigMap\ndata:\n  mode: ${mode}\n`;
  const repo = createRepo({ "a.yml": file("slow") }).write({ "a.yml": file("fast") });
  expect(await everythingShown(await captureChange(repo.root))).toMatch(/mode: slow.*mode: fast/);
});
