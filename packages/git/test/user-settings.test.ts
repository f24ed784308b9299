import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { captureChange } from "@codelens/git";
import { fetchForComparison, initScratchRepository } from "@codelens/git/repository";
import { createRepo, openRepo, scratchFolder } from "@codelens/testing";
import { expect, it, vi } from "vitest";

function upstream() {
  const origin = createRepo({ "a.txt": "a\n" });
  const commit = origin.git("rev-parse", "HEAD").trim();
  origin.git("switch", "--quiet", "--create", "feature");
  const head = origin.commit({ "b.txt": "b\n" });
  return { remote: origin.root, head, base: { branch: "main", commit } };
}

const [, major, minor] = /(\d+)\.(\d+)/
  .exec(execFileSync("git", ["version"]).toString())
  .map(Number);

it.runIf(major > 2 || minor >= 54)("runs no hook that a setting names", async () => {
  const repo = createRepo({ "a.txt": "a\n" }).write({ "new.txt": "new\n" });
  repo.git("config", "hook.a=b.command", "touch .git/ran #");
  for (const event of ["post-index-change", "reference-transaction"])
    repo.git("config", "--add", "hook.a=b.event", event);
  await captureChange(repo.root);
  await fetchForComparison(repo.root, upstream());
  expect(existsSync(repo.path(".git/ran"))).toBe(false);
  repo.git("add", "--all");
  expect(existsSync(repo.path(".git/ran"))).toBe(true);
});

it("keeps the settings in the user's variables when it fetches with a token", async () => {
  const pull = upstream();
  vi.stubEnv("GIT_CONFIG_COUNT", "1");
  vi.stubEnv("GIT_CONFIG_KEY_0", "remote.mirror.url");
  vi.stubEnv("GIT_CONFIG_VALUE_0", pull.remote);
  const authorization = { url: "http://127.0.0.1/", value: "Basic eDp5" };
  expect(
    await fetchForComparison(createRepo().root, { ...pull, remote: "mirror", authorization }),
  ).toBe(pull.base.commit);
});

it("makes a scratch repository whatever the user's own files say", async () => {
  const home = openRepo(scratchFolder()).write({
    ".gitconfig": "[commit]\ncleanup = unknown\n",
    "git/attributes": "* working-tree-encoding=UTF-16\n",
  });
  const scratch = openRepo(scratchFolder()).write({ "a.txt": "a\n" });
  vi.stubEnv("HOME", home.root);
  vi.stubEnv("XDG_CONFIG_HOME", home.root);
  await initScratchRepository(scratch.root, "main");
  expect(scratch.git("show", "main:a.txt")).toBe("a\n");
});
