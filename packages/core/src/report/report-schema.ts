import { SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import type { Report } from "./report.js";

const line = z.int().min(1);
const texts = z.array(z.string());

const excerpt = z.object({ startLine: line, lines: texts }).optional();

const diff = z.looseObject({
  hunks: z.array(
    z.object({
      oldLine: z.int().min(0),
      newLine: z.int().min(0),
      lines: z.array(z.string().regex(/^[ +\\-]/)),
    }),
  ),
  omittedLines: line.optional(),
  shortenedLines: line.optional(),
});

const file = z.looseObject({
  path: z.string(),
  oldPath: z.string().optional(),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  additions: z.number().default(0),
  deletions: z.number().default(0),
  review: z.enum(["model", "static", "skipped", "failed"]),
  reason: z.string().optional(),
  summary: z.string().optional(),
  testNeeded: z.string().optional(),
  contentHash: z.string().optional(),
  shard: line.optional(),
  diff: diff.optional(),
});

const finding = z.looseObject({
  fingerprint: z.string(),
  rule: z.string(),
  source: z.enum(["static", "graph", "model", "analyzer"]),
  severity: z.enum(SEVERITIES),
  file: z.string(),
  line,
  endLine: line.optional(),
  inDiff: z.boolean(),
  title: z.string(),
  explanation: z.string(),
  recommendation: z.string(),
  evidence: z.array(
    z.object({
      file: z.string(),
      line,
      side: z.literal("old").optional(),
      note: z.string(),
      excerpt,
      contentHash: z.string().optional(),
    }),
  ),
  excerpt,
  removed: texts.optional(),
  fix: z
    .object({ line, endLine: line, original: z.string(), replacement: z.string() })
    .refine((fix) => fix.endLine >= fix.line, "the fix ends before it starts")
    .optional(),
  fixRejected: z.string().optional(),
  verdict: z.enum(["confirmed", "uncertain"]).optional(),
  cause: z
    .object({
      id: z.string(),
      title: z.string(),
      file: z.string(),
      line,
      side: z.enum(["old", "new"]),
    })
    .optional(),
});

const place = { file: z.string(), line };

const suppressed = z.looseObject({
  fingerprint: z.string(),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  ...place,
  title: z.string(),
  by: z.enum(["comment", "new-comment", "baseline", "dismissal"]),
  reason: z.string().optional(),
});

const reach = z.looseObject({
  files: z.number(),
  tests: z.number(),
  isLowerBound: z.literal(true).optional(),
  symbols: z.array(
    z.object({
      name: z.string(),
      ...place,
      users: z.array(z.object({ ...place, isTest: z.boolean() })),
    }),
  ),
});

/** Fields that only add detail have defaults, so other programs can write reports too. */
export const reportSchema: z.ZodType<Report> = z.looseObject({
  version: z.literal(1),
  complete: z.boolean(),
  summary: z.string(),
  risk: z.object({ score: z.number(), bucket: z.enum([...SEVERITIES, "unknown"]), reasons: texts }),
  change: z
    .looseObject({
      kind: z.enum(["branch", "staged", "unstaged", "commit", "patch"]),
      description: z.string(),
      base: z.string().optional(),
      head: z.string().optional(),
      repository: z.string().optional(),
      branch: z.string().optional(),
    })
    .default({ kind: "patch", description: "a change" }),
  overview: z
    .object({
      summary: z.string(),
      groups: z.array(z.object({ title: z.string(), files: texts })),
      notDone: z.array(z.object({ issue: z.string(), asked: z.string() })),
    })
    .optional(),
  files: z.array(file),
  findings: z.array(finding),
  dropped: z.array(z.object({ title: z.string(), reason: z.string() })),
  suppressed: z.array(suppressed).default([]),
  reach: reach.optional(),
  belowMinSeverity: z.number().default(0),
  minSeverity: z.enum(SEVERITIES).optional(),
  analyzers: texts.optional(),
  failOn: z.enum([...SEVERITIES, "none"]).default("none"),
  gaps: z
    .array(
      z.object({
        cause: z.enum(["model", "budget", "cancelled", "capture", "shard", "analyzer", "check"]),
        code: z.string().optional(),
        reason: z.string(),
        files: texts,
      }),
    )
    .default([]),
  unchecked: z.array(z.object({ check: z.string(), files: texts, reason: z.string() })).default([]),
  shard: z
    .object({
      index: line,
      count: line.max(256),
      id: z.string(),
      hidden: z.array(z.enum(SEVERITIES)),
    })
    .optional(),
  warnings: texts.default([]),
  usage: z.looseObject({
    model: z.string().nullable(),
    isAgent: z.literal(true).optional(),
    calls: z.number(),
    cachedCalls: z.number(),
    cachedInputTokens: z.number().optional(),
    inputTokens: z.number(),
    outputTokens: z.number(),
  }),
});
