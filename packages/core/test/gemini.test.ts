import { gemini } from "@codelens/core";
import { DEFAULT_MODEL } from "@codelens/core/settings";
import { API_KEY, createRepo, replies, startGemini, startProxy } from "@codelens/testing";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";

const schema = z.object({ kind: z.literal("note"), text: z.string().max(10) });
const NOTE = { kind: "note", text: "fine" };

async function setUp(answer = () => replies.json(NOTE), options = {}) {
  const server = await startGemini(answer);
  const model = gemini({ ...server.options, ...options });
  const ask = (more) => model.generate({ system: "Rules", prompt: "Question", schema, ...more });
  return { server, ask };
}

const inTurn =
  (...script) =>
  (_, number) =>
    script[number - 1] ?? replies.json(NOTE);

describe("a request", () => {
  it("carries the schema and the thinking level, and counts thinking as output", async () => {
    const { server, ask } = await setUp(undefined, { thinking: "low" });
    const onCall = vi.fn();
    expect(await ask({ onCall })).toEqual(NOTE);
    expect(onCall.mock.calls).toEqual([[{ inputTokens: 1000, outputTokens: 75 }]]);
    const [{ url, body }] = server.requests;
    expect(url).toBe(`/v1beta/models/${DEFAULT_MODEL}:generateContent`);
    expect(body.systemInstruction.parts).toEqual([{ text: "Rules" }]);
    expect(body.generationConfig).toMatchObject({
      thinkingConfig: { thinkingLevel: "LOW" },
      responseJsonSchema: { properties: { kind: { enum: ["note"] } } },
    });
  });

  it("describes a bound on a list, which Gemini may refuse, and trims the reply to it", async () => {
    const { server, ask } = await setUp(() => replies.json({ list: [1, 2, 3] }));
    const bounded = z.object({ list: z.array(z.number()).max(2) });
    expect(await ask({ schema: bounded })).toEqual({ list: [1, 2] });
    expect(server.requests[0].body.generationConfig.responseJsonSchema.properties.list).toEqual({
      type: "array",
      items: { type: "number" },
      description: "At most 2 items.",
    });
  });

  it("counts what a tool hands the model as input", async () => {
    const reply = replies.json(NOTE);
    reply.body.usageMetadata = { promptTokenCount: 10, toolUsePromptTokenCount: 500 };
    const onCall = vi.fn();
    await (await setUp(() => reply)).ask({ onCall });
    expect(onCall.mock.calls).toEqual([[{ inputTokens: 510, outputTokens: 0 }]]);
  });

  it("is too long beyond the model's context", async () => {
    const { ask } = await setUp();
    await expect(ask({ prompt: "word ".repeat(900_000) })).rejects.toMatchObject({
      code: "too-long",
    });
  });

  it("reaches Vertex AI with a key", async () => {
    const { server, ask } = await setUp(undefined, { vertex: {} });
    expect(await ask()).toEqual(NOTE);
    expect(server.requests[0].url).toMatch(/^\/v1beta1\/publishers\/google\/models\//);
  });

  it("reaches Vertex AI with Google's default credentials", async () => {
    const vertex = { project: "shop", location: "europe-west4" };
    const { server, ask } = await setUp(undefined, { apiKey: undefined, vertex });
    const folder = createRepo();
    const credentials = {
      type: "external_account",
      audience: "pool",
      subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
      token_url: `${server.url}/token`,
      credential_source: { file: folder.path("subject") },
    };
    folder.write({ subject: "subject", "credentials.json": JSON.stringify(credentials) });
    vi.stubEnv("GOOGLE_APPLICATION_CREDENTIALS", folder.path("credentials.json"));
    expect(await ask()).toEqual(NOTE);
    expect(server.requests[0].url).toContain("/projects/shop/locations/europe-west4/");
  });

  it("goes through a proxy, unless its host is excluded", async () => {
    const proxy = await startProxy();
    await (await setUp(undefined, { proxy: { http: proxy.url, exclude: "127.0.0.1" } })).ask();
    expect(proxy.targets).toEqual([]);
    const { server, ask } = await setUp(undefined, { proxy: { http: proxy.url } });
    expect(await ask()).toEqual(NOTE);
    expect(proxy.targets).toEqual([new URL(server.url).host]);
  });

  it("does not follow a redirect with the key", async () => {
    const elsewhere = await startGemini();
    const { ask } = await setUp(({ url }) => ({
      status: 307,
      headers: { location: elsewhere.url + url },
      body: "",
    }));
    await expect(ask()).rejects.toMatchObject({ code: "rejected", status: 307 });
    expect(elsewhere.requests).toEqual([]);
  });

  it("waits for one of a limited number of places", async () => {
    let release: () => void;
    const gate = new Promise((resolve) => {
      release = resolve;
    });
    const { server, ask } = await setUp(() => gate.then(() => replies.json(NOTE)), {
      concurrency: 3,
    });
    const all = Promise.all(Array.from({ length: 10 }, () => ask()));
    await expect.poll(() => server.requests.length).toBe(3);
    release();
    expect([(await all).length, server.mostInFlight]).toEqual([10, 3]);
  });
});

describe("a reply that does not fit", () => {
  it("is trimmed where a field is too long, at no further cost", async () => {
    const { server, ask } = await setUp(() => replies.json({ ...NOTE, text: "x".repeat(99) }));
    expect([(await ask()).text, server.requests.length]).toEqual(["xxxxxxxxx…", 1]);
  });

  it("is repaired once, with its thought signature sent back unchanged", async () => {
    const wrong = replies.json({ kind: "note" });
    const { server, ask } = await setUp(inTurn(wrong));
    expect(await ask()).toEqual(NOTE);
    const [, turn, complaint] = server.requests[1].body.contents;
    expect(turn).toEqual(wrong.body.candidates[0].content);
    expect(complaint.parts[0].text).toContain("text: ");
  });

  it.each(["Looks good to me!", "", "{}", "null", "[]"])("fails after twice %j", async (text) => {
    const { server, ask } = await setUp(() => replies.text(text));
    await expect(ask()).rejects.toMatchObject({ code: "invalid-reply" });
    expect(server.requests).toHaveLength(2);
  });
});

describe("a fault", () => {
  const whole = JSON.stringify(NOTE);
  const exhausted = (...details) => replies.error(429, "RESOURCE_EXHAUSTED", "Spent.", details);

  it.each([
    ["truncated", "MAX_TOKENS", replies.text("", "MAX_TOKENS")],
    ["truncated", "CONTINUATION", replies.text(whole, "CONTINUATION")],
    ["blocked", "SAFETY", replies.text(whole, "SAFETY")],
    ["blocked", "PROHIBITED_CONTENT", replies.blockedPrompt("PROHIBITED_CONTENT")],
    ["unfinished", "A_NEW_REASON", replies.text(whole, "A_NEW_REASON")],
    ["unfinished", "no finish reason", { status: 200, body: {} }],
    ["auth", "API key", replies.badKey()],
    ["auth", "403", replies.error(403, "PERMISSION_DENIED", "No.")],
    ["unknown-model", DEFAULT_MODEL, replies.error(404, "NOT_FOUND", "No.")],
    ["daily-quota", "PerDay", replies.dailyQuota()],
    ["daily-quota", "RequestsDaily", exhausted({ metadata: { quota_limit: "RequestsDaily" } })],
    ["billing", "Add credit", replies.noCredit()],
    ["billing", "spending cap", replies.spendingCap()],
    ["billing", "region", replies.error(400, "FAILED_PRECONDITION", "No.")],
    ["rate-limit", "3600 s", replies.minuteQuota("3600s")],
    ["rejected", "400", replies.error(400, "INVALID_ARGUMENT", "429 quota, API key, timeout")],
  ])("is %s, names %s, and is not retried", async (code, named, reply) => {
    const { server, ask } = await setUp(() => reply);
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringContaining(named) });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    ["unavailable", replies.overloaded()],
    ["unavailable", { status: 502, body: "<html>Bad gateway</html>" }],
    ["unavailable", { status: 200, body: "<html>Sign in to this network</html>" }],
    ["network", replies.dropConnection()],
  ])("is retried, and then reported as %s", async (code, reply) => {
    expect(await (await setUp(inTurn(reply))).ask()).toEqual(NOTE);
    const { server, ask } = await setUp(() => reply, { retries: 1 });
    await expect(ask()).rejects.toMatchObject({ code });
    expect(server.requests).toHaveLength(2);
  });

  it.each([
    ["RetryInfo", replies.minuteQuota("1s")],
    ["Retry-After", { ...replies.overloaded(), headers: { "retry-after": "1" } }],
  ])("is retried no sooner than %s says", async (_, reply) => {
    const { server, ask } = await setUp(inTurn(reply));
    const onRetry = vi.fn();
    expect(await ask({ onRetry })).toEqual(NOTE);
    expect(onRetry.mock.calls).toMatchObject([[{ delayMs: 1000 }]]);
    expect(server.requests[1].time - server.requests[0].time).toBeGreaterThanOrEqual(1000);
  });

  it.each([
    [60_000, replies.minuteQuota()],
    [2000, exhausted()],
  ])("waits at least %i ms for a rate limit that names no delay", async (least, reply) => {
    const controller = new AbortController();
    const onRetry = vi.fn(() => controller.abort());
    const { ask } = await setUp(() => reply);
    await expect(ask({ signal: controller.signal, onRetry })).rejects.toThrow("cancelled");
    expect(onRetry.mock.calls[0][0].delayMs).toBeGreaterThanOrEqual(least);
  });

  it.each([
    ["billing", replies.noCredit()],
    ["daily-quota", replies.dailyQuota()],
    ["auth", replies.badKey()],
    ["rate-limit", replies.minuteQuota("600s")],
  ])("of %s fails the waiting calls unsent, and not later ones", async (code, reply) => {
    const { server, ask } = await setUp(inTurn(reply), { concurrency: 1 });
    const results = await Promise.allSettled([ask(), ask(), ask()]);
    expect(results.map(({ reason }) => reason.code)).toEqual([code, code, code]);
    expect(server.requests).toHaveLength(1);
    expect(await ask()).toEqual(NOTE);
  });

  it("never repeats the key", async () => {
    const { ask } = await setUp(() => replies.error(400, "INVALID_ARGUMENT", `Bad ${API_KEY}!`));
    await expect(ask()).rejects.toThrow("Bad [REDACTED]!");
  });
});

