import { percentile } from "../../statistics/bootstrap.js";
import type { Case } from "../cases/case.js";
import type { ReviewArm, ReviewEvaluationOptions } from "../run/options.js";
import type { Cost, Outcome } from "../run/review-case.js";
import { estimate, f1Difference, total } from "./estimates.js";
import { scoreFindings } from "./match.js";
import type { ArmResult, CaseResult, Counts } from "./results.js";

/** A defect that is known only in words takes a judge to match. */
const isPlaced = ({ defects }: Case) => defects.every(({ places }) => places);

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
      const isScored = outcome.status === "complete" && isPlaced(each);
      const score = isScored ? scoreFindings(outcome.findings, each.defects, tolerance) : undefined;
      return [{ id: each.id, ...outcome, score }];
    });
  const full = resultsOf("full");
  const defects = cases.filter(isPlaced).flatMap((each) => each.defects).length;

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
