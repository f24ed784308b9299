import { count, type Finding, listSome, type Reach, type Severity } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import { isPrivateFile, isProse, isSourceCode, isTest } from "@codelens/git/paths";
import { sensitiveArea } from "../input/file-risk.js";
import type { Gap } from "../reviewers/result.js";
import { type FileReport, missedFiles, type Risk, wasReviewed } from "./report.js";
import { countBySeverity } from "./wording.js";

/** The lowest score of each bucket. */
const BUCKETS: [Severity, number][] = [
  ["critical", 75],
  ["high", 50],
  ["medium", 25],
];

/** One finding lifts the score into the bucket of its severity. */
export const FINDING_POINTS = { critical: 75, high: 50, medium: 25, low: 5 };

type Factor = [points: number, reason: string];

/** A sum of stated points. It says where to look first; it is not a probability. */
export function changeRisk(
  files: FileReport[],
  findings: Pick<Finding, "severity">[],
  gaps: Gap[],
  reach?: Reach,
): Risk {
  const missed = missedFiles({ gaps });
  const authored = files.filter((file) => file.review !== "skipped" || missed.has(file.path));
  const factors: Factor[] = [
    findingsFactor(findings),
    sizeFactor(authored),
    reachFactor(reach),
    ...areaFactors(authored),
    testsFactor(authored),
    privateFilesFactor(files),
    [missed.size > 0 ? 15 : 0, `${count(missed.size, "file")} not reviewed`],
  ];
  const counted = factors.filter(([points]) => points > 0).sort(([a], [b]) => b - a);
  const total = counted.reduce((sum, [points]) => sum + points, 0);
  const score = Math.min(100, total);
  const reasons = counted.map(([points, reason]) => `${reason} (+${points})`);
  const bucket = bucketOf(score);
  const caveat = !files.some(wasReviewed)
    ? "Nothing was reviewed"
    : gaps.length > 0 && "The review is incomplete";
  if (bucket === "low" && caveat)
    return { score, bucket: "unknown", reasons: [caveat, ...reasons] };
  return {
    score,
    bucket,
    reasons: reasons.length > 0 ? reasons : ["No finding, and no change to code"],
  };
}

export function bucketOf(score: number): Severity {
  return BUCKETS.find(([, lowest]) => score >= lowest)?.[0] ?? "low";
}

/** `findings` has the most severe first. */
function findingsFactor(findings: Pick<Finding, "severity">[]): Factor {
  const [worst] = findings;
  const points = worst
    ? FINDING_POINTS[worst.severity] + Math.min(10, 2 * (findings.length - 1))
    : 0;
  return [points, `Findings: ${countBySeverity(findings)}`];
}

function sizeFactor(files: FileReport[]): Factor {
  const code = files.filter(({ path }) => !isProse(path));
  const lines = code.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  // About 2 points for 10 lines, 10 for 200 and 20 for 3,000.
  const points = Math.min(20, Math.ceil(2.6 * Math.log2(1 + lines / 15)));
  return [points, `${count(lines, "line")} of code changed in ${count(code.length, "file")}`];
}

function reachFactor({ files = 0, isLowerBound }: Partial<Reach> = {}): Factor {
  // 3 points for one file, 9 for seven and 15 for thirty.
  const points = Math.min(15, Math.round(3 * Math.log2(1 + files)));
  return [points, `Used in ${isLowerBound ? "at least " : ""}${count(files, "other file")}`];
}

function areaFactors(files: FileReport[]): Factor[] {
  const paths = files.map(({ path }) => path);
  return [...groupBy(paths, sensitiveArea)].flatMap(([area, names]): Factor[] =>
    area ? [[area.points, `Touches ${area.name}: ${listSome(names)}`]] : [],
  );
}

function privateFilesFactor(files: FileReport[]): Factor {
  const names = files
    .filter(({ path, additions }) => additions > 0 && isPrivateFile(path) && !isTest(path))
    .map(({ path }) => path)
    .filter((path) => !/example|sample|template/i.test(path));
  return [
    names.length > 0 ? 25 : 0,
    `Git does not ignore an environment or key file: ${listSome(names)}`,
  ];
}

function testsFactor(files: FileReport[]): Factor {
  const added = files.reduce(
    (sum, file) => sum + (isSourceCode(file.path) ? file.additions : 0),
    0,
  );
  const untested = added >= 20 && !files.some(({ path }) => isTest(path));
  return [untested ? 8 : 0, "Code was added and no test changed"];
}
