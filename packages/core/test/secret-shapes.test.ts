import { planReview, review } from "@codelens/core";
import { secretCases } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const stopsCommit = ({ severity }) => severity === "high" || severity === "critical";

describe.each([0, 1, 2])("with the values of seed %i", (seed) => {
  const casesOf = (kind) => secretCases("first", seed).filter((each) => each.kind === kind);
  const added = (cases) =>
    changeOf(Object.fromEntries(cases.map(({ path, text }) => [path, text])));
  const sent = async (cases) =>
    (await planReview(await added(cases))).requests.map(({ prompt }) => prompt).join("\n");

  it("sends no credential, however it is written", async () => {
    const cases = casesOf("secret");
    const text = await sent(cases);
    expect(cases.filter(({ path }) => !text.includes(path))).toEqual([]);
    expect(cases.filter(({ value }) => text.includes(value.slice(-80, -40) || value))).toEqual([]);
  });

  it("stops no commit for ciphertext, a hash, a reference or a public key", async () => {
    const { findings } = await review(await added([...casesOf("harmless"), ...casesOf("code")]));
    expect(findings.filter(stopsCommit).map(({ file }) => file)).toEqual([]);
  });

  it("sends queries, prompts, labels and templates as they are", async () => {
    const cases = casesOf("code");
    const text = await sent(cases);
    const rows = cases.flatMap((each) => each.text.trimEnd().split("\n"));
    expect(rows.filter((row) => !text.includes(`|${row}\n`))).toEqual([]);
  });
});

it.each([
  ["Aws.java", "critical"],
  ["web/ai.ts", "critical"],
  ["admin.ts", "high"],
  ["variables.tf", "high"],
  ["deploy.yaml", "high"],
  ["Web.config", "high"],
  ["Dockerfile", "high"],
  ["n.ipynb", "high"],
  ["Db.java", "high"],
  ["login.sh", "high"],
  ["sigil.py", "high"],
  ["examples/login.js", "medium"],
  ["tests/keys.js", "medium"],
])("reports the credential in %s as %s", async (name, severity) => {
  const { path, text } = secretCases("first").find((each) => each.path.endsWith(`/${name}`));
  const { findings } = await review(await changeOf({ [path]: text }));
  expect(findings).toMatchObject([{ rule: "secret", severity }]);
});
