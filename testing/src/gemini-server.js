import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { replies } from "./gemini-replies.js";
import { findFault } from "./gemini-rules.js";
import { listen } from "./listen.js";

export const API_KEY = "loopback-key-0123456789";
const ACCESS_TOKEN = "loopback-access";

const ROUTE =
  /^\/(?:v1beta|v1beta1(?:\/projects\/[\w-]+\/locations\/[\w-]+)?\/publishers\/google)\/models\/([\w.-]+):generateContent$/;

/**
 * A loopback server that speaks the Gemini and Vertex AI protocol and refuses what they refuse.
 * `answer(request, number)` scripts the replies to valid requests; it says nothing of review quality.
 */
export async function startGemini(answer = () => replies.findings()) {
  const gemini = { answer, requests: [], inFlight: 0, mostInFlight: 0 };
  const server = createServer(async (incoming, outgoing) => {
    const raw = await readText(incoming).catch(() => "{}");
    // Where a Google Cloud credential is exchanged for an access token.
    if (incoming.url === "/token") {
      return send(outgoing, {
        status: 200,
        body: { access_token: ACCESS_TOKEN, expires_in: 3600 },
      });
    }
    const body = JSON.parse(raw);
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      raw,
      body,
      prompt: body.contents?.[0]?.parts?.[0]?.text ?? "",
      time: Date.now(),
      closed: new Promise((resolve) => outgoing.once("close", resolve)),
    };
    const number = gemini.requests.push(request);
    gemini.mostInFlight = Math.max(gemini.mostInFlight, ++gemini.inFlight);
    const reply = refusal(request) ?? (await gemini.answer(request, number));
    gemini.inFlight--;
    return reply.drop ? outgoing.destroy() : send(outgoing, reply);
  });
  gemini.url = await listen(server);
  gemini.options = { apiKey: API_KEY, baseUrl: gemini.url };
  gemini.env = { GEMINI_API_KEY: API_KEY, GOOGLE_GEMINI_BASE_URL: gemini.url };
  gemini.sent = () => gemini.requests.map((request) => request.raw).join("\n");
  return gemini;
}

function refusal({ url, headers, body }) {
  if (url.includes("/projects/")) {
    if (headers.authorization !== `Bearer ${ACCESS_TOKEN}`)
      return replies.error(401, "UNAUTHENTICATED", "No token.");
  } else if (headers["x-goog-api-key"] !== API_KEY) {
    return replies.badKey();
  }
  if (!/^gemini-[34]/.test(ROUTE.exec(url)?.[1] ?? ""))
    return replies.error(404, "NOT_FOUND", `${url} is not found.`);
  const fault = findFault(body);
  return fault ? replies.error(400, "INVALID_ARGUMENT", fault) : undefined;
}

function send(outgoing, { status, headers, body }) {
  const isText = typeof body === "string";
  outgoing.writeHead(status, {
    "content-type": isText ? "text/html" : "application/json",
    ...headers,
  });
  outgoing.end(isText ? body : JSON.stringify(body));
}
