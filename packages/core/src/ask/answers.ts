import * as z from "zod";
import type { PipelineOptions } from "../pipeline/options.js";
import { hashOf } from "../report/hash.js";
import { type Bundle, SYSTEM_PROMPT } from "./bundles.js";
import type { Part } from "./parts.js";
import { claimSchema, type Reply, replySchema } from "./reply.js";

const answerSchema = z.object({
  /** Identifies the call that the answer came from. */
  call: z.string(),
  summary: z.string().optional(),
  testNeeded: z.string().optional(),
  claims: z.array(claimSchema),
  /** The other files that its claims cite, and the version of each. */
  reliesOn: z.array(z.tuple([z.string(), z.string()])),
});

const REPLY_FORM = z.toJSONSchema(replySchema);

/** The share of a reply that concerns one part. Caching these keeps files independent. */
export type Answer = z.infer<typeof answerSchema>;

export function splitReply(bundle: Bundle, reply: Reply): Map<Part, Answer> {
  const call = hashOf(bundle.map(({ version, index }) => [version, index]));
  const answers = new Map<Part, Answer>(
    bundle.map((part) => [part, { call, claims: [], reliesOn: [] }]),
  );
  const partNamed = (name: string) =>
    bundle.find(({ path }) => path === name) ??
    bundle.find(
      ({ path }) =>
        path ===
        name
          .trim()
          .replace(/^"|"$/g, "")
          .replace(/^[.ab]?\//, ""),
    );
  const answerOf = (part: Part | undefined) => part && answers.get(part);

  for (const { file, ...notes } of reply.changes ?? []) {
    const answer = answerOf(partNamed(file));
    if (answer) Object.assign(answer, notes);
  }
  for (const claim of reply.findings) {
    const part = partNamed(claim.file);
    // A claim about a file that was not in the request is kept, to be checked and counted.
    const answer = answerOf(part ?? bundle[0]);
    const evidence = (claim.evidence ?? []).flatMap((item) => {
      const cited = partNamed(item.file);
      if (cited) answer?.reliesOn.push([cited.path, cited.version]);
      return cited ? [{ ...item, file: cited.path }] : [];
    });
    answer?.claims.push({ ...claim, file: part?.path ?? claim.file, evidence });
  }
  return answers;
}

export interface AnswerStore {
  find(parts: Part[]): Promise<Map<Part, Answer>>;
  save(answers: Map<Part, Answer>): Promise<void>;
}

/** A cache that fails costs money and not the review, so its faults become a warning. */
export function answerStore(
  { cache, model, addendum }: PipelineOptions,
  warn: (message: string) => void,
): AnswerStore {
  const scope = hashOf(model?.name, model?.variant, SYSTEM_PROMPT, addendum, REPLY_FORM);
  const keyOf = (part: Part) => hashOf(scope, part.version, part.index, part.guidance);
  let warned = false;
  const onFault = (error: Error) => {
    if (!warned) warn(`Replies cannot be cached, so the next review pays again: ${error.message}`);
    warned = true;
  };
  return {
    async find(parts) {
      const versions = new Map(parts.map((part) => [part.path, part.version]));
      const stored = await Promise.all(parts.map((part) => cache?.get(keyOf(part)).catch(onFault)));
      const found = new Map<Part, Answer>();
      parts.forEach((part, position) => {
        const { data } = answerSchema.safeParse(stored[position]);
        if (data?.reliesOn.every(([path, version]) => versions.get(path) === version))
          found.set(part, data);
      });
      return found;
    },
    async save(answers) {
      await Promise.all(
        [...answers].map(([part, answer]) => cache?.set(keyOf(part), answer).catch(onFault)),
      );
    },
  };
}
