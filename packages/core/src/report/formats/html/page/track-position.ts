import { all, one } from "./elements.js";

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
