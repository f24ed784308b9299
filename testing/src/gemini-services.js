import { replies } from "./gemini-replies.js";

const ok = (body) => ({ status: 200, body });

/** Only a `generateContent` request has this field, alone or inside a job. */
const unknownStore = () => replies.error(400, "INVALID_ARGUMENT", 'Unknown name "store"');

const RPC_CODES = { 400: 3, 404: 5, 429: 8, 503: 14 };

const failedInJob = ({ error } = {}) => ({
  error: { code: RPC_CODES[error?.code] ?? 13, message: error?.message, details: error?.details },
});

const listed = (name, method = "generateContent") => ({
  name: `models/${name}`,
  displayName: name.toUpperCase(),
  supportedGenerationMethods: [method],
});

/** The Gemini API's model list, context cache and batch jobs. */
export function services(gemini, generate) {
  const jobs = new Map();

  function createCache(body) {
    if ("store" in body) return unknownStore();
    if (body.model.includes("gemini-4"))
      return replies.error(400, "INVALID_ARGUMENT", "Not supported.");
    if (!/^\d+s$/.test(body.ttl)) return replies.error(400, "INVALID_ARGUMENT", "Bad ttl.");
    const name = `cachedContents/${gemini.routes.length}`;
    gemini.caches.set(name, body);
    return ok({ name });
  }

  function createJob(model, body, incoming) {
    const { batch } = body;
    if ("store" in body || "store" in batch) return unknownStore();
    const { displayName } = batch;
    if (!displayName) return replies.error(400, "INVALID_ARGUMENT", "displayName is required.");
    const name = `batches/${jobs.size + 1}`;
    const job = { name, metadata: { displayName, state: "BATCH_STATE_PENDING" } };
    jobs.set(name, job);
    generate(model, batch.inputConfig.requests.requests[0].request, incoming).then(
      ({ status, body }) => {
        const inlinedResponses = [status === 200 ? { response: body } : failedInJob(body)];
        job.metadata = {
          displayName,
          state: "BATCH_STATE_SUCCEEDED",
          output: { inlinedResponses: { inlinedResponses } },
        };
      },
    );
    return ok({ ...job });
  }

  return (incoming, body) => {
    const [path, query = ""] = incoming.url.replace("/v1beta/", "").split("?");
    const route = `${incoming.method} ${path}`;
    if (route === "GET models") {
      // Google's lists may have an empty page that is not the last.
      if (query.includes("pageToken=empty")) return ok({ nextPageToken: "next" });
      return query.includes("pageToken=next")
        ? ok({ models: [listed("gemini-pro-latest"), listed("embedder", "embedContent")] })
        : ok({ models: [listed("gemini-3.8-flash")], nextPageToken: "empty" });
    }
    if (route === "POST cachedContents") return createCache(body);
    const model = /^POST models\/(.+):batchGenerateContent$/.exec(route)?.[1];
    if (model) return createJob(model, body, incoming);
    if (route === "GET batches") return ok(jobs.size > 0 ? { operations: [...jobs.values()] } : {});
    if (incoming.method === "GET" && jobs.has(path)) return ok(jobs.get(path));
    if (/^POST batches\/\d+:cancel$/.test(route)) return ok({});
    return replies.error(404, "NOT_FOUND", `${route} is not found.`);
  };
}
