import type { Finding } from "@codelens/core";
import { bootstrap, type Interval, percentile } from "../../statistics/sampling.js";
import type { Case, Defect, Place } from "../cases/case.js";
import type { ReviewArm, ReviewEvaluationOptions } from "../run/options.js";
import type { Cost, Outcome } from "../run/review-case.js";
import type { ArmResult, CaseResult, Counts, Estimate } from "./results.js";

/** A defect with only a description cannot be matched by position, and needs an LLM judge. */
const hasPlaces = ({ defects }: Case) => defects.every(({ places }) => places);

/** Each arm's outcomes are in the order of `cases`. */
export function scoreArms(
  cases: Case[],
  outcomes: Map<ReviewArm, Outcome[]>,
  { tolerance, seed }: Pick<ReviewEvaluationOptions, "tolerance" | "seed">,
): ArmResult[] {
  const resultsOf = (arm: ReviewArm) =>
    cases.flatMap((each, index): CaseResult[] => {
      const outcome = outcomes.get(arm)?.[index];
      if (!outcome) return [];
      const isScored = outcome.status === "complete" && hasPlaces(each);
      const score = isScored ? scoreFindings(outcome.findings, each.defects, tolerance) : undefined;
      return [{ id: each.id, ...outcome, score }];
    });
  const full = resultsOf("full");
  const defects = cases.filter(hasPlaces).flatMap((each) => each.defects).length;

  return Array.from(outcomes.keys(), (arm) => {
    const results = resultsOf(arm);
    const complete = results.filter(({ status }) => status === "complete");
    const scores = results.flatMap(({ score }) => score ?? []);
    const pairs = results.flatMap(({ score }, index): [Counts, Counts][] => {
      const other = full[index]?.score;
      return score && other && arm !== "full" ? [[score, other]] : [];
    });
    const counts = total(scores);
    return {
      arm,
      complete: complete.length,
      scored: scores.length,
      unverified: complete
        .flatMap(({ findings }) => findings)
        .filter(({ source, verdict }) => source === "model" && !verdict).length,
      ...counts,
      precision: estimate("precision", scores, seed),
      recall: estimate("recall", scores, seed),
      f1: estimate("f1", scores, seed),
      recallFloor: defects > 0 ? counts.truePositives / defects : null,
      f1VersusFull: f1Difference(pairs, seed),
      perCase: complete.length > 0 ? costPerCase(complete) : null,
      cases: results,
    };
  });
}

function costPerCase(reviews: Outcome[]) {
  const mean = (key: keyof Cost) =>
    reviews.reduce((sum, { usage }) => sum + (usage?.[key] ?? 0), 0) / reviews.length;
  return {
    calls: mean("calls"),
    inputTokens: mean("inputTokens"),
    outputTokens: mean("outputTokens"),
    medianElapsedMs: percentile(
      reviews.map(({ elapsedMs = 0 }) => elapsedMs),
      0.5,
    ),
  };
}

/** Informational rules, which claim no defect. Matched by position, they would hit most defects. */
const INFORMATIONAL_RULES = new Set(["untested-change", "api-change"]);

/** A finding cannot earn a match by covering a whole file. */
const MAX_SPAN = 10;

/** Finds a maximum bipartite matching of findings to defects, by augmenting paths. */
function scoreFindings(
  findings: Finding[],
  defects: Defect[],
  tolerance: number,
): NonNullable<CaseResult["score"]> {
  const claims = [...findings.entries()].filter(([, { rule }]) => !INFORMATIONAL_RULES.has(rule));
  const candidates = defects.map(({ places = [] }) =>
    claims
      .filter(([, finding]) => places.some((place) => isAt(finding, place, tolerance)))
      .map(([index]) => index),
  );
  const defectOf = new Map<number, number>();
  const pair = (defect: number, tried: Set<number>): boolean =>
    (candidates[defect] ?? []).some((finding) => {
      if (tried.has(finding)) return false;
      tried.add(finding);
      const matched = defectOf.get(finding);
      if (matched !== undefined && !pair(matched, tried)) return false;
      defectOf.set(finding, defect);
      return true;
    });
  for (const defect of defects.keys()) pair(defect, new Set());
  return {
    truePositives: defectOf.size,
    falsePositives: claims.length - defectOf.size,
    falseNegatives: defects.length - defectOf.size,
    matches: Array.from(defectOf, ([finding, defect]) => ({ defect, finding })),
  };
}

function isAt({ file, line, endLine = line }: Finding, place: Place, tolerance: number): boolean {
  const last = Math.min(endLine, line + MAX_SPAN - 1);
  return (
    file === place.file &&
    line <= (place.endLine ?? place.line) + tolerance &&
    last >= place.line - tolerance
  );
}

const Z = 1.96;

/** Each measure is a function of the share of hits among hits and `misses`. */
const MEASURES = {
  precision: { misses: (counts: Counts) => counts.falsePositives, from: (share: number) => share },
  recall: { misses: (counts: Counts) => counts.falseNegatives, from: (share: number) => share },
  f1: {
    misses: (counts: Counts) => counts.falsePositives + counts.falseNegatives,
    from: (share: number) => (2 * share) / (1 + share),
  },
};

type Measure = keyof typeof MEASURES;

function total(cases: Counts[]): Counts {
  const sum = (key: keyof Counts) => cases.reduce((sum, each) => sum + each[key], 0);
  return {
    truePositives: sum("truePositives"),
    falsePositives: sum("falsePositives"),
    falseNegatives: sum("falseNegatives"),
  };
}

function measureOver(measure: Measure, cases: Counts[]): number | undefined {
  const counts = total(cases);
  const trials = counts.truePositives + MEASURES[measure].misses(counts);
  return trials > 0 ? MEASURES[measure].from(counts.truePositives / trials) : undefined;
}

/**
 * The bootstrap allows for findings that cluster in a case, but takes 0 of 5 for a certain 0.
 * Wilson's interval does the opposite, so this spans both.
 */
function estimate(measure: Measure, cases: Counts[], seed: number): Estimate {
  const value = measureOver(measure, cases);
  if (value === undefined) return null;
  const { misses, from } = MEASURES[measure];
  const counts = total(cases);
  const counted = wilson(counts.truePositives, counts.truePositives + misses(counts));
  const resampled = bootstrap(cases, seed, (sample) => measureOver(measure, sample));
  const low = Math.min(from(counted.low), resampled.low);
  return { value, low, high: Math.max(from(counted.high), resampled.high) };
}

/** The first's F1 less the second's. A case is resampled with both of its scores. */
function f1Difference(pairs: [Counts, Counts][], seed: number): Estimate {
  function difference(sample: typeof pairs): number | undefined {
    const [one, other] = ([0, 1] as const).map((side) =>
      measureOver(
        "f1",
        sample.map((pair) => pair[side]),
      ),
    );
    return one === undefined || other === undefined ? undefined : one - other;
  }
  const value = difference(pairs);
  return value === undefined ? null : { value, ...bootstrap(pairs, seed, difference) };
}

function wilson(hits: number, trials: number): Interval {
  const centre = hits + Z ** 2 / 2;
  const margin = Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4);
  const scale = trials + Z ** 2;
  return {
    low: Math.max(0, (centre - margin) / scale),
    high: Math.min(1, (centre + margin) / scale),
  };
}
