import * as z from "zod";
import type { ReplyCache } from "../../../cache/reply-cache.js";
import { hashOf } from "../../../input/hash.js";
import type { Prepared } from "../../../input/read-input.js";
import type { PipelineOptions } from "../../../options.js";
import { DEFAULT_MAX_TOKENS } from "../../../settings/settings.js";
import { type Answer, answerSchema } from "../accept/split-reply.js";
import { type LookUpResult, lookUp } from "../context/look-ups.js";
import { SYSTEM_PROMPT } from "./bundles.js";
import type { Part } from "./chunks.js";
import { type LookUp, replySchema } from "./reply.js";
import { CONTEXT_INSTRUCTIONS } from "./requests.js";

const REPLY_FORM = z.toJSONSchema(replySchema);

export interface AnswerStore {
  /** The answers whose every input is as it was. */
  find(parts: Part[]): Promise<Map<Part, Answer>>;
  save(answers: Map<Part, Answer>): Promise<void>;
  /** The cache itself, for other replies. It never rejects. */
  cache: ReplyCache;
}

/** Stays the same when the lines only move. */
export const versionOfResult = ({ text }: LookUpResult) =>
  hashOf(text.replace(/^\d+/gm, "")).slice(0, 16);

/** A cache that fails costs money and not the review, so its faults become a warning. */
export function answerStore(prepared: Prepared, options: PipelineOptions): AnswerStore {
  const { model, addendum, settings = {} } = options;
  const { depth = "standard", context = true, maxTokens = DEFAULT_MAX_TOKENS } = settings;
  const instructions = [SYSTEM_PROMPT, context && CONTEXT_INSTRUCTIONS, addendum, REPLY_FORM];
  const scope = hashOf(model?.name, model?.variant, instructions, depth);
  // Related code counts whether or not there was room for it, which depends on the other files.
  const keyOf = ({ version, heading, lines, reported, guidance, snippets }: Part) =>
    hashOf(
      scope,
      version,
      [heading, lines[0]?.newLine, lines.length],
      reported,
      guidance,
      snippets.map((snippet) => snippet.version),
    );
  let warned = false;
  const onFault = (error: Error) => {
    if (!warned)
      prepared.warnings.push(
        `Replies cannot be cached, so the next review pays again: ${error.message}`,
      );
    warned = true;
  };
  const cache: ReplyCache = {
    get: async (key) => options.cache?.get(key).catch(onFault),
    set: async (key, value) => options.cache?.set(key, value).catch(onFault),
  };

  const results = new Map<string, Promise<string>>();
  const versionNow = (request: LookUp) => {
    const key = JSON.stringify(request);
    if (!results.has(key)) results.set(key, lookUp(prepared, request).then(versionOfResult));
    return results.get(key);
  };
  async function stillHolds(answer: Answer, changed: Map<string, string>) {
    const { reliesOn, lookUps = [], cappedAt = Infinity } = answer;
    if (maxTokens > cappedAt) return false;
    await prepared.files.open(reliesOn.map(([path]) => path));
    const isSame = ([path, version]: [string, string]) =>
      version === changed.get(path) || version === prepared.files.sendable(path)?.contentHash;
    for (const [request, version] of lookUps)
      if ((await versionNow(request)) !== version) return false;
    return reliesOn.every(isSame);
  }

  return {
    cache,
    async find(parts) {
      const changed = new Map(parts.map((part) => [part.path, part.version]));
      const stored = await Promise.all(parts.map((part) => cache.get(keyOf(part))));
      const found = new Map<Part, Answer>();
      for (const [position, part] of parts.entries()) {
        const { data } = answerSchema.safeParse(stored[position]);
        if (data && (await stillHolds(data, changed))) found.set(part, data);
      }
      return found;
    },
    async save(answers) {
      await Promise.all(
        [...answers].map(([part, answer]) =>
          cache.set(keyOf(part), withoutSecrets(answer, prepared)),
        ),
      );
    },
  };
}

const WORDS =
  /^(title|reason|explanation|recommendation|note|summary|testNeeded|replacement|target)$/;

/** A model may say a secret that it was never shown. A quote or a real path must still match. */
function withoutSecrets(answer: Answer, { sources, files }: Prepared): unknown {
  return JSON.parse(JSON.stringify(answer), (key, value: unknown) => {
    if (typeof value !== "string") return value;
    if (key === "quote") return sources.maskKnown(value);
    const isWords = WORDS.test(key) || (key === "file" && !files.sendable(value));
    return isWords ? sources.redact(value) : value;
  });
}
