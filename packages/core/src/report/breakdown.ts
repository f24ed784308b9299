import { ALSO_HERE, clip, count, type Evidence, type Finding, listSome } from "@codelens/findings";
import { groupBy, uniqueBy } from "@codelens/findings/lists";
import { codeAt, describeReason, extentOf, type Problem, placesOf, reasonsOf } from "./problems.js";

/** A problem with many places, in a size that does not grow with them. Each text view prints it in its own way. */
export interface Breakdown {
  extent: string;
  reasons: { why: string; places: Place[] }[];
  evidence: Evidence[];
  /** Says what the lists leave out, if anything. */
  omitted?: string;
  advice: string[];
  /** Those that come with an edit. */
  fixable: Finding[];
}

export interface Place {
  /** `path:line`, or with no code, all of a file's lines. */
  label: string;
  code?: string;
}

const MAX_REASONS = 3;
const MAX_WITH_CODE = 10;
const MAX_FILES = 30;
const MAX_LINES_OF_FILE = 12;
const MAX_EVIDENCE = 10;
const MAX_CODE_CHARS = 80;

export function breakDown({ findings, cause }: Problem): Breakdown {
  const groups = reasonsOf(findings).map((each): [string, Finding[]] => [
    describeReason(each),
    each.findings,
  ]);
  const rest = groups.splice(MAX_REASONS).flatMap(([, group]) => group);
  if (rest.length > 0) groups.push(["It also breaks these.", rest]);
  const withCode = Math.ceil(MAX_WITH_CODE / groups.length);
  const lists = groups.map(([why, group]) => ({ why, ...listPlaces(group, withCode) }));
  // A finding's first evidence is the edited definition, to which the heading leads already.
  const evidence = uniqueBy(
    findings
      .flatMap(({ evidence }) => evidence.slice(Number(evidence[0]?.file === cause?.file)))
      .filter(({ note }) => note !== ALSO_HERE),
    ({ file, line }) => `${file}:${line}`,
  );
  const omitted = lists.reduce(
    (sum, each) => sum + each.omitted,
    evidence.slice(MAX_EVIDENCE).length,
  );
  return {
    extent: extentOf(findings),
    reasons: lists.map(({ why, places }) => ({ why, places })),
    evidence: evidence.slice(0, MAX_EVIDENCE),
    ...(omitted > 0 && { omitted: `The JSON report has ${count(omitted, "more place")}.` }),
    advice: [...new Set(findings.map((each) => each.recommendation))].slice(0, MAX_REASONS),
    fixable: findings.filter(({ fix }) => fix),
  };
}

function listPlaces(findings: Finding[], withCode: number): { places: Place[]; omitted: number } {
  const first = findings.slice(0, withCode).map((finding) => {
    const code = codeAt(finding);
    return { label: `${finding.file}:${finding.line}`, code: code && clip(code, MAX_CODE_CHARS) };
  });
  const byFile = [...groupBy(placesOf(findings).slice(first.length), ({ file }) => file)];
  const others = byFile.slice(0, MAX_FILES).map(([file, group]) => {
    const lines = group
      .map(({ line }) => line)
      .sort((a, b) => a - b)
      .map(String);
    return { label: `${file}:${listSome(lines, MAX_LINES_OF_FILE)}` };
  });
  const omitted = byFile.slice(MAX_FILES).flatMap(([, group]) => group).length;
  return { places: [...first, ...others], omitted };
}
