import { all, one } from "./elements.js";
import { matchFile, pathsOf } from "./matching.js";
import type { Query } from "./query.js";

/** The filters besides the search. */
export interface Kinds {
  hiddenSeverities: string[];
  /** Empty for all. */
  source: string;
  onlyProblems: boolean;
}

/** Hides what the filters rule out, and brings every count in line. Gives the files that are left. */
export function narrowPage(query: Query, kinds: Kinds): HTMLElement[] {
  const files = all(".file");
  const listed = new Set(files.flatMap(pathsOf));
  const entries = new Map(all("[data-for]").map((entry) => [entry.dataset.for, entry]));
  const problemOf = (comment: HTMLElement) =>
    document.getElementById(comment.dataset.problem ?? "") ?? comment;
  const hasSeverity = ({ dataset }: HTMLElement) =>
    !kinds.hiddenSeverities.includes(dataset.severity ?? "");
  const hasSource = ({ dataset }: HTMLElement) => !kinds.source || dataset.source === kinds.source;
  const isWanted = (problem: HTMLElement) => hasSeverity(problem) && hasSource(problem);

  const matching = new Set<HTMLElement>();
  for (const file of files) {
    const { matches, comments, sites } = matchFile(file, query, listed);
    const own = [...new Set([...comments].map(problemOf))];
    for (const problem of own) matching.add(problem);
    for (const comment of all(".finding, .effect", file)) {
      comment.hidden = !comments.has(comment) || !isWanted(problemOf(comment));
      narrowSites(comment, sites.get(comment), entries.get(comment.id));
    }
    const left = own.filter(isWanted);
    const needsProblem = kinds.onlyProblems || "unchanged" in file.dataset;
    file.hidden = left.length === 0 && (needsProblem || !matches);
    const entry = entries.get(file.id) as HTMLElement;
    entry.hidden = file.hidden;
    showTally(entry, left);
  }

  const problems = all(".finding");
  const shown = new Set([...matching].filter(isWanted));
  for (const problem of problems)
    entries.get(problem.id)?.toggleAttribute("hidden", !shown.has(problem));
  const told = new Set(problems.filter((problem) => !problem.hidden));
  for (const effect of all(".effect")) {
    const isStandIn = !effect.hidden && !told.has(problemOf(effect));
    if (effect.classList.toggle("stand-in", isStandIn)) told.add(problemOf(effect));
  }

  // A choice counts what it would show, so its own filter does not apply to it.
  const total = (field: string, value: string, isKept: typeof isWanted) =>
    String([...matching].filter((each) => each.dataset[field] === value && isKept(each)).length);
  for (const box of all<HTMLInputElement>('[name="severity"]'))
    box.nextElementSibling?.replaceChildren(total("severity", box.value, hasSource));
  for (const option of all<HTMLOptionElement>('[name="source"] > option'))
    option.text = option.text.replace(/\d+/, total("source", option.value, hasSeverity));

  const left = files.filter((file) => !file.hidden);
  for (const tally of all('[data-count="problems"]'))
    tally.textContent = share(shown.size, problems.length);
  for (const tally of all('[data-count="files"]'))
    tally.textContent = share(left.length, files.length);
  one("#shown").textContent =
    `Problems shown: ${shown.size} of ${problems.length}. Files shown: ${left.length} of ${files.length}.`;
  return left;
}

const share = (part: number, whole: number) => (part < whole ? `${part} of ${whole}` : `${whole}`);

/** With no `kept`, all of a problem's places show. */
function narrowSites(problem: HTMLElement, kept?: HTMLElement[], entry?: HTMLElement): void {
  const sites = all(".site", problem);
  for (const site of sites) site.hidden = kept !== undefined && !kept.includes(site);
  for (const tally of entry ? all('[data-count="places"]', entry) : []) {
    const total = Number(tally.dataset.total);
    tally.textContent = `${share(kept?.length ?? total, total)} places`;
  }
}

const SEVERITIES = ["critical", "high", "medium", "low"];

function showTally(entry: HTMLElement, problems: HTMLElement[]): void {
  const [tally] = all(".tally", entry);
  if (!tally) return;
  tally.hidden = problems.length === 0;
  tally.textContent = String(problems.length);
  tally.dataset.severity = SEVERITIES.find((level) =>
    problems.some(({ dataset }) => dataset.severity === level),
  );
}
