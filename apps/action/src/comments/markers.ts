import * as z from "zod";

// Untrusted text stands only in the middle of a comment, so a marker counts only at either end.

export const SUMMARY_MARKER = "<!-- codelens:summary -->";

export const answerMarker = (commentId: number) => `<!-- codelens:answer ${commentId} -->`;

/** With the lists below, this leaves a third of a comment's 65,536 characters for people. */
export const MAX_CACHE_CHARS = 28_000;

const latest = <T extends z.ZodType>(item: T, most: number) =>
  z
    .array(item)
    .default([])
    .transform((items) => [...new Set(items)].slice(-most));

const memorySchema = z.object({
  /** Fingerprints that got a comment. If it is gone, a person deleted it. */
  posted: latest(z.string(), 150),
  /** Those whose comment GitHub would not take. */
  refused: latest(z.string(), 50),
  /** Those dismissed by a command, or the first characters of them. */
  dismissed: latest(z.string(), 200),
  /** Our comments whose threads we resolved, which is no dismissal. */
  resolved: latest(z.number(), 150),
});

export type Memory = z.output<typeof memorySchema> & { cache: string };

const toBase64 = (value: unknown) => Buffer.from(JSON.stringify(value)).toString("base64");

function fromBase64<T>(text: string | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(Buffer.from(text ?? "", "base64").toString()));
  } catch {
    return undefined;
  }
}

export function memoryMarker({ cache, ...lists }: Memory): string {
  return `<!-- codelens:memory v1 ${toBase64(memorySchema.parse(lists))}:${cache} -->`;
}

/** A damaged marker, or one of an unknown version, is an empty memory. */
export function readMemory(summary = ""): Memory {
  const last = summary.slice(summary.lastIndexOf("<!--")).trimEnd();
  const [, lists, cache = ""] =
    /^<!-- codelens:memory v1 ([\w+/=]*):([\w+/=]*) -->$/.exec(last) ?? [];
  return { ...(fromBase64(lists, memorySchema) ?? memorySchema.parse({})), cache };
}

const tagSchema = z.object({
  fingerprint: z.string(),
  path: z.string(),
  /** Set for a model's finding, whose category may differ from one run to the next. */
  byModel: z.boolean(),
  code: z.object({ lines: z.int().min(1), hash: z.string() }),
});

/** What an inline comment says of its finding. */
export type Tag = z.infer<typeof tagSchema>;

export const tagMarker = (tag: Tag) => `<!-- codelens:finding v1 ${toBase64(tag)} -->`;

export function readTag(body: string): Tag | undefined {
  return fromBase64(/^<!-- codelens:finding v1 ([\w+/=]+) -->/.exec(body)?.[1], tagSchema);
}
