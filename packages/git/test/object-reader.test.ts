import { execFileSync } from "node:child_process";
import { captureChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { spyOnGit } from "./git-spy.js";
import { textOf } from "./summaries.js";

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The idle timer runs only when a test says so. */
async function capture(before) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.runAllTimers().useRealTimers());
  const repo = createRepo({ "a.js": "old\n", "b.js": "b\n" });
  const spy = spyOnGit(before);
  const commit = repo.commit({ "a.js": "new\n" });
  return { repo, spy, change: await captureChange(repo.root, { commit, git: spy.git }) };
}

describe.runIf(process.platform !== "win32")("the reader of objects", () => {
  it("serves the commit, its attributes, both sides and their bytes from one process", async () => {
    const { spy, change } = await capture();
    const [before, after, bytes] = await Promise.all([
      textOf(change, "old", "a.js"),
      textOf(change, "new", "a.js"),
      change.readBytes(["none", "b.js"]),
    ]);
    expect([before, after, String(bytes.get("b.js").bytes)]).toEqual(["old\n", "new\n", "b\n"]);
    const commands = spy
      .take()
      .map((run) => /core.splitIndex=false (?:-c \S+ )*(\S+)/.exec(run)[1]);
    expect(commands.sort()).toEqual(["cat-file", "config", "diff-tree", "rev-parse"]);
  });

  it("ends when idle, and starts again on demand", async () => {
    const { spy, change } = await capture();
    const pid = Number.parseInt(spy.take("cat-file")[0], 10);
    expect(isRunning(pid)).toBe(true);
    vi.runAllTimers();
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
    expect(await textOf(change, "old", "a.js")).toBe("old\n");
  });

  it("survives being killed", async () => {
    const { spy, change } = await capture();
    process.kill(Number.parseInt(spy.take("cat-file")[0], 10), "SIGKILL");
    expect(await textOf(change, "old", "a.js")).toBe("old\n");
  });

  it("gives up a read that hangs, and still answers the next", async () => {
    const { repo, spy, change } = await capture('[ -e "$2/hang" ] && exec cat 3>&1 >/dev/null');
    vi.runAllTimers();
    spy.take();
    repo.write({ hang: "" });
    const controller = new AbortController();
    const hung = change.read("old", ["a.js"], controller.signal);
    const next = textOf(change, "new", "b.js");
    await new Promise((resolve) => setImmediate(resolve));
    controller.abort(new Error("Stopped."));
    repo.write({ hang: null });
    await expect(hung).rejects.toThrow("Stopped.");
    expect(await next).toBe("b\n");
  });

  it("does not keep a program running", () => {
    const program = `
      import { captureChange } from "@codelens/git";
      const change = await captureChange(process.argv[1], { commit: "HEAD" });
      await change.read("new", ["a.js"]);
      console.log(JSON.stringify(process.getActiveResourcesInfo()));`;
    const args = ["--input-type=module", "--eval", program, createRepo({ "a.js": "a\n" }).root];
    const active = JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname }));
    expect(active).not.toContain("Timeout");
    expect(active).not.toContain("ProcessWrap");
  });
});

it("reads staged files as they were when the change was captured", async () => {
  const repo = createRepo({ "a.js": "one\n" }).write({ "a.js": "two\n" });
  repo.git("add", "--all");
  const change = await captureChange(repo.root, { staged: true });
  repo.write({ "a.js": "three\n" }).git("add", "--all");
  expect(await textOf(change, "new", "a.js")).toBe("two\n");
  expect(await textOf(await captureChange(repo.root, { staged: true }), "new", "a.js")).toBe(
    "three\n",
  );
});
