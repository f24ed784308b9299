import { captureChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

/** A clone of a fork. Its `remote` has since gained a commit on `branch`, where `topic` starts. */
function fork({ remote = "upstream", branch = "main", own = "main", track = false } = {}) {
  const project = createRepo({ "old.js": "old\n" });
  project.git("branch", "--move", own);
  const repo = (remote === "origin" ? project : project.clone("--bare")).clone();
  project.git("switch", "--force-create", branch);
  project.commit({ "theirs.js": "theirs\n" });
  project.git("switch", own);
  if (remote !== "origin") repo.git("remote", "add", remote, project.root);
  repo.git("fetch", remote);
  repo.git("switch", track ? "--track" : "--no-track", "--create", "topic", `${remote}/${branch}`);
  repo.commit({ "mine.js": "mine\n" });
  return repo;
}

async function capture(repo, selector) {
  const { files, warnings, description } = await captureChange(repo.root, selector);
  return { paths: files.map(({ path }) => path), warnings, description };
}

describe("the default base", () => {
  it.each([
    ["a fork is behind", "main", {}],
    ["the local copy is behind", "main", { remote: "origin" }],
    ["a fork has the old name", "upstream/main", { own: "master" }],
    ["origin/HEAD has the old name", "origin/main", { remote: "origin", own: "master" }],
    ["it follows develop", "origin/develop", { remote: "origin", branch: "develop", track: true }],
  ])("leaves out others' work when %s", async (_, name, state) => {
    expect(await capture(fork(state))).toEqual({
      paths: ["mine.js"],
      warnings: [],
      description: expect.stringContaining(`not yet on ${name} (since`),
    });
  });

  it("follows the default branch that upstream announces", async () => {
    const repo = fork({ branch: "next" });
    repo.git("remote", "set-head", "upstream", "next");
    expect((await capture(repo)).paths).toEqual(["mine.js"]);
  });

  it("trusts another remote only if the local default branch follows it", async () => {
    const repo = fork({ remote: "company", track: true });
    expect((await capture(repo)).paths).toEqual(["mine.js", "theirs.js"]);
    repo.git("branch", "--set-upstream-to=company/main", "main");
    expect((await capture(repo)).paths).toEqual(["mine.js"]);
  });

  it.each(["topic", "me/topic", "master"])("keeps work that was pushed as %s", async (name) => {
    const repo = fork();
    if (name === "master") repo.git("branch", "--move", name);
    repo.git("push", "--set-upstream", "origin", `HEAD:refs/heads/${name}`);
    expect((await capture(repo)).paths).toEqual(["mine.js"]);
  });
});

describe("a base that is named", () => {
  it.each([
    ["origin", { base: "main" }, /^main is behind origin\/main.* give origin\/main as the base/],
    ["upstream", { base: "origin/main" }, /^origin\/main is behind upstream\/main/],
    ["origin", { commit: "main...topic" }, /give the range origin\/main\.\.topic/],
  ])("is kept, with a warning, when it is behind %s: %o", async (remote, selector, warning) => {
    expect(await capture(fork({ remote }), selector)).toMatchObject({
      paths: ["mine.js", "theirs.js"],
      warnings: [expect.stringMatching(warning)],
    });
  });

  it("gets no warning where the lag changes nothing, or is what was asked for", async () => {
    const repo = fork({ remote: "origin" });
    for (const selector of [{ base: "origin/main" }, { commit: "main..origin/main" }])
      expect((await capture(repo, selector)).warnings).toEqual([]);
    repo.git("switch", "--create", "early", "main");
    expect((await capture(repo, { base: "main" })).warnings).toEqual([]);
  });
});
