import { one } from "./elements.js";

// A sandboxed frame, as artifact viewers use, throws at any touch of the storage.

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`codelens-${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`codelens-${name}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}

const { dataset } = document.documentElement;

export function restoreTheme(): void {
  const saved = recall("theme");
  dataset.theme = saved === "light" || saved === "dark" ? saved : "system";
}

export function startThemeSwitch(): void {
  const button = one("#theme");
  const showName = () => button.replaceChildren(`Theme: ${dataset.theme}`);
  showName();
  button.addEventListener("click", () => {
    // The opposite of the system's comes first, so that the first press changes something.
    const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const order = isDark ? ["system", "light", "dark"] : ["system", "dark", "light"];
    dataset.theme = order[order.indexOf(dataset.theme ?? "") + 1] ?? "system";
    remember("theme", dataset.theme);
    showName();
  });
}
