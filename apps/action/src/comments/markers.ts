import { deflateRawSync, inflateRawSync } from "node:zlib";
import { SEVERITIES } from "@codelens/core";
import * as z from "zod";
import { codeFingerprintSchema } from "../pull-request/code-fingerprints.js";

// Untrusted text appears only in the middle of a comment, so a marker counts only at either end.

export const SUMMARY_MARKER = "<!-- codelens:summary -->";

export const answerMarker = (commentId: number) => `<!-- codelens:answer ${commentId} -->`;

/** Together they leave a quarter of a comment's 65,536 characters for people. */
export const MAX_CACHE_CHARS = 36_000;
const MAX_LISTS_CHARS = 13_000;

const tagSchema = z.object({
  fingerprint: z.string(),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  byModel: z.boolean(),
  path: z.string(),
  code: codeFingerprintSchema,
});

/** What is stored of a finding, to match it in a later run. */
export type Tag = z.infer<typeof tagSchema>;

const stateSchema = z.object({
  /** Findings that got a comment. If it is gone, a person deleted it. */
  posted: z.array(tagSchema).default([]),
  /** Findings dismissed by a command, or by deleting their comment. */
  dismissed: z.array(tagSchema).default([]),
  /** Our comments whose threads we resolved ourselves, so they do not count as dismissed. */
  resolved: z.array(z.number()).default([]),
  /** The fingerprints whose comments GitHub would not take at one commit. */
  refused: z.object({ head: z.string(), fingerprints: z.array(z.string()) }).optional(),
});

export type StoredState = z.output<typeof stateSchema> & { cache: string };

const encode = (value: unknown) => deflateRawSync(JSON.stringify(value)).toString("base64");

function decode<T>(text: string | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    const bytes = inflateRawSync(Buffer.from(text ?? "", "base64"), { maxOutputLength: 2 ** 22 });
    return schema.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

/** To fit, it drops the oldest entries of each list. */
export function stateMarker({ cache, posted, dismissed, resolved, refused }: StoredState): string {
  for (let most = 1024; ; most >>= 1) {
    const latest = <T>(items: T[], share: number) =>
      items.slice(Math.max(0, items.length - Math.floor(most * share)));
    const lists = encode({
      posted: latest(posted, 0.5),
      dismissed: latest(dismissed, 1),
      resolved: latest(resolved, 4),
      refused,
    });
    if (lists.length <= MAX_LISTS_CHARS || most === 0)
      return `<!-- codelens:memory v1 ${lists}:${cache} -->`;
  }
}

/** A damaged marker, or one of an unknown version, gives an empty state. */
export function readState(summary = ""): StoredState {
  const last = summary.slice(summary.lastIndexOf("<!--")).trimEnd();
  const [, lists, cache = ""] =
    /^<!-- codelens:memory v1 ([\w+/=]*):([\w+/=]*) -->$/.exec(last) ?? [];
  return { ...(decode(lists, stateSchema) ?? stateSchema.parse({})), cache };
}

export const tagMarker = (tag: Tag) => `<!-- codelens:finding v1 ${encode(tag)} -->`;

export function readTag(body: string): Tag | undefined {
  return decode(/^<!-- codelens:finding v1 ([\w+/=]+) -->/.exec(body)?.[1], tagSchema);
}
