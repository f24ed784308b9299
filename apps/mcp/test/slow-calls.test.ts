import { fittingReply, scratchFolder } from "@codelens/testing";
import { loadLastReview } from "@codelens/tools/review";
import { CallToolResultSchema, CreateTaskResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, it } from "vitest";
import { AFTER, setUp } from "./workspace.js";

const STILL_RUNNING = { isError: true, text: expect.stringContaining("Still running") };

/** A server whose model answers only once `release` is called. */
async function withSlowModel(env = {}) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const all = await setUp({
    answer: (request) => released.then(() => fittingReply(request)),
    env: { CODELENS_STILL_RUNNING_MS: "150", ...env },
  });
  /** Repeats a call as an agent would, until it has a result or `isDone`. */
  async function repeat(name, args, isDone = () => false) {
    for (;;) {
      const reply = await all.call(name, args);
      if (isDone() || !reply.text.includes("Still running")) return reply;
    }
  }
  const untilAsked = (times, name, args) =>
    repeat(name, args, () => all.gemini.requests.length >= times);
  return { ...all, release, repeat, untilAsked };
}

it("answers still running in each tool's form of failure, and pays once for the same call", async () => {
  const { call, repeat, untilAsked, release, gemini, diff } = await withSlowModel();
  const error = { code: "E_STILL_RUNNING", kind: "busy", retryable: true };
  const review = await untilAsked(1, "review_changes");
  expect(review).toMatchObject({ ...STILL_RUNNING, error });
  expect(review.structuredContent).toBeUndefined();
  expect((await untilAsked(2, "risk_score", { diff })).structuredContent).toMatchObject({
    ok: false,
    error,
  });
  expect((await untilAsked(3, "chat", { prompt: "Why?" })).json).toMatchObject({
    status: "error",
    metadata: { retryable: true },
  });
  expect(await call("review_changes", { base: null, paths: [] })).toMatchObject(STILL_RUNNING);

  release();
  expect((await repeat("review_changes")).json).toMatchObject({ complete: true, warnings: [] });
  expect((await repeat("risk_score", { diff })).json.ok).toBe(true);
  expect((await repeat("chat", { prompt: "Why?" })).json.status).toBe("success");
  expect(gemini.requests).toHaveLength(3);
  // A result is given once, so asking again asks the model again.
  await repeat("chat", { prompt: "Why?" });
  expect(gemini.requests).toHaveLength(4);
});

it.each([
  ["review_changes", () => ({})],
  ["review_pending_changes", () => ({})],
  ["detect_code_smells", () => ({ filePath: "src/sum.js" })],
  ["chat", (repo) => ({ prompt: "Why?", files: [repo.root] })],
])("starts %s again after an edit, and after another says it is out of date", async (name, of) => {
  const { repeat, untilAsked, release, gemini, repo } = await withSlowModel();
  await untilAsked(1, name, of(repo));
  repo.write({ "src/sum.js": `${AFTER}// second\n` });
  expect(await untilAsked(2, name, of(repo))).toMatchObject(STILL_RUNNING);
  await gemini.requests[0].closed;
  expect(gemini.requests[1].raw).toContain("// second");

  repo.write({ "src/sum.js": `${AFTER}// third\n` });
  release();
  const reply = await repeat(name, of(repo));
  for (const form of [reply.text, JSON.stringify(reply.json)])
    expect(form).toContain("Out of date");
});

it("does not save a review over one that began later, and says so", async () => {
  const home = scratchFolder();
  const { repeat, untilAsked, release, repo } = await withSlowModel({ CODELENS_HOME: home });
  const savedKind = async () => (await loadLastReview(home, repo.root)).change.kind;
  await untilAsked(1, "review_changes");
  await repeat("review_changes", { commit: "HEAD", noModel: true });
  release();
  const { json } = await repeat("review_changes");
  expect(await savedKind()).toBe("commit");
  expect(json.warnings).toEqual([expect.stringMatching(/not saved.*later review/)]);
  await repeat("review_changes");
  expect(await savedKind()).toBe(json.change.kind);
});

it("does not give a result about a diff that is no longer the current one", async () => {
  const { repeat, untilAsked, release, gemini, repo } = await withSlowModel();
  await repeat("generate_diff");
  await untilAsked(1, "analyze_pr_impact");
  repo.write({ "src/sum.js": `${AFTER}// second\n` });
  await repeat("generate_diff");
  release();
  expect((await repeat("analyze_pr_impact")).json.ok).toBe(true);
  expect(gemini.requests[1].raw).toContain("// second");
});

it.each([
  ["nobody comes back", { TASK_TTL_MS: "400" }, () => {}],
  [
    "a call that rejoined it is cancelled",
    {},
    async ({ call, diff }) => {
      const controller = new AbortController();
      const options = { signal: controller.signal, onprogress: () => controller.abort() };
      await expect(call("risk_score", { diff }, options)).rejects.toThrow();
    },
  ],
])("stops the work when %s", async (_, env, act) => {
  const all = await withSlowModel(env);
  expect(await all.untilAsked(1, "risk_score", { diff: all.diff })).toMatchObject(STILL_RUNNING);
  await act(all);
  await all.gemini.requests[0].closed;
  expect(all.gemini.requests).toHaveLength(1);
});

it("lets a task rejoin a call, and never tells a task that it is still running", async () => {
  const { client, call, untilAsked, release, gemini, diff } = await withSlowModel();
  await untilAsked(1, "risk_score", { diff });
  const params = { name: "risk_score", arguments: { diff }, task: {} };
  const { task } = await client.request({ method: "tools/call", params }, CreateTaskResultSchema);
  expect(await call("risk_score", { diff })).toMatchObject(STILL_RUNNING);
  release();
  const result = await client.experimental.tasks.getTaskResult(task.taskId, CallToolResultSchema);
  expect([result.structuredContent.ok, gemini.requests.length]).toEqual([true, 1]);
});

it("waits for the end when the setting is 0", async () => {
  const { call, release, gemini, diff } = await withSlowModel({ CODELENS_STILL_RUNNING_MS: "0" });
  const reply = call("risk_score", { diff });
  await expect.poll(() => gemini.requests.length).toBe(1);
  release();
  expect((await reply).json.ok).toBe(true);
});
