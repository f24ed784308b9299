import { codelens, createRepo, madeUpSecrets, scratchFolder } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { expect, it } from "vitest";

const renamed = (more = {}) =>
  createRepo({
    "tax.py": "def tax_of(amount): ...\n",
    "cart.py": "import tax\r\n\r\ntax.tax_of(1)\r\n",
    ...more,
  }).write({ "tax.py": "def duty_of(amount): ...\n" });

it("reports a break outside the diff in the terminal and over MCP, and fixes it", async () => {
  const repo = renamed();
  const options = { cwd: repo.root, env: { CODELENS_HOME: scratchFolder() } };
  const run = await codelens(["review", "--format", "json", "--fail-on", "high"], options);
  expect(run.code).toBe(1);
  expect(run.json().findings).toMatchObject([
    {
      rule: "broken-reference",
      source: "graph",
      file: "cart.py",
      line: 3,
      inDiff: false,
      evidence: [{ file: "tax.py", line: 1 }],
    },
  ]);
  const { call } = await startMcp({ args: ["--toolsets", "review"], cwd: repo.root });
  expect((await call("review_changes")).json.findings).toEqual(run.json().findings);

  expect((await codelens(["fix", "--all"], options)).code).toBe(0);
  expect(repo.read("cart.py")).toBe("import tax\r\n\r\ntax.duty_of(1)\r\n");
  expect((await codelens(["review", "--format", "json"], options)).json().findings).toEqual([]);
});

it("shows no secret of that file, and follows the ignore setting", async () => {
  const [secret] = Object.values(madeUpSecrets());
  const repo = renamed({
    "cart.py": `import tax\ntax.tax_of("${secret}")\n`,
    "old/a.py": "from tax import tax_of\n",
    ".codelens.yml": "ignore: [old/**]\n",
  });
  const run = await codelens(["review", "--format", "json"], { cwd: repo.root });
  expect(run.json().findings.map(({ file, fix }) => [file, fix])).toEqual([["cart.py", undefined]]);
  expect(run.stdout).not.toContain(secret);
});

it("keeps two different breaks on one line apart", async () => {
  const repo = createRepo({ "tax.py": "def tax_of(amount): ...\n" }).write({
    "cart.py": "from tax import tax_of\n\njson.dumps(tax_of(1, 2))\n",
  });
  const { findings } = (await codelens(["review", "--format", "json"], { cwd: repo.root })).json();
  expect(findings.map(({ title }) => title).sort()).toEqual([
    "This call does not fit `tax_of`",
    "`json` is not defined",
  ]);
});
