import { API_KEY, fittingReply, lines, replies } from "@codelens/testing";
import { describe, expect, it } from "vitest";
import { diffOf, setUp } from "./workspace.js";

it.each([
  [
    { kind: "upstream", retryable: true },
    () => ({ ...replies.overloaded(), headers: { "retry-after": "600" } }),
  ],
  [{ kind: "timeout", retryable: true }, replies.stall],
  [{ kind: "budget", retryable: false }, replies.dailyQuota],
  [
    { kind: "validation", message: expect.stringContaining("[REDACTED]") },
    () => replies.error(403, "DENIED", API_KEY),
  ],
])("reports a model's fault as %j", async (expected, answer) => {
  const { call, diff } = await setUp({ answer, env: { CODELENS_TIMEOUT: "4" } });
  expect((await call("risk_score", { diff })).error).toMatchObject({
    code: "E_RISK_SCORE",
    ...expected,
  });
});

it("answers busy when no slot comes free, while review_changes waits its turn", async () => {
  let release: () => void;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  const { call, diff, gemini } = await setUp({
    env: { MAX_CONCURRENT_CALLS: "1", MAX_CONCURRENT_CALLS_WAIT_MS: "200" },
    answer: (request) => gate.then(() => fittingReply(request)),
  });
  const first = call("risk_score", { diff });
  await expect.poll(() => gemini.requests.length).toBe(1);
  const review = call("review_changes");
  for (const name of ["analyze_pr_impact", "generate_review_summary", "generate_test_plan"]) {
    expect((await call(name, { diff })).error).toMatchObject({ kind: "busy", retryable: true });
  }
  release();
  expect([(await first).json.ok, (await review).json.complete, gemini.mostInFlight]).toEqual([
    true,
    true,
    1,
  ]);
});

it("is not kept busy by a call's own requests", async () => {
  const big = (name) =>
    `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,2500 @@\n${lines(2500, "+statement")}`;
  const { call, gemini } = await setUp({
    env: { MAX_CONCURRENT_CALLS: "1", MAX_CONCURRENT_CALLS_WAIT_MS: "0" },
  });
  expect(
    (await call("review_diff", { diff: big("a.js") + big("b.js"), repository: "a" })).json.ok,
  ).toBe(true);
  expect(gemini.requests).toHaveLength(2);
});

it("applies the model, safety, repair and thought settings", async () => {
  const { call, diff, gemini, notifications } = await setUp({
    args: ["-m", "gemini-4-flag"],
    env: {
      GEMINI_MODEL: "gemini-4-env",
      GEMINI_HARM_BLOCK_THRESHOLD: "block_only_high",
      GEMINI_SCHEMA_RETRIES: "2",
      MAX_SCHEMA_RETRY_ERROR_CHARS: "5",
      GEMINI_INCLUDE_THOUGHTS: "true",
    },
    answer: () =>
      replies.parts([
        ...replies.json({}).body.candidates[0].content.parts,
        { thought: true, text: "Hmm." },
      ]),
  });
  await call("risk_score", { diff });
  expect(gemini.requests).toHaveLength(3);
  const { url, body } = gemini.requests[2];
  expect(url).toContain("gemini-4-flag");
  expect(body.safetySettings[0].threshold).toBe("BLOCK_ONLY_HIGH");
  expect(body.generationConfig.thinkingConfig.includeThoughts).toBe(true);
  expect(body.contents[2].parts[0].text).toContain(": ratio\n");
  expect(notifications.map(({ params }) => params.data)).toContain("Hmm.");
});

describe("batch mode", () => {
  const env = { GEMINI_BATCH_MODE: "inline", GEMINI_BATCH_POLL_INTERVAL_MS: "20" };

  it("sends a job, and polls for its reply", async () => {
    const { call, diff, gemini } = await setUp({ env, fields: { score: 60 } });
    expect((await call("risk_score", { diff })).result.score).toBe(60);
    expect(gemini.routes).toEqual([
      "POST /v1beta/models/gemini-3.8-flash:batchGenerateContent",
      "GET /v1beta/batches/1",
    ]);
  });

  it("runs no more jobs at once than its own limit", async () => {
    const { call, diff, gemini } = await setUp({
      env: { ...env, MAX_CONCURRENT_BATCH_CALLS: "1", MAX_CONCURRENT_CALLS_WAIT_MS: "100" },
      answer: replies.stall,
    });
    call("risk_score", { diff }).catch(() => {});
    await expect.poll(() => gemini.requests.length).toBe(1);
    expect((await call("analyze_pr_impact", { diff })).error.kind).toBe("busy");
  });

  it("cancels a job that takes too long", async () => {
    const { call, diff, gemini } = await setUp({
      env: { ...env, GEMINI_BATCH_TIMEOUT_MS: "4000" },
      answer: replies.stall,
    });
    expect((await call("risk_score", { diff })).error.kind).toBe("timeout");
    await expect.poll(() => gemini.routes).toContain("POST /v1beta/batches/1:cancel");
  });
});

describe("context caching", () => {
  const env = { GEMINI_DIFF_CACHE_ENABLED: "1", GEMINI_DIFF_CACHE_TTL_S: "120" };
  const diff = `--- /dev/null\n+++ b/a.js\n@@ -0,0 +1,2500 @@\n${lines(2500, "+statement")}`;
  const creations = ({ routes }) =>
    routes.filter((route) => route.includes("cachedContents")).length;

  it("sends a large diff once for several tools, and goes on when Gemini has lost it", async () => {
    const { call, gemini } = await setUp({ env });
    await call("risk_score", { diff: diffOf("a.js", "small") });
    expect(creations(gemini)).toBe(0);
    await Promise.all([call("risk_score", { diff }), call("analyze_pr_impact", { diff })]);
    expect([...gemini.caches.values()]).toMatchObject([{ ttl: "120s" }]);
    expect(gemini.sent()).not.toContain("statement 2500");
    gemini.caches.clear();
    expect((await call("generate_test_plan", { diff })).json.ok).toBe(true);
  });

  it("is tried once on a model that lacks it", async () => {
    const { call, gemini } = await setUp({ env: { ...env, GEMINI_MODEL: "gemini-4-neon" } });
    for (const name of ["risk_score", "analyze_pr_impact"])
      expect((await call(name, { diff })).json.ok).toBe(true);
    expect(creations(gemini)).toBe(1);
  });
});
