import type { CreateCachedContentParameters, GoogleGenAI } from "@google/genai";
import { hashOf } from "../../input/hash.js";

/** An entry is not used this close to its end. */
const MARGIN = 0.9;
const MAX_ENTRIES = 100;

/** Remembers what Gemini holds in its context cache, and what it declined to hold. */
export function contextCache({ caches }: GoogleGenAI) {
  const entries = new Map<string, { name: Promise<string | undefined>; until: number }>();

  /** Gives no name where the model has no explicit caching, or the context is too short for it. */
  return async function hold({ model, config = {} }: CreateCachedContentParameters) {
    const key = hashOf(
      model,
      config.systemInstruction,
      config.contents,
      config.tools,
      config.toolConfig,
    );
    let entry = entries.get(key);
    if (!entry || entry.until < Date.now()) {
      const name = caches.create({ model, config }).then(
        (created) => created.name,
        () => void (config.abortSignal?.aborted && entries.delete(key)),
      );
      entry = { name, until: Date.now() + Number.parseFloat(config.ttl ?? "0") * 1000 * MARGIN };
      entries.set(key, entry);
      if (entries.size > MAX_ENTRIES) entries.delete(entries.keys().next().value ?? "");
    }
    return { name: await entry.name, forget: () => entries.delete(key) };
  };
}
