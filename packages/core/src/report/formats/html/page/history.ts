import { all } from "./elements.js";
import type { Choices, Filters } from "./filters.js";
import { goTo } from "./navigation.js";
import { focusInView, focusOn, hold, position } from "./viewport.js";

/** An id, then the position among its siblings of each element on the way down from there. */
type Address = [string, ...number[]];

/** What an entry of the browser's history remembers. A scroll offset would not do, as heights change. */
interface Visit {
  at?: Address;
  top: number;
  focus?: Address;
  choices: Choices;
  folded: string[];
}

const SAVE_AFTER_MS = 150;

function addressOf(element: Element): Address {
  const parent = element.parentElement;
  if (element.id || !parent) return [element.id];
  return [...addressOf(parent), [...parent.children].indexOf(element)];
}

function elementAt([id, ...steps]: Address = [""]): HTMLElement | undefined {
  const start = document.getElementById(id) ?? undefined;
  return steps.reduce((parent, step) => (parent?.children[step] as HTMLElement) ?? parent, start);
}

/** Makes links show their targets, and Back, Forward and a reload return to the reader's place. */
export function startHistory(filters: Filters): void {
  const folds = all<HTMLDetailsElement>("details[id]");
  let timer = 0;

  function save(): void {
    clearTimeout(timer);
    const [here, focused] = [scrollY > 0 ? position() : undefined, focusInView()];
    const visit: Visit = {
      at: here && addressOf(here.element),
      top: here?.top ?? 0,
      focus: focused && addressOf(focused),
      choices: filters.choices(),
      folded: folds.filter(({ open }) => !open).map(({ id }) => id),
    };
    try {
      history.replaceState(visit, "");
    } catch {
      // Safari limits how often, and the next save makes up for it.
    }
  }

  function restore({ at, top, focus, choices }: Visit): void {
    filters.choose(choices);
    const [element, focused] = [elementAt(at), elementAt(focus)];
    if (element) hold({ element, top });
    else if (at) follow();
    else scrollTo(0, 0);
    if (focused) focusOn(focused);
  }

  function follow(): void {
    const target = document.getElementById(location.hash.slice(1));
    if (target?.matches(".alias")) {
      location.replace(`#${target.parentElement?.id}`);
      return;
    }
    if (target?.closest("[hidden]")) filters.choose();
    if (target) goTo(target);
    else scrollTo(0, 0);
    save();
  }

  history.scrollRestoration = "manual";
  addEventListener("popstate", ({ state }) => {
    clearTimeout(timer);
    // For a new entry, the browser has yet to scroll and to move the focus in its own way.
    if (state) restore(state);
    else setTimeout(follow);
  });
  document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const hash = (target as Element).closest("a")?.getAttribute("href");
    if (!hash || ctrlKey || metaKey || shiftKey) return;
    save();
    // A link to where the address already points makes no new entry.
    if (hash === location.hash) setTimeout(follow);
  });
  for (const change of ["scroll", "input", "toggle", "focusin"])
    addEventListener(change, saveSoon, { capture: true, passive: true });
  addEventListener("beforeunload", save);

  const visit: Visit | null = history.state;
  if (visit) {
    const folded = new Set(visit.folded);
    for (const fold of folds) fold.open = !folded.has(fold.id);
    restore(visit);
  } else if (location.hash) follow();

  function saveSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  }
}
