import { all, one } from "./elements.js";
import { firstInView, focusInView, focusOn, scrollToElement } from "./viewport.js";

export function goTo(target: HTMLElement): void {
  if (target.matches(".section")) (target as HTMLDetailsElement).open = true;
  scrollToElement(target);
  focusOn(target.querySelector<HTMLElement>(":scope > summary") ?? target);
}

/** The focus if it is in view, or else the top of the view. */
const here = () => focusInView() ?? firstInView();

export const currentFile = () => here()?.closest<HTMLDetailsElement>(".file") ?? undefined;

/** Goes to the next or the previous of some elements. */
export function step(selector: string, direction: 1 | -1): void {
  const stops = all(selector).filter((stop) => !stop.closest("[hidden]"));
  const origin = here();
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isAhead = (stop: HTMLElement) =>
    !origin || (!stop.contains(origin) && origin.compareDocumentPosition(stop) & side);
  const target = direction > 0 ? stops.find(isAhead) : stops.findLast(isAhead);
  if (!target) return;
  goTo(target);
  history.replaceState(null, "", `#${target.id || target.dataset.problem}`);
}

export function foldFile(): void {
  const file = currentFile();
  if (!file) return;
  file.open = !file.open;
  goTo(file);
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
