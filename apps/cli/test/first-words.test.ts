import { codelens, createRepo } from "@codelens/testing";
import { expect, it } from "vitest";

it("leads its help with the main commands, and names the others", async () => {
  const { stdout } = await codelens(["--help"]);
  const [main, others] = stdout.split("More commands");
  expect(main.match(/^ {2}\w+ {2,}\w/gm)).toHaveLength(10);
  expect(others).toMatch(/submit, merge[\s\S]*risk[\s\S]*explore/);
  expect((await codelens(["help", "explore"])).stdout).toContain("Usage: codelens explore");
  expect((await codelens(["hook", "--help"])).stdout).toContain("Usage: codelens hook");
});

it("takes a range among the paths, and no path for a range", async () => {
  const repo = createRepo({ "a.txt": "a\n", "app/[...slug].txt": "a\n", "1..9": "a\n" });
  repo.git("checkout", "-qb", "feat");
  repo.write({ "a.txt": "b\n", "app/[...slug].txt": null, "1..9": "b\n" });
  repo.git("commit", "-qam", "Edit");
  const review = (...args) => codelens(["review", "-f", "json", ...args], { cwd: repo.root });
  const files = async (...args) => (await review(...args)).json().files.map(({ path }) => path);

  expect(await files("main..feat")).toHaveLength(3);
  expect(await files("a.txt", "main...feat")).toEqual(["a.txt"]);
  expect(await files("1..9", "app/[...slug].txt")).toEqual(["1..9", "app/[...slug].txt"]);
  expect((await review("main..feat", "--staged")).stderr).toContain("cannot be used with --staged");
  expect((await review("feat")).stderr).toContain("For a revision, use --commit or --base.");
});
