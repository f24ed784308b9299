import { all, one } from "./elements.js";

/** An element, and how far below the top of the window it stands. */
export interface Position {
  element: HTMLElement;
  top: number;
}

const HOLD_FRAMES = 20;

export const topOf = (element: Element) => element.getBoundingClientRect().top;

/** How much of the window the toolbar covers once it sticks. */
const toolbarHeight = () => one(".toolbar").offsetHeight;

export function measureToolbar(): void {
  document.documentElement.style.setProperty("--toolbar-height", `${toolbarHeight()}px`);
}

/** Neither filtered out nor folded away. */
export const isShown = (element: Element) =>
  !element.closest("[hidden], details:not([open]) > :not(summary)");

export function focusInView(): HTMLElement | undefined {
  const focused = document.activeElement as HTMLElement | null;
  if (!focused?.closest("main") || !isShown(focused)) return undefined;
  // These stay in view however far the reader scrolls, so they count only at their start.
  const frame = focused.closest("summary, .isolate")?.parentElement ?? focused;
  if (frame.matches(".file, .section, #files") && topOf(frame) < toolbarHeight() - 1)
    return undefined;
  const { top, bottom } = focused.getBoundingClientRect();
  return bottom > toolbarHeight() && top < innerHeight ? focused : undefined;
}

/** The smallest part of the page at the top of the view. */
export function firstInView(): HTMLElement | undefined {
  const edge = toolbarHeight();
  const first = (selector: string, within?: Element) =>
    all(selector, within).find(
      (each) => isShown(each) && each.getBoundingClientRect().bottom > edge + 1,
    );
  const part = first(".overview, .section, .file");
  if (!part || topOf(part) >= edge) return part;
  return first(".row, .comment :is(h4, p), .section li", part) ?? part;
}

/** What the reader is looking at. */
export function position(): Position | undefined {
  const element = focusInView() ?? firstInView();
  return element && { element, top: topOf(element) };
}

/** Unfolds what holds an element, and has its file laid out, which one far from the view is not. */
function reveal(element: Element): void {
  element.closest(".file")?.classList.add("laid-out");
  while (!isShown(element)) {
    const fold = element.closest("details:not([open]) > :not(summary)")?.parentElement;
    if (!fold) return;
    (fold as HTMLDetailsElement).open = true;
  }
}

export function scrollToElement(element: HTMLElement): void {
  reveal(element);
  measureToolbar();
  element.scrollIntoView();
  hold({ element, top: topOf(element) });
}

let nextFrame = 0;

/**
 * Scrolls to a position and keeps it for a moment, since the files around it take their real
 * heights only after they come near the view. It lets go when anything else scrolls.
 */
export function hold({ element, top }: Position): void {
  cancelAnimationFrame(nextFrame);
  reveal(element);
  let last: { scroll: number; offset: number } | undefined;
  const measure = () => ({ scroll: scrollY, offset: topOf(element) + scrollY });
  const correct = (framesLeft: number) => {
    const { scroll, offset } = measure();
    const wasScrolled = last && scroll !== last.scroll && Math.abs(offset - last.offset) < 1;
    if (wasScrolled || !isShown(element)) return;
    if (Math.abs(offset - scroll - top) >= 1) scrollTo(scrollX, offset - top);
    last = measure();
    if (framesLeft > 0) nextFrame = requestAnimationFrame(() => correct(framesLeft - 1));
  };
  correct(HOLD_FRAMES);
}

const letGo = () => cancelAnimationFrame(nextFrame);

export function focusOn(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export function startViewport(): void {
  measureToolbar();
  new ResizeObserver(measureToolbar).observe(one(".toolbar"));
  for (const input of ["wheel", "touchstart", "pointerdown", "keydown"])
    addEventListener(input, letGo, { capture: true, passive: true });
}