it("lists the models that generate, past an empty page", async () => {
  const models = await gemini((await startGemini()).options).listModels();
  expect(models.map(({ name }) => name)).toEqual([
    "models/gemini-3.8-flash",
    "models/gemini-pro-latest",
  ]);
});

describe("a batch job", () => {
  const inBatch = (answer?) => setUp(answer, { batch: { pollMs: 10, timeoutMs: 60_000 } });
  const isCreation = (route) => route.endsWith(":batchGenerateContent");

  it.each([true, false])(
    "runs once when its creation fails, whether or not that went through: %s",
    async (wentThrough) => {
      const { server, ask } = await inBatch();
      server.intercept = (_route, handle) => {
        server.intercept = undefined;
        if (wentThrough) handle();
        return replies.dropConnection();
      };
      expect([await ask(), server.requests.length]).toEqual([NOTE, 1]);
    },
  );

  it("is not sent again while it is unknown whether Gemini took it", async () => {
    const { server, ask } = await inBatch();
    server.intercept = replies.overloaded;
    await expect(ask()).rejects.toThrow("not sent again");
    expect(server.routes.filter(isCreation)).toHaveLength(1);
  });

  it("outlasts failed polls", async () => {
    const { server, ask } = await inBatch();
    const faults = [replies.overloaded(), { status: 200, body: "<html>Sign in</html>" }];
    server.intercept = (route) => (isCreation(route) ? undefined : faults.shift());
    expect([await ask(), faults, server.requests.length]).toEqual([NOTE, [], 1]);
  });

  it("is not taken for a missing model when it is gone", async () => {
    const { server, ask } = await inBatch();
    server.intercept = (route) =>
      isCreation(route) ? undefined : replies.error(404, "NOT_FOUND", "No.");
    await expect(ask()).rejects.toThrow("no longer has the batch job");
  });

  it("is sent anew once a remembered job turns out to be gone", async () => {
    const batch = { pollMs: 10, timeoutMs: 60_000, jobs: new Map() };
    const { server, ask } = await setUp(undefined, { batch });
    server.intercept = (route) =>
      isCreation(route) ? undefined : replies.error(404, "NOT_FOUND", "No.");
    await expect(ask()).rejects.toThrow("no longer has the batch job");
    server.intercept = undefined;
    expect([await ask(), server.routes.filter(isCreation).length]).toEqual([NOTE, 2]);
  });

  it("fails with its request's own error, and is retried if that may pass", async () => {
    const rejected = await inBatch(() => replies.error(400, "INVALID_ARGUMENT", "Bad field."));
    await expect(rejected.ask()).rejects.toMatchObject({
      code: "rejected",
      message: expect.stringContaining("Bad field."),
    });
    expect(await (await inBatch(inTurn(replies.overloaded()))).ask()).toEqual(NOTE);
  });
});

