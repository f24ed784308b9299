import { all, announce, one } from "./elements.js";
import type { Mark } from "./marks.js";
import { findMatches, lineOf, pathsOf } from "./matching.js";
import { type Kinds, narrowPage } from "./narrow-page.js";
import { closeFilters } from "./panels.js";
import { isolating, parseQuery, type Query } from "./query.js";
import {
  focusOn,
  hold,
  isShown,
  measureToolbar,
  type Position,
  position,
  scrollToElement,
  topOf,
} from "./viewport.js";

export interface Choices extends Kinds {
  search: string;
}

export type Filters = ReturnType<typeof startFilters>;

const NONE: Choices = { search: "", hiddenSeverities: [], source: "", onlyProblems: false };

const isSame = (a: Choices, b: Choices) => JSON.stringify(a) === JSON.stringify(b);

/** Runs the toolbar's search and filters. */
export function startFilters(mark: Mark) {
  const form = one<HTMLFormElement>("#filters");
  const search = one<HTMLInputElement>("#search");
  const severities = all<HTMLInputElement>('[name="severity"]');
  const [source] = all<HTMLSelectElement>('[name="source"]');
  const [onlyProblems] = all<HTMLInputElement>('[name="only-problems"]');
  let paths: string[] | undefined;
  let applied = NONE;
  let query: Query = { words: [] };
  let matches: HTMLElement[] = [];
  let current: HTMLElement | undefined;
  /** Set while a search is only typed: where it began, and where it has put its first match. */
  let preview: { origin?: Position; match?: Position } | undefined;
  let lastFocus: HTMLElement | undefined;

  const choices = (): Choices => ({
    search: search.value,
    hiddenSeverities: severities.filter(({ checked }) => !checked).map(({ value }) => value),
    source: source?.value ?? "",
    onlyProblems: onlyProblems?.checked ?? false,
  });

  /** Sets the controls and filters the page. It does not scroll. */
  function choose(wanted = NONE): void {
    search.value = wanted.search;
    for (const box of severities) box.checked = !wanted.hiddenSeverities.includes(box.value);
    if (source) source.value = wanted.source;
    if (onlyProblems) onlyProblems.checked = wanted.onlyProblems;
    preview = undefined;
    apply();
  }

  function apply(): void {
    if (isSame(choices(), applied)) return;
    applied = choices();
    paths ??= [...new Set(all("[data-path]").flatMap(pathsOf))];
    query = parseQuery(applied.search, paths);
    matches = findMatches(narrowPage(query, applied), query);
    mark(query.words);
    one("#filtered").hidden = isSame(applied, NONE);
    for (const button of all("#previous-match, #next-match")) button.hidden = matches.length < 2;
    setCurrent(undefined);
    measureToolbar();
  }

  function setCurrent(match: HTMLElement | undefined): void {
    current?.classList.remove("current-match");
    current = match;
    current?.classList.add("current-match");
    one("#match").textContent = describeMatch(query, matches, current);
    announce(
      all("#shown, #match")
        .map((part) => part.textContent)
        .join(" "),
    );
  }

  /** Keeps what the reader is looking at where it is, or else goes to what follows it. */
  function keepingPlace(change: () => void): void {
    const here = scrollY > 0 ? position() : undefined;
    change();
    if (!here) return;
    const isAfter = (part: Element) =>
      here.element.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING;
    const next = () => all(".file, .file .row").find((part) => isAfter(part) && isShown(part));
    const element = isShown(here.element) ? here.element : next();
    if (element)
      hold({
        element,
        top: Math.max(
          here.top,
          element === here.element ? -Infinity : one(".toolbar").offsetHeight,
        ),
      });
  }

  const hasStayed = () =>
    preview && (!preview.match || Math.abs(topOf(preview.match.element) - preview.match.top) < 40);

  function showFirstMatch(): void {
    if (!hasStayed()) preview = { origin: position() };
    apply();
    setCurrent(matches[0]);
    if (current) scrollToElement(current);
    preview = { ...preview, match: current && { element: current, top: topOf(current) } };
  }

  /** A search that was only typed goes back to where it began. Any other leaves the reader where they are. */
  function clearSearch(): void {
    const origin = hasStayed() ? preview?.origin : undefined;
    const clear = () => choose({ ...choices(), search: "" });
    if (origin) clear();
    else keepingPlace(clear);
    if (origin && isShown(origin.element)) hold(origin);
  }

  function endSearch(): void {
    clearSearch();
    closeFilters();
    if (document.activeElement !== search) return;
    search.blur();
    if (lastFocus) focusOn(lastFocus);
  }

  function stepMatch(direction: 1 | -1, takesFocus = false): void {
    // Typing has only shown the first match, so Enter goes to that one.
    const stays = preview && takesFocus && direction > 0;
    const at = current
      ? matches.indexOf(current) + (stays ? 0 : direction)
      : Math.min(direction, 0);
    const match = matches.at(at % matches.length);
    if (!match) return;
    preview = undefined;
    closeFilters();
    setCurrent(match);
    scrollToElement(match);
    if (takesFocus) focusOn(match.querySelector(":scope > summary") ?? match);
  }

  /** Shows one file alone, or all again if one is. */
  function isolate(file: HTMLElement | undefined): void {
    const text = isolating(file?.dataset.path ?? "");
    if (file)
      keepingPlace(() => choose({ ...choices(), search: search.value === text ? "" : text }));
  }

  form.addEventListener("input", ({ target }) => {
    if (target !== search) keepingPlace(apply);
    else if (search.value) showFirstMatch();
    else clearSearch();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  one("#show-all").addEventListener("click", () => keepingPlace(choose));
  one("#previous-match").addEventListener("click", () => stepMatch(-1));
  one("#next-match").addEventListener("click", () => stepMatch(1));
  one("main").addEventListener("focusin", ({ target }) => {
    lastFocus = target as HTMLElement;
    preview = undefined;
  });
  one("main").addEventListener("click", ({ target }) =>
    isolate((target as Element).closest(".isolate")?.parentElement ?? undefined),
  );
  return { choices, choose, endSearch, stepMatch, isolate };
}

function describeMatch(
  { words, paths, line }: Query,
  matches: HTMLElement[],
  current?: HTMLElement,
) {
  const [first] = matches;
  if (!first) return words.length > 0 || paths ? "No match." : "";
  if (paths && line !== undefined && lineOf(first, paths) !== line)
    return `Line ${line} is not on this page${first.matches(".row, .site") ? "; this is the nearest" : ""}.`;
  if (current) return `Match ${matches.indexOf(current) + 1} of ${matches.length}.`;
  return words.length > 0 ? `Matches: ${matches.length}.` : "";
}
