import * as z from "zod";
import { anchor } from "../../../findings/anchor.js";
import { hashOf } from "../../../input/hash.js";
import type { RejectedEntry } from "../../../model/model.js";
import type { Bundle } from "../brief/bundles.js";
import type { Part } from "../brief/chunks.js";
import { claimSchema, lookUpSchema, type Reply } from "../brief/reply.js";
import { mendPath } from "./mend-path.js";

export const answerSchema = z.object({
  /** Identifies the call that the answer came from. */
  call: z.string(),
  summary: z.string().optional(),
  testNeeded: z.string().optional(),
  claims: z.array(claimSchema),
  /** The findings that did not fit the form, even after a repair. */
  malformed: z.array(z.object({ title: z.string(), reason: z.string() })).optional(),
  /** The files that it was shown and that its claims cite, and the version of each. */
  reliesOn: z.array(z.tuple([z.string(), z.string()])),
  /** What the model asked to see, and the version of what it saw. */
  lookUps: z.array(z.tuple([lookUpSchema, z.string()])).optional(),
  /** The token cap that cut its context or look-ups short. */
  cappedAt: z.number().optional(),
});

/** The share of a reply that concerns one part. Caching these keeps files independent. */
export type Answer = z.infer<typeof answerSchema>;

/** All that a model saw beside its bundle. */
export interface Seen {
  /** The version of each file that was shown as context. */
  files: Map<string, string>;
  lookUps: NonNullable<Answer["lookUps"]>;
  cappedAt?: number;
}

export function splitReply(
  bundle: Bundle,
  reply: Reply,
  seen: Seen,
  rejected: readonly RejectedEntry[],
): Map<Part, Answer> {
  const call = hashOf(bundle.map(({ version, index, pass }) => [version, index, pass]));
  const lookUps = seen.lookUps.length > 0 && { lookUps: seen.lookUps };
  const capped = seen.cappedAt !== undefined && { cappedAt: seen.cappedAt };
  const answers = new Map<Part, Answer>(
    bundle.map((part) => [part, { call, claims: [], reliesOn: [], ...lookUps, ...capped }]),
  );
  const versions = new Map([...seen.files, ...bundle.map((p) => [p.path, p.version] as const)]);
  const partAt = (file: string) => bundle.find(({ path }) => path === file);
  const names = new Map([
    ...bundle.flatMap(({ path, source: { file } }) =>
      file.oldPath ? [[file.oldPath, path] as const] : [],
    ),
    ...[...versions.keys()].map((path) => [path, path] as const),
  ]);
  const pathOf = ({
    file,
    quote = "",
    line = 0,
  }: {
    file: string;
    quote?: string;
    line?: number;
  }) =>
    mendPath(file, names, (path) => {
      const source = partAt(path)?.source;
      return source !== undefined && "line" in anchor(source, quote, line);
    });
  const answerOf = (part: Part | undefined) => part && answers.get(part);

  for (const { file, ...notes } of reply.changes ?? []) {
    const answer = answerOf(partAt(pathOf({ file })));
    if (answer) Object.assign(answer, notes);
  }
  for (const claim of reply.findings) {
    const file = pathOf(claim);
    const evidence = (claim.evidence ?? []).map((item) => ({ ...item, file: pathOf(item) }));
    const cited = [file, ...evidence.map((item) => item.file)];
    // A claim about another file goes with the change that it stems from, to be checked and counted.
    const part =
      cited.map(partAt).find(Boolean) ??
      bundle.find(({ snippets }) => snippets.some((snippet) => snippet.file === file));
    const answer = answerOf(part ?? bundle[0]);
    for (const path of new Set(cited)) {
      const version = path !== part?.path && versions.get(path);
      if (version) answer?.reliesOn.push([path, version]);
    }
    answer?.claims.push({ ...claim, file, evidence });
  }
  for (const { list, entry, problem } of rejected) {
    const { file, title } = Object(entry);
    const answer = answerOf(partAt(pathOf({ file: String(file) })) ?? bundle[0]);
    if (list !== "findings" || !answer) continue;
    answer.malformed ??= [];
    answer.malformed.push({
      title: typeof title === "string" && title ? title.slice(0, 120) : "A finding with no title",
      reason: `it is malformed (${problem})`,
    });
  }
  return answers;
}
