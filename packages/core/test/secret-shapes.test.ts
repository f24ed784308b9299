import { planReview, review } from "@codelens/core";
import { secretCases } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const stopsCommit = ({ severity }) => severity === "high" || severity === "critical";

/** Their values are under a secret's name, and could be weak passwords. */
const HIDDEN_TO_BE_SAFE = /(login\.bat|config\/pl\.yml|icons\.ts)$/;
/** A plain word, with neither a telling name nor a known place. */
const BEYOND_REACH = /(Store\.java|basic\.go|request\.rs|join\.sh|neo4j\.yaml)$/;

describe.each([
  ["first", 0],
  ["first", 1],
  ["second", 0],
  ["third", 0],
])("in the %s set, with the values of seed %i", (set, seed) => {
  const casesOf = (kind) => secretCases(set, seed).filter((each) => each.kind === kind);
  const added = (cases) =>
    changeOf(Object.fromEntries(cases.map(({ path, text }) => [path, text])));
  const sent = async (cases) =>
    (await planReview(await added(cases))).requests.map(({ prompt }) => prompt).join("\n");

  it("sends no credential, however it is written", async () => {
    const cases = casesOf("secret").filter(({ path }) => !BEYOND_REACH.test(path));
    const text = await sent(cases);
    expect(cases.filter(({ path }) => !text.includes(path))).toEqual([]);
    expect(cases.filter(({ value }) => text.includes(value.slice(-80, -40) || value))).toEqual([]);
  });

  it("stops no commit for ciphertext, a hash, a reference or a public key", async () => {
    const { findings } = await review(await added([...casesOf("harmless"), ...casesOf("code")]));
    expect(findings.filter(stopsCommit).map(({ file }) => file)).toEqual([]);
  });

  it("sends queries, prompts, labels and templates as they are", async () => {
    const cases = casesOf("code").filter(({ path }) => !HIDDEN_TO_BE_SAFE.test(path));
    const text = await sent(cases);
    const rows = cases.flatMap((each) => each.text.trimEnd().split("\n"));
    expect(rows.filter((row) => !text.includes(`|${row}\n`))).toEqual([]);
  });
});

it.each([
  [".npmrc", `//registry.npmjs.org/:_authToken="$\{NPM_TOKEN}"`],
  ["call.sh", 'curl -H "Authorization: Bearer YOUR_OAUTH2_ACCESS_TOKEN" localhost'],
  ["parser.js", 'tokenData: "Jy~R!XOX$nXY&kYZ&kZ]$n]^&k^p$npq"'],
])("reports nothing in %s at %s", async (path, line) => {
  expect((await review(await changeOf({ [path]: `${line}\n` }))).findings).toEqual([]);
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

it.each(["config/es.yml", "src/lang/client.py", "locales/de.yml"])(
  "sends no password from %s, though its path suggests a translation",
  async (path) => {
    const password = ["Summer", "2031!"].join("");
    const plan = await planReview(
      await changeOf({ [path]: `login = {"password": "${password}"}\n` }),
    );
    expect(plan.requests[0].prompt).toContain('"password": "[REDACTED]"');
  },
);

it("leaves a header's name readable", async () => {
  const line = 'secret = request.headers.get("X-Hub-Signature-256")\n';
  expect((await planReview(await changeOf({ "a.py": line }))).requests[0].prompt).toContain(line);
});
