import { all, one } from "./elements.js";

/** Makes a link show its target, even one that is folded or filtered out. */
export function startNavigation(clearFilters: () => void): void {
  const follow = (hash: string) => {
    const target = document.getElementById(hash.slice(1));
    if (target?.closest("[hidden]")) clearFilters();
    if (target) goTo(target);
  };
  addEventListener("hashchange", () => follow(location.hash));
  // A link to where the address already points changes no hash.
  document.addEventListener("click", ({ target }) => {
    const hash = (target as Element).closest("a")?.getAttribute("href");
    if (hash === location.hash) setTimeout(() => follow(hash));
  });
  const toolbar = one(".toolbar");
  const measureToolbar = () =>
    document.documentElement.style.setProperty("--toolbar-height", `${toolbar.offsetHeight}px`);
  measureToolbar();
  new ResizeObserver(measureToolbar).observe(toolbar);
  follow(location.hash);
}

function goTo(target: HTMLElement): void {
  const fold = target.closest("details");
  if (fold && (fold !== target || target.matches(".section"))) fold.open = true;
  const focusable = target.querySelector<HTMLElement>(":scope > summary") ?? target;
  if (focusable.tabIndex < 0) focusable.tabIndex = -1;
  focusable.focus({ preventScroll: true });
  target.scrollIntoView();
}

/** Goes to the next or the previous of some elements: from the focus if it is in view, or else from the view. */
export function step(selector: string, direction: 1 | -1): void {
  const stops = all(selector).filter((stop) => !stop.closest("[hidden]"));
  const origin = focusInView() ?? firstInView();
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isAhead = (stop: HTMLElement) =>
    !origin || (!stop.contains(origin) && origin.compareDocumentPosition(stop) & side);
  const target = direction > 0 ? stops.find(isAhead) : stops.findLast(isAhead);
  if (!target) return;
  goTo(target);
  history.replaceState(null, "", `#${target.id}`);
}

/** The first finding that the filters leave, or else the first file. */
export function goToFirst(): void {
  const [target] = [...all(".finding:not([hidden])"), ...all(".file:not([hidden])")];
  if (target) goTo(target);
}

export function foldFile(): void {
  const file = (focusInView() ?? firstInView())?.closest<HTMLDetailsElement>(".file");
  if (!file) return;
  file.open = !file.open;
  goTo(file);
}

const topOfView = () => Math.max(0, one(".toolbar").getBoundingClientRect().bottom);

function focusInView(): Element | undefined {
  const focused = document.activeElement;
  if (!focused?.closest("main")) return undefined;
  const { top, bottom } = focused.getBoundingClientRect();
  return bottom > topOfView() && top < innerHeight ? focused : undefined;
}

/** The line or finding at the top of the view. There is none until the files are reached. */
function firstInView(): Element | undefined {
  const edge = topOfView();
  const isBelow = (element: Element) => element.getBoundingClientRect().bottom > edge;
  const files = all(".file:not([hidden])");
  if (!files[0] || files[0].getBoundingClientRect().top > edge + 16) return undefined;
  const file = files.find(isBelow);
  return file && (all(".row", file).find(isBelow) ?? file);
}

/** Marks the sidebar's link to the first part in view, and keeps that link in sight. */
export function trackPosition(): void {
  const nav = one("nav");
  const parts = all(".overview, .section, .file");
  const inView = new Set<Element>();
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) inView.add(target);
        else inView.delete(target);
      }
      const link = nav.querySelector(`[href="#${parts.find((part) => inView.has(part))?.id}"]`);
      if (!link || link.hasAttribute("aria-current")) return;
      nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
      link.setAttribute("aria-current", "location");
      const [own, frame] = [link.getBoundingClientRect(), nav.getBoundingClientRect()];
      if (own.top < frame.top || own.bottom > frame.bottom)
        nav.scrollTop += own.top - frame.top - frame.height / 2;
    },
    // What lies under the toolbar is not in view.
    { rootMargin: "-110px 0px 0px" },
  );
  for (const part of parts) observer.observe(part);
}
