import { DEPTHS, SEVERITIES } from "@codelens/core";
import { parseShard } from "@codelens/core/report";
import { InputError } from "@codelens/git";
import type { Environment } from "@codelens/tools";

/** One review with more than about 70 comments has been seen to fail. */
const MAX_COMMENTS = 50;

export type Inputs = ReturnType<typeof readInputs>;

export function readInputs(env: Environment) {
  const text = (name: string) => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const refuse = (name: string, expected: string) =>
    new InputError("usage", `The input ${name} must be ${expected}.`);
  function choice<const T extends string>(name: string, values: readonly T[]): T | undefined {
    const value = text(name)?.toLowerCase() as T | undefined;
    if (value === undefined || values.includes(value)) return value;
    throw refuse(name, `one of ${values.join(", ")}`);
  }
  function number(name: string, least: number, most: number): number | undefined {
    const value = Number(text(name)?.replace(/[_,]/g, ""));
    if (text(name) === undefined) return undefined;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw refuse(name, `a whole number from ${least} to ${most}`);
  }

  const [token, shard, merge] = ["github-token", "shard", "merge"].map(text);
  if (!token) throw refuse("github-token", "set");
  if (shard && merge) throw refuse("merge", "left out where shard is set; merge in a later job");
  const analyzerReports = (text("analyzer-reports") ?? "")
    .split("\n")
    .map((path) => path.trim())
    .filter(Boolean);
  const lenses = choice("lenses", ["true", "false"]) === "true";
  if (merge && (lenses || analyzerReports.length > 0))
    throw refuse(
      lenses ? "lenses" : "analyzer-reports",
      "given to each shard, and not to the job that merges",
    );
  const context = choice("context", ["true", "false"]);
  return {
    token,
    apiKey: text("gemini-api-key"),
    server: {
      url: text("model-url"),
      key: text("model-key"),
      context: number("model-context", 4096, 1e9),
    },
    settings: {
      model: text("model"),
      failOn: choice("fail-on", [...SEVERITIES, "none"]) ?? "none",
      minSeverity: choice("min-severity", SEVERITIES),
      depth: choice("depth", DEPTHS),
      context: context === undefined ? undefined : context === "true",
      maxTokens: number("max-tokens", 1, 1e9),
    },
    analyzerReports,
    lenses,
    failOnIncomplete: choice("fail-on-incomplete", ["true", "false"]) !== "false",
    maxComments: number("max-comments", 0, MAX_COMMENTS) ?? 20,
    reviewDrafts: choice("review-drafts", ["true", "false"]) === "true",
    skipLabel: text("skip-label") ?? "codelens:skip",
    commentAuthor: text("comment-author"),
    shard: shard ? parseShard(shard) : undefined,
    merge,
  };
}
