import type { Finding, Report } from "@codelens/core";
import { countBySeverity } from "@codelens/core/report";
import { clip, count } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import { holdPage, mostThatFit, newCursor } from "../../calls/pages.js";
import type { Call } from "../../calls/tool.js";
import { inPieces, type NumberedProblem, numberProblems, shortened } from "./report-view.js";

/** Every problem gets this many places before any gets more, so that one cause cannot crowd out the rest. */
const FIRST_PLACES = 3;
const FIRST_FILES = 25;
/** These are listed even where findings fill the page. */
const FEW_FILES = 5;
/** Of the suppressed findings, and of the dropped ones, which an agent may mend. */
const FIRST_LEFT_OUT = 30;
/** Of each other list, and of the files of each entry in one. */
const FIRST_ITEMS = 10;
const PATHS_PER_PIECE = 50;
/** Of the changed symbols, and of the users of each. */
const REACH_SAMPLE = 3;

/** The tool that takes the cursor. `review_submit` would need all its answers again. */
export const PAGING_TOOL = "review_changes";

/** As much of a report as one reply holds. */
export interface ReportPage {
  /** The lists hold only this page's items. */
  report: Report;
  problems: NumberedProblem[];
  /** Of the review, and not of this page. */
  outcome?: "partial" | "failed";
  /** False for a whole report, of which nothing is shortened. */
  isPaged: boolean;
  /** What the pages after this one hold, and how to get the next. */
  rest?: { next: string; cursor: string; omitted: Record<string, number> };
}

/** The lists of a report, and what an item of each is called. */
const NOUNS = {
  findings: "finding",
  gaps: "not-reviewed list",
  warnings: "warning",
  unchecked: "not-checked list",
  suppressed: "suppressed finding",
  dropped: "dropped finding",
  groups: "overview group",
  files: "file",
};

interface Entry {
  list: keyof typeof NOUNS;
  item: unknown;
  /** Its place in its list. */
  index: number;
}

export function firstPage(report: Report, call: Call, isSaved: boolean): ReportPage {
  const problems = numberProblems(report.findings);
  if (!call.session.runtime.maxReplyChars)
    return { report, problems, outcome: outcomeOf(report), isPaged: false };
  const [first, later] = toEntries(report, problems);

  function pageOf(entries: Entry[], most: number, number: number, call: Call): ReportPage {
    const cursor = newCursor();
    const upTo = (amount: number) =>
      assemble(report, problems, entries.slice(0, amount), entries.slice(amount), {
        number,
        cursor,
        isSaved,
      });
    const amount = mostThatFit(most, (each) => call.fits(upTo(each)));
    if (amount < entries.length) {
      const left = entries.length - amount;
      holdPage(call, PAGING_TOOL, cursor, (next) =>
        pageOf(entries.slice(amount), left, number + 1, next),
      );
    }
    return upTo(amount);
  }
  return pageOf([...first, ...later], first.length, 1, call);
}

function outcomeOf({ complete, gaps, files }: Report): ReportPage["outcome"] {
  if (complete) return undefined;
  const allFailed =
    gaps.some(({ code }) => code) && !files.some(({ review }) => review === "model");
  return allFailed ? "failed" : "partial";
}

/** All that a report lists, the most important first: what the first page may hold, and the rest. */
function toEntries(report: Report, problems: NumberedProblem[]): [Entry[], Entry[]] {
  const entriesOf = (list: Entry["list"], items: readonly unknown[]) =>
    items.map((item, index) => ({ list, item, index }));
  const split = (entries: Entry[], at = FIRST_ITEMS) =>
    [entries.slice(0, at), entries.slice(at)] as const;
  const withFiles = (list: Entry["list"], items: readonly { files: string[] }[]) => {
    const heads = items.map(({ files, ...item }) => ({
      ...item,
      files: files.slice(0, FIRST_ITEMS),
      ...(files.length > FIRST_ITEMS && { moreFiles: files.length - FIRST_ITEMS }),
    }));
    const tails = items.flatMap((item) =>
      inPieces(item.files.slice(FIRST_ITEMS), PATHS_PER_PIECE).map((files) => ({ ...item, files })),
    );
    return split(entriesOf(list, [...heads, ...tails]), Math.min(FIRST_ITEMS, heads.length));
  };

  const places = problems.map(({ findings }) => entriesOf("findings", findings));
  const findings = [
    ...places.flatMap((each) => each.slice(0, FIRST_PLACES)),
    ...places.flatMap((each) => each.slice(FIRST_PLACES)),
  ];
  const faulty = new Set(report.findings.map(({ file }) => file));
  const rank = ({ item }: Entry) => {
    const { path, review, testNeeded } = item as Report["files"][number];
    return [faulty.has(path), review === "failed", Boolean(testNeeded), true].indexOf(true);
  };
  const files = entriesOf("files", report.files).sort((a, b) => rank(a) - rank(b));
  const warnings = report.warnings.map((warning) => clip(warning, 1000));
  const lists: (readonly [Entry[], Entry[]])[] = [
    withFiles("gaps", report.gaps),
    split(entriesOf("warnings", warnings)),
    withFiles("unchecked", report.unchecked),
    [files.slice(0, FEW_FILES), []],
    [findings, []],
    split(entriesOf("suppressed", report.suppressed), FIRST_LEFT_OUT),
    split(entriesOf("dropped", report.dropped), FIRST_LEFT_OUT),
    withFiles("groups", report.overview?.groups ?? []),
    split(files.slice(FEW_FILES), FIRST_FILES - FEW_FILES),
  ];
  return [lists.flatMap(([first]) => first), lists.flatMap(([, later]) => later)];
}

