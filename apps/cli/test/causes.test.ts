import { codelens, createRepo, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

/** Thirteen files that each call `tax_of` twice, and any other files. */
function project(heading, more = {}) {
  const caller = "import tax\n\ntax.tax_of(1)\ntax.tax_of(2)\n";
  const callers = Array.from({ length: 13 }, (_, at) => [`shop/cart_${at}.py`, caller]);
  const repo = createRepo({
    "tax.py": "def tax_of(amount):\n    # Why.\n    ...\n",
    ...Object.fromEntries(callers),
  });
  repo.write({ "tax.py": `def ${heading}:\n    # Why.\n    ...\n`, ...more });
  const options = { cwd: repo.root, env: { CODELENS_HOME: scratchFolder() } };
  return { repo, run: (...args) => codelens(args, options) };
}

it("tells a new parameter once, with every place, and accepts it at once", async () => {
  const { run } = project("tax_of(amount, source)", { "z.json": "{,}\n" });
  for (const format of ["markdown", "terminal"]) {
    const { stdout } = await run("review", "--format", format);
    expect(stdout.length).toBeLessThan(4000);
    expect(stdout).toMatch(/1\. (HIGH )?`tax_of` has a new required parameter `source`/);
    expect(stdout.match(/Missing required argument `source`/g)).toHaveLength(1);
    expect(stdout).toMatch(/shop\/cart_0\.py:3`? +`?tax\.tax_of\(1\)/);
    expect(stdout).toContain("Call it as `def tax_of(amount, source)`,");
    expect(stdout).toContain("shop/cart_9.py:3, 4");
    expect(stdout).toMatch(/2\. (HIGH )?The file is not valid JSON/);
    expect(stdout).toContain("2 problems (2 high), at 27 places in 14 files.");
  }

  expect((await run("baseline", "--only", "1")).stdout).toContain("Added 26 findings");
  const { stdout } = await run("review");
  expect(stdout).toContain("1 finding (1 high) in 1 file. 26 findings suppressed.");
  expect(stdout.match(/by the baseline/g)).toHaveLength(1);
});

it("fixes one place by its line, and all of a cause by its id", async () => {
  const { repo, run } = project("duty_of(amount)");
  await run("review");
  await run("fix", "--only", "shop/cart_0.py:4");
  expect(repo.read("shop/cart_0.py")).toBe("import tax\n\ntax.tax_of(1)\ntax.duty_of(2)\n");

  const [, id] = /25 places in 13 files · (\w+)/.exec((await run("review")).stdout);
  expect((await run("fix", "--dry-run")).stdout.match(/\+ tax\.duty_of/g)).toHaveLength(25);
  expect((await run("fix", "--only", id)).code).toBe(0);
  expect((await run("review", "--format", "json")).json().findings).toEqual([]);
});

it("counts and fixes a renamed name in every template", async () => {
  const page = "{{ bill.grand_total }}\n{{ old.grand_total }}\n";
  const model = (name) => `class Invoice:\n    def ${name}(self):\n        return 1\n`;
  const repo = createRepo({
    "models.py": model("grand_total"),
    "templates/a.html": page,
    "templates/b.html": page,
  }).write({ "models.py": model("amount_due") });
  const options = { cwd: repo.root, env: { CODELENS_HOME: scratchFolder() } };
  // Earlier reports quote the old name.
  for (const file of ["review.html", "review.json"])
    await codelens(["review", "-o", file], options);
  const { stdout } = await codelens(["review"], options);
  expect(stdout).toContain("review.html, review.json (a CodeLens report)");
  expect(stdout).toContain("1 problem (1 medium), at 4 places in 2 files.");
  expect(stdout).toContain("templates/b.html:2");
  await codelens(["fix", "--only", "1"], options);
  for (const name of ["a", "b"])
    expect(repo.read(`templates/${name}.html`)).toBe(page.replaceAll("grand_total", "amount_due"));
});
