import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { codelens, createRepo, scratchFolder, spawnCodelens } from "@codelens/testing";
import { expect, it } from "vitest";
import { newUser } from "./home.js";

const NUMBERS = ["1", "2", "3", "4", "5", "6"];

it.each([false, true])(
  "keeps what each baseline run added, after a killed run: %s",
  async (wasKilled) => {
    const conflict = (number) => [`${number}.js`, `<<<<<<< a\n${number}\n=======\n0\n>>>>>>> b\n`];
    const repo = createRepo({}).write(Object.fromEntries(NUMBERS.map(conflict)));
    const options = { cwd: repo.root, env: { CODELENS_HOME: scratchFolder() } };
    await codelens(["review"], options);
    if (wasKilled) mkdirSync(repo.path(".codelens-lock"));
    const runs = await Promise.all(
      NUMBERS.map((number) => spawnCodelens(["baseline", "--only", number], options)),
    );
    expect(runs.map(({ stdout }) => stdout.slice(0, 7))).toEqual(NUMBERS.map(() => "Added 1"));
    expect(JSON.parse(repo.read(".codelens-baseline.json")).findings).toHaveLength(NUMBERS.length);
    expect(readdirSync(repo.root).filter((name) => name.includes("lock"))).toEqual([]);
  },
);

it("keeps the entry of each host that shares a file", async () => {
  const { project, install } = newUser({}, {}, spawnCodelens);
  await Promise.all(["claude", "visual-studio"].map((id) => install(id, "--location", "local")));
  expect(Object.keys(project.json(".mcp.json")).sort()).toEqual(["mcpServers", "servers"]);
});

it("moves the user's hook aside once", async () => {
  const own = "#!/usr/bin/env python3\nprint('mine')\n";
  const repo = createRepo({}).write({ ".git/hooks/pre-commit": own });
  chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
  const runs = await Promise.all(
    NUMBERS.map(() => spawnCodelens(["hook", "install"], { cwd: repo.root })),
  );
  expect(runs.map(({ code }) => code)).toEqual(NUMBERS.map(() => 0));
  expect(repo.read(".git/hooks/pre-commit.before-codelens")).toBe(own);
});