function assemble(
  whole: Report,
  allProblems: NumberedProblem[],
  shown: Entry[],
  left: Entry[],
  { number, cursor, isSaved }: { number: number; cursor: string; isSaved: boolean },
): ReportPage {
  const itemsOf = <T>(list: Entry["list"], entries = shown) =>
    entries
      .filter((entry) => entry.list === list)
      .sort((a, b) => a.index - b.index)
      .map(({ item }) => item as T);
  const here = new Map(
    itemsOf<Finding>("findings").map((each) => [each, shortened(each, isSaved)]),
  );
  const problems = allProblems.flatMap((problem) => {
    const [first, ...others] = problem.findings.flatMap((each) => here.get(each) ?? []);
    return first
      ? [{ ...problem, findings: [first, ...others] as NumberedProblem["findings"] }]
      : [];
  });
  const total = whole.findings.length;
  const lacksFindings = here.size < total;
  const { overview, reach } = whole;
  const summary = [
    whole.summary,
    number > 1 &&
      `This is page ${number}${left.length > 0 ? "" : ", the last"}, about the code as it was when it was reviewed.`,
    lacksFindings &&
      `${number > 1 ? "It" : "This reply is cut: it"} has ${here.size} of the ${count(total, "finding")}.`,
  ];
  const report: Report = {
    ...whole,
    // A program that knows nothing of pages must not take some of the findings for all.
    complete: whole.complete && !lacksFindings,
    summary: summary.filter(Boolean).join(" "),
    findings: whole.findings.flatMap((each) => here.get(each) ?? []),
    gaps: itemsOf("gaps"),
    warnings: itemsOf("warnings"),
    unchecked: itemsOf("unchecked"),
    suppressed: itemsOf("suppressed"),
    dropped: itemsOf("dropped"),
    files: itemsOf("files"),
    overview: overview && { ...overview, groups: itemsOf("groups") },
    reach: reach && {
      ...reach,
      symbols: reach.symbols
        .slice(0, number === 1 ? REACH_SAMPLE : 0)
        .map((symbol) => ({ ...symbol, users: symbol.users.slice(0, REACH_SAMPLE) })),
    },
  };
  const page = { report, problems, outcome: outcomeOf(whole), isPaged: true };
  return left.length > 0 ? { ...page, rest: describeRest(left, cursor) } : page;
}

function describeRest(left: Entry[], cursor: string): ReportPage["rest"] {
  const lists = [...groupBy(left, ({ list }) => list)];
  const amounts = lists.map(([list, entries]) => {
    const amount = count(entries.length, `more ${NOUNS[list]}`);
    if (list !== "findings") return amount;
    return `${amount} (${countBySeverity(entries.map(({ item }) => item as Finding))})`;
  });
  const call = `call ${PAGING_TOOL} with only cursor "${cursor}"`;
  const next = lists.some(([list]) => list === "findings")
    ? `Not in this reply: ${amounts.join(", ")}. For the next page, ${call}. It costs nothing.`
    : `Not in this reply: ${amounts.join(", ")}, and no further finding. If you need those, ${call}.`;
  const omitted = Object.fromEntries(lists.map(([list, entries]) => [list, entries.length]));
  return { next, cursor, omitted };
}