describe("a stalled request", () => {
  it("ends at our deadline", async () => {
    const { server, ask } = await setUp(inTurn(replies.stall()), { timeoutMs: 3000 });
    await expect(ask()).rejects.toMatchObject({ code: "timeout" });
    await server.requests[0].closed;
  });

  it("is closed on cancelling, and those behind it are not sent", async () => {
    const { server, ask } = await setUp(replies.stall, { concurrency: 1 });
    const controller = new AbortController();
    const calls = Promise.allSettled([1, 2].map(() => ask({ signal: controller.signal })));
    await expect.poll(() => server.requests.length).toBe(1);
    controller.abort();
    expect((await calls).map(({ reason }) => reason.code)).toEqual(["cancelled", "cancelled"]);
    await server.requests[0].closed;
    expect(server.requests).toHaveLength(1);
  });

  it("is cancelled while it waits to retry", async () => {
    const { ask } = await setUp(() => replies.minuteQuota("110s"));
    const controller = new AbortController();
    await expect(
      ask({ signal: controller.signal, onRetry: () => controller.abort() }),
    ).rejects.toMatchObject({ code: "cancelled" });
  });
});

it.each([
  [{ apiKey: " " }, "needs an API key"],
  [{ apiKey: "two\nlines" }, "Copy it again"],
  [{ model: "../files" }, "not a model name"],
  [{ baseUrl: "localhost:8080" }, "base URL"],
  [{ concurrency: 0 }, "concurrency"],
])("refuses the options %o", (options, message) => {
  expect(() => gemini({ apiKey: API_KEY, ...options })).toThrow(message);
});
