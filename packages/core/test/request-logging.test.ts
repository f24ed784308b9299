import { gemini } from "@codelens/core";
import { replies, startGemini } from "@codelens/testing";
import { expect, it } from "vitest";
import * as z from "zod";

const REQUEST = { system: "Answer.", context: "The diff.", prompt: "Why?" };

it.each([
  [{}, false],
  [{ batch: { pollMs: 10, timeoutMs: 60_000 } }, false],
  [{ contextCacheSeconds: 60 }, false],
  [{ vertex: {} }, undefined],
])("with %j, each request and repair has store: %s", async (options, store) => {
  const server = await startGemini((_, number) => replies.text(number === 1 ? "{" : "{}"));
  const model = gemini({ ...server.options, ...options });
  await model.generate({ ...REQUEST, schema: z.object({}) });
  await model.write({ ...REQUEST, tool: "contextCacheSeconds" in options ? undefined : "search" });
  expect(server.requests.map(({ body }) => body.store)).toEqual([store, store, store]);
  expect(server.caches.size).toBe("contextCacheSeconds" in options ? 1 : 0);
});
