import { one } from "./elements.js";
import { hold, measureToolbar, position } from "./viewport.js";

// On a narrow screen the filters and the file list are behind buttons. The style sheet goes by `aria-expanded`.

const isOpen = (button: string) => one(button).getAttribute("aria-expanded") === "true";

function showFilters(isShown: boolean): void {
  const here = scrollY > 0 ? position() : undefined;
  one("#show-filters").setAttribute("aria-expanded", String(isShown));
  measureToolbar();
  if (here) hold(here);
}

function showContents(isShown: boolean): void {
  one("#show-contents").setAttribute("aria-expanded", String(isShown));
  one("main").inert = isShown;
  // The notice of an incomplete review may stand above the toolbar.
  const { bottom } = one(".toolbar").getBoundingClientRect();
  one("nav").style.setProperty("--contents-top", `${bottom}px`);
  if (isShown) one("nav [aria-current]")?.scrollIntoView({ block: "center" });
}

export function openSearch(): void {
  closeContents();
  showFilters(true);
  one("#search").focus({ preventScroll: true });
  one<HTMLInputElement>("#search").select();
}

export function closeFilters(): void {
  if (isOpen("#show-filters")) showFilters(false);
}

/** Tells whether the list was open. */
export function closeContents(): boolean {
  const wasOpen = isOpen("#show-contents");
  if (wasOpen) showContents(false);
  return wasOpen;
}

export function startPanels(): void {
  one("#show-filters").addEventListener("click", () =>
    isOpen("#show-filters") ? closeFilters() : openSearch(),
  );
  one("#show-contents").addEventListener("click", () => {
    closeFilters();
    showContents(!isOpen("#show-contents"));
  });
  document.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a")) closeContents();
  });
  // A tablet that is turned may lose the button that closes the list.
  addEventListener("resize", () => one("#show-contents").offsetParent || closeContents());
}
